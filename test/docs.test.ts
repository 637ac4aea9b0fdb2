import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bytelens } from './cli/cli.ts';

const readme = readFileSync('README.md', 'utf8');

test("the README's first command prints what the README shows", () => {
  const [, words, shown] = /npm ci && npx bytelens (.*)\n```\n\n```\n([^`]*)```/.exec(readme);
  expect(bytelens(words.split(' ')).stdout).toBe(shown);
});

test.each(readme.match(/(?<=^\| `bytelens )[^`]*/gm))('bytelens %s works', (words) => {
  const { status, stdout, stderr } = bytelens(words.split(' '));
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).not.toBe('');
});

test("the engine's manual shows what trace prints", () => {
  const [, words, shown] = /^bytelens (trace ex.*)\n```\n\n```\n([^`]*)```/m.exec(
    readFileSync('docs/engine.md', 'utf8'),
  );
  expect(bytelens(words.split(' ')).stdout).toContain(shown);
});

// Inside the package, its own name leads through `exports` to the built library.
const programs = [
  'README.md',
  'docs/library.md',
  'docs/references.md',
  'docs/dotnet.md',
  'docs/assembler.md',
  'docs/engine.md',
  'docs/writing-jvm.md',
  'docs/writing-dotnet.md',
].flatMap((page) =>
  Array.from(readFileSync(page, 'utf8').matchAll(/^```js\n(.*?)^```/gms), ([, source], i) => [page, i + 1, source]),
);

test.each(programs)('%s: example %i runs', (_page, _number, source) => {
  expect(execFileSync(process.execPath, ['--input-type=module'], { input: source, encoding: 'utf8' })).not.toBe('');
});
