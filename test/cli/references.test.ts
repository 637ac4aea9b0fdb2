import { expect, test } from 'vitest';
import { bytelens } from './cli.ts';

const USES = 'test/fixtures/references/uses';
const JAR = `${USES}/store17.jar`;

test('refs prints a tree with source lines', () => {
  const { stdout, status } = bytelens(['refs', JAR, '--method', 'Store::direct', '--depth', 'all']);
  expect(status).toBe(0);
  expect(stdout.split('\n')).toEqual([
    'store.Store::direct(Cart)',
    '  call       store.Store::ping(int)  store/Store.java:72',
    '    call       store.Store::pong(int)  store/Store.java:74',
    '      call       store.Store::ping(int)  store/Store.java:72 (shown elsewhere)',
    '',
  ]);
});

test('each prints one JSON document', () => {
  const { subjects } = bytelens(['refs', `${USES}/Store.dll`, '--field', 'count', '--kind', 'writes', '--json']).json;
  expect(subjects[0].references.map(({ from }) => from.name)).toEqual(['Clear']);
  expect(bytelens(['find', 'Gift*', JAR, '--json']).json.matches.map(({ text }) => text)).toEqual(['store.GiftCart']);
  expect(bytelens(['deps', JAR, '--by', 'namespace', '--json']).json.dependencies[0]).toMatchObject({
    from: 'store',
    to: 'java.lang',
  });
});

test('deps --missing exits 1 only when something would fail', () => {
  const broken = bytelens(['deps', 'test/fixtures/references/linking/jvm', '--missing']);
  expect(broken.status).toBe(1);
  expect(broken.stdout).toContain('NoSuchMethodError: lib.Lib in lib.jar has no method void removed()\n    needed by');
  expect(bytelens(['deps', JAR, '--missing']).status).toBe(0);
});

test.each([
  [['find', JAR, 'Gift*'], `The pattern comes first, then the inputs: bytelens find 'Gift*' ${JAR}`],
  [['find', JAR], `bytelens find PATTERN ${JAR}`],
  [['refs', 'Cart::total', JAR], `bytelens refs ${JAR} --method Cart::total`],
  [['refs', JAR], '--type, --method or --field'],
])('%s says how to put it', (words, advice) => {
  const { status, stderr } = bytelens(words);
  expect([status, stderr]).toEqual([2, expect.stringContaining(advice)]);
});
