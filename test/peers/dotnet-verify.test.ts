import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { disasm, verify } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { ILASM, run, SHARED_FRAMEWORK, scratch } from './tools.ts';

const BROKEN = 'test/fixtures/dotnet/broken/Broken';

test('the shared framework has no error', () => {
  const files = [...verify(open(SHARED_FRAMEWORK))];
  expect(files.length).toBeGreaterThan(150);
  expect(files.flatMap(({ errors }) => errors.map(({ message }) => message))).toEqual([]);
});

test('every type that .NET rejects has an error', () => {
  const recorded = run('npx', ['tsx', 'test/peers/dotnet-verify-record.ts', `${BROKEN}.dll`]);
  expect(recorded).toBe(readFileSync(`${BROKEN}.verdicts.txt`, 'utf8'));
  const workspace = open(`${BROKEN}.dll`);
  for (const [name, verdict] of recorded
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' '))) {
    const [{ errors, unverifiable }] = verify(workspace, { types: [name], unverifiable: true });
    expect(errors.length > 0, name).toBe(verdict !== 'accepted' || name.startsWith('Unnoticed.'));
    if (errors.length === 0) expect(unverifiable.length > 0, name).toBe(name.startsWith('Unverifiable.'));
  }
});

test.each([
  'corlib/corlib.dll',
  'test/fixtures/dotnet/type-system/Cases.dll',
  'test/fixtures/dotnet/opcodes/Opcodes.dll',
])('%s assembles to the same bytes with stacks as without', (path) => {
  const [plain, annotated] = [false, true].map((stack) => {
    const folder = scratch(`stack-${stack}`);
    writeFileSync(join(folder, 'a.il'), [...disasm(open(path), { stack })].join(''));
    run(ILASM, ['-quiet', '-nologo', '-det', '-dll', '-output=a.dll', 'a.il'], folder);
    return readFileSync(join(folder, 'a.dll'));
  });
  expect(annotated.equals(plain)).toBe(true);
});
