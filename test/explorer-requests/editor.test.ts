import { crc32, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../explorer/analysis/requests/editor.ts';
import { linkOf, textIn } from '../../explorer/editor/link.ts';
import { VERSION_1 } from './pinned-link.ts';

test('a link of version 1 opens, also with the punctuation of a sentence after it', () => {
  expect(textIn(VERSION_1.il)).toBe(VERSION_1.text);
  expect(textIn(`${VERSION_1.il}).`)).toBe(VERSION_1.text);
});

test('any text comes back from its link, which an address leaves as it is', () => {
  const survives = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
    expect(textIn(linkOf(text))).toBe(text);
    expect(encodeURIComponent(linkOf(text))).toBe(linkOf(text));
  });
  fc.assert(survives, { seed: 1 });
});

test('a link that is cut off anywhere, or has another letter, never gives another text', () => {
  const { il } = VERSION_1;
  for (let length = 0; length < il.length - 2; length++) expect(() => textIn(il.slice(0, length))).toThrow('cut off');
  for (let at = 2; at < il.length - 3; at++)
    expect(() => textIn(il.slice(0, at) + (il[at] === 'x' ? 'y' : 'x') + il.slice(at + 1))).toThrow('damaged');
  expect(() => textIn(`2${il.slice(1)}`)).toThrow('later release');
});

test('a short link does not unpack to megabytes', () => {
  const text = Buffer.alloc(4 << 20, 'nop\n');
  const header = Buffer.alloc(8);
  header.writeUint32BE(text.length);
  header.writeUint32BE(crc32(text), 4);
  expect(() => textIn(`1.${Buffer.concat([header, deflateRawSync(text)]).toString('base64url')}`)).toThrow('damaged');
});

test.each([
  ['a word that is no instruction', 'nop\nlddstr "a"', 2, 'lddstr', false],
  ['the stack of a bare body', 'ldc.i4.1\nldstr "a"\nadd', 3, 'add', false],
  ['an empty stack, once', '.method static void F() {\n  pop\n  ret\n}', 2, 'pop', true],
  [
    'the second of two overloads',
    '.method static int32 F() { ldc.i4.0 ret }\n.method static int32 F(int32) { ldnull ret }',
    2,
    'ret',
    true,
  ],
])('a fault in %s is on its line', (_, text, line, word, isBuilt) => {
  const { problems, built } = check(undefined as never, { text });
  expect(problems.map((each) => [each.severity, each.line, text.slice(each.from, each.to)])).toEqual([
    ['error', line, word],
  ]);
  expect(built !== undefined).toBe(isBuilt);
});
