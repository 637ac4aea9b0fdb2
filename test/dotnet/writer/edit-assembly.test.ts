import { expect, test } from 'vitest';
import { readModule } from '../../../src/dotnet/index.ts';
import { edit, openBytes } from '../../../src/index.ts';
import { LEDGER } from './scenarios.ts';

function edited(request) {
  const { files, notices } = edit(openBytes({ 'Ledger.dll': LEDGER }), request);
  return { bytes: files[0].read(), notices };
}

test('--strip-debug drops the debug directory with the embedded PDB', () => {
  const { bytes, notices } = edited({ stripDebug: true });
  expect([LEDGER, bytes].map((file) => Buffer.from(file).includes('MPDB'))).toEqual([true, false]);
  expect([readModule(bytes).file.module.image.directories.Debug.Size, notices]).toEqual([0, []]);
});

test("--publicize leaves only <Module>, an event's field and what others may override as they were", () => {
  const { bytes, notices } = edited({ publicize: true });
  const all = readModule(bytes).types.flatMap((type) => [type, ...type.members]);
  const hidden = all.filter(({ access }) => access !== 'public');
  expect(hidden.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'type <Module>',
    'field Posted',
    'property Title',
    'method get_Title',
  ]);
  expect(notices).toEqual([expect.stringContaining('would no longer load: Books.Ledger::get_Title')]);
});
