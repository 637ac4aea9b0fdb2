import { describe, expect, test } from 'vitest';
import { assemble, formatDiagnostic, ilTokens } from '../../../src/dotnet/index.ts';
import { assembled, listingOf } from './listing.ts';

const linesOf = (text, pattern) => listingOf(assembled(`.assembly A {}\n${text}`).bytes).match(pattern);
const fieldsOf = (text) => linesOf(text, /(?<=\.field public ).*/g);
const placesOf = (source) => assemble(source).diagnostics.map(({ line, column }) => `${line}:${column}`);

describe('text that was seen before is read anew where', () => {
  test('a name goes on after a space, a comment or a macro', () => {
    const fields = ['class C a', 'class C /D b', 'class C/* */ c', 'class C/* */ /D d', 'class C <int32> e'];
    const macro = '#define IN "/D"\n.field public class C f\n.field public class C IN g';
    const text = `.class C { .class nested public D {}\n${fields.map((field) => `.field public ${field}\n`).join('')}${macro} }`;
    const expected = ['C a', 'C/D b', 'C c', 'C/D d', 'C<int32> e', 'C f', 'C/D g'];
    expect(fieldsOf(text)).toEqual(expected.map((field) => `class ${field}`));
  });

  test('an operand goes on in the next line', () => {
    const text =
      '.class C { .method static void M() { ldnull\n isinst int32\n isinst int32\n []\n isinst int32\n pop ret } }';
    expect(linesOf(text, /(?<=isinst +)\S+/g)).toEqual(['int32', 'int32[]', 'int32']);
  });

  test('a generic parameter has another position', () => {
    const method = (name, generics) => `.method static void ${name}<${generics}>(!!T x, class C<!!T> y) { ret }`;
    const call = (name, count) => `call void C::${name}<${count}>`;
    const calls = `${call('A', 'bool')}(!!0, class C<!!0>)\n${call('B', 'bool, bool')}(!!1, class C<!!1>)`;
    const text = `.assembly A {} .class C<X> { ${method('A', 'T')} ${method('B', 'U, T')}
      .method static void M() { ldc.i4.0 ldnull ldc.i4.0 ldnull ${calls} ret } }`;
    expect(assemble(text).diagnostics).toEqual([]);
  });

  test('the text has since defined a type of the core library', () => {
    const holder = (name) => `.class ${name} { .field public class System.Enum x }\n`;
    expect(fieldsOf(`${holder('A')}.class System.Enum {}\n${holder('B')}`)).toEqual([
      'class [mscorlib]System.Enum x',
      'class System.Enum x',
    ]);
  });

  test('it had an error', () => {
    const field = (name) => `.field class C<!T> ${name}\n`;
    expect(placesOf(`.class C {\n${field('a')}${field('b')}}`)).toEqual(['2:16', '3:16']);
  });

  test('it is now past the limit of nesting', () => {
    const nested = (depth, inner) => `${'class C<'.repeat(depth)}${inner}${'>'.repeat(depth)}`;
    const { diagnostics } = assemble(`.class C { .field ${nested(10, 'bool')} a\n.field ${nested(256, 'bool')} b }`);
    expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringMatching(/^This goes past the limit/)]);
  });
});

describe('places count UTF-16 code units', () => {
  const text = `/* é中😀${'ü'.repeat(100)} */ ldstr "é😀" 42`;
  const column = text.indexOf('42') + 1;

  test.each([
    ['a string', text],
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a byte order mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('in %s', (_, source) => expect(placesOf(source)).toEqual([`1:${column}`]));

  test('after bytes that are not UTF-8', () => {
    expect(placesOf(Buffer.from('/* \xe9\xa9 \xff\xff */ nop 42', 'latin1'))).toEqual(['1:16']);
  });

  test('so an error hides no warning that is three bytes on', () => {
    expect(placesOf('// ééé\n.method instance !T M() { ldnull ret }')).toEqual(['2:18', '2:21']);
  });

  test('for an editor', () => {
    const pieces = [...ilTokens(text)].map(({ from, to }) => text.slice(from, to));
    expect(pieces.slice(1)).toEqual(['ldstr', '"é😀"', '42']);
  });
});

test('a string keeps half a surrogate pair', () => {
  expect(Buffer.from(assembled('ldstr "a\ud800b"').bytes).includes(Buffer.from('a\ud800b', 'utf16le'))).toBe(true);
});

test('the mark under an error allows for wide characters and combining ones', () => {
  const [diagnostic] = assemble('ldstr "名前e\u0301" oops').diagnostics;
  expect(formatDiagnostic(diagnostic).split('| ').at(-1)).toBe(`${' '.repeat('ldstr "1234e" '.length)}^^^^`);
});
