import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bytelens, folderWith, SHOP_JAR } from './cli.ts';

const [V1, V11, V2] = ['1.0', '1.1', '2.0'].map((version) => `test/fixtures/dotnet/releases/Shop-${version}.dll`);

test('diff prints what the manual shows, and exits 1 for a break', () => {
  const { status, stdout } = bytelens(['diff', V1, V2]);
  expect(status).toBe(1);
  expect(readFileSync('docs/diff.md', 'utf8')).toContain(`\`\`\`\n${stdout}\`\`\``);
});

test('an addition passes, with the fixed fields in JSON', () => {
  const { status, json } = bytelens(['diff', V1, V11, '--json']);
  expect(status).toBe(0);
  expect(json).toMatchObject({
    step: 'minor',
    changes: [{ kind: 'member-added', subject: 'Shop.Cart::Clear()', breaking: false }],
  });
});

test('a changed constant fails only with --strict', () => {
  const words = [
    'diff',
    ...['old', 'new'].map((v) => `test/fixtures/dotnet/versions/${v}/library.dll`),
    '--type',
    'constant_changed.A',
  ];
  expect([bytelens(words).status, bytelens([...words, '--strict']).status]).toEqual([0, 1]);
});

test('a baseline accepts its breaks and no others, and SARIF has the rest at their lines', () => {
  const folder = folderWith();
  const [baseline, sarif] = ['api.baseline', 'api.sarif'].map((name) => join(folder, name));
  expect(bytelens(['diff', V1, V2, '--write-baseline', baseline]).status).toBe(0);
  const text = readFileSync(baseline, 'utf8');
  expect(text).toMatch(/^bytelens diff baseline, format 1\n/);
  expect(bytelens(['diff', V1, V2, '--baseline', baseline, '--json']).json.check).toMatchObject({ passed: true });
  writeFileSync(baseline, text.replace(/.*::Add.*\n/, ''));
  const { status, stdout } = bytelens(['diff', V1, V2, '--baseline', baseline, '--sarif', sarif]);
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining('Check failed: 1 new finding. The baseline accepts 3 findings.'),
  ]);
  const line =
    1 +
    readFileSync('test/fixtures/dotnet/releases/Shop.cs', 'utf8')
      .split('\n')
      .findIndex((each) => each.includes('int count'));
  expect(JSON.parse(readFileSync(sarif, 'utf8')).runs[0].results).toMatchObject([
    { ruleId: 'BL2207', level: 'error', locations: [{ physicalLocation: { region: { startLine: line } } }] },
  ]);
});

test('names stay text in Markdown and on a terminal', () => {
  const odd = Buffer.from(readFileSync(V11).toString('latin1').replace('Clear', '`<b>\u001b'), 'latin1');
  const file = join(folderWith({ 'odd.dll': odd }), 'odd.dll');
  expect(bytelens(['diff', V1, file, '--markdown']).stdout).toContain(
    '  - member added: `` public void `<b>\\u001b() ``\n',
  );
  expect(bytelens(['diff', V1, file]).stdout).toContain('+ public void `<b>\\u001b()');
});

test.each([
  [[V1, SHOP_JAR], 'not two versions of one library'],
  [[V1, 'docs'], 'docs: no .NET assembly and no class file'],
  [[V1, 'missing.dll'], 'no such file'],
  [[V1, V2, '--type', 'Kart'], 'Shop.Cart'],
])('diff %j exits 2', (words, message) => {
  const { status, stdout, stderr } = bytelens(['diff', ...words]);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
});

test.each(['', './', 'other/../'])('two folders named for frameworks are compared, when typed after "%s"', (start) => {
  const cwd = folderWith({ 'net8.0/Shop.dll': readFileSync(V1), 'net10.0/Shop.dll': readFileSync(V1), 'other/a': '' });
  expect(bytelens(['diff', `${start}net8.0`, `${start}net10.0`, '--json'], { cwd }).json.changes).toEqual([]);
});
