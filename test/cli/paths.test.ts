import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { expandPaths, expandWildcards } from '../../src/node/wildcards.ts';
import { buildZip } from '../archive/zip-builder.ts';
import { bytelens, cartClass, folderWith, shopDll, shopJar } from './cli.ts';

const IS_WINDOWS = process.platform === 'win32';

describe('a wildcard that no shell has expanded', () => {
  const FILES = {
    'a.jar': shopJar,
    'b (1).jar': shopJar,
    '.c.jar': shopJar,
    'lib/d.jar': shopJar,
    'lib/x/e.dll': shopDll,
  };

  test.each([
    ['*.jar', ['a.jar', 'b (1).jar']],
    ['b (?).jar', ['b (1).jar']],
    ['.*.jar', ['.c.jar']],
    ['*/d.jar', ['lib/d.jar']],
    ['*/', ['lib/']],
    ['**/*.jar', ['a.jar', 'b (1).jar', 'lib/d.jar']],
    ['lib/**/*.dll', ['lib/x/e.dll']],
    ['*.war', ['*.war']],
  ])('%s stands for %j', (typed, names) => {
    const folder = folderWith(FILES);
    expect(expandWildcards(join(folder, typed)).map((path) => join(path, '.'))).toEqual(
      names.map((name) => join(folder, name.replace(/\/$/, ''))),
    );
  });

  test('works in inputs, before an entry, and in --ref', () => {
    const { json } = bytelens(['list', '*.jar!/shop/Cart.class', '--ref', 'lib/*', '--json'], {
      cwd: folderWith(FILES),
    });
    expect(json.types.map(({ path }) => path)).toEqual(['a.jar!/shop/Cart.class', 'b (1).jar!/shop/Cart.class']);
  });

  test('must match one file where a command takes one', () => {
    const cwd = folderWith(FILES);
    expect(bytelens(['diff', 'a*', 'lib/*.jar'], { cwd }).status).toBe(0);
    expect(bytelens(['diff', '*.jar', 'a.jar'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('matches a.jar and b (1).jar'),
    });
  });

  test.skipIf(IS_WINDOWS)('is a name, if a file has it', () => {
    const path = join(folderWith({ ...FILES, '*.jar': shopJar }), '*.jar');
    expect(expandWildcards(path)).toEqual([path]);
  });
});

test('where letter case is ignored, edit loses no file whose name differs only in that', ({ skip }) => {
  const entries = ['a.txt', 'A.txt'].map((name) => ({ name, content: name }));
  const cwd = folderWith({ 'classes/shop/Cart.class': cartClass, 'two.jar': buildZip(entries) });
  skip(!existsSync(join(cwd, 'CLASSES')));
  for (const words of [
    ['classes', '-o', 'classes', '--rename', 'shop.Cart=shop.CART'],
    ['two.jar!/', '-o', 'out'],
  ]) {
    const refusal = { status: 2, stderr: expect.stringContaining('ignores letter case') };
    expect(bytelens(['edit', ...words], { cwd })).toMatchObject(refusal);
  }
  expect(readdirSync(join(cwd, 'classes/shop'))).toEqual(['Cart.class']);
});

test.runIf(IS_WINDOWS).each([
  [["'app.jar!/A.class'"], 'Use double quotes'],
  [['C:\\my app" --json'], 'Leave the backslash out'],
])('%j, which a shell of Windows has mangled, gets advice', (words, advice) => {
  expect(bytelens(words)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
});

test('where letter case is ignored, asm does not overwrite its source', ({ skip }) => {
  const cwd = folderWith({ 'a.il': '.assembly A {}' });
  skip(!existsSync(join(cwd, 'A.IL')));
  expect(bytelens(['asm', 'a.il', '-o', 'A.IL'], { cwd }).stderr).toContain('it is the source');
});

test.runIf(IS_WINDOWS)('no file gets the name of a device', () => {
  const cwd = folderWith({ 'a.il': '.assembly A {}' });
  expect([bytelens(['asm', 'a.il', '-o', 'NUL'], { cwd }).status, readdirSync(cwd)]).toEqual([2, ['a.il']]);
});

test('disasm -v spells the place of a class as javap does', () => {
  const cwd = folderWith({ 'My W\u00f6rk #1/shop.jar': shopJar, 'My W\u00f6rk #1/Cart.class': cartClass });
  const { stdout } = bytelens(['disasm', '-v', '.', '--type', 'Cart'], { cwd });
  expect(stdout.match(/^Classfile .*/gm)).toEqual([
    expect.stringMatching(/^Classfile \/.*\/My W\u00f6rk #1\/Cart.class$/),
    expect.stringMatching(/^Classfile jar:file:\/\/\/.*\/My%20W%C3%B6rk%20%231\/shop.jar!\/shop\/Cart.class$/),
  ]);
});

test('a class path stands for its parts, unless a file has that name or no part exists', () => {
  const folder = folderWith({ 'a.jar': shopJar, 'lib/b.jar': shopJar });
  const [a, b, all, gone] = ['a.jar', 'lib/b.jar', 'lib/*', 'gone.jar'].map((name) => join(folder, name));
  expect(expandPaths([a, all, gone, ''].join(delimiter))).toEqual([a, b, gone]);
  for (const typed of [gone + delimiter + gone, `${a}!/x${delimiter}${b}`]) expect(expandPaths(typed)).toEqual([typed]);
  expect(bytelens(['stats', a + delimiter + b, '--json']).json).toEqual(bytelens(['stats', a, b, '--json']).json);
});

test("a URL of Java's stands for its file, and no other URL is taken for a class path", () => {
  const jar = join(folderWith({ 'My Wörk #1/shop.jar': shopJar }), 'My Wörk #1/shop.jar');
  const { href } = pathToFileURL(jar);
  expect([href, href.replace('///', '/')].flatMap(expandPaths)).toEqual([jar, jar]);
  expect(bytelens(['stats', `jar:${href}!/shop/Cart.class`, '--json']).json.types).toBe(1);
  for (const typed of ['https://tmp', 'file://tmp', 'file:///100%']) expect(expandPaths(typed)).toEqual([typed]);
});
