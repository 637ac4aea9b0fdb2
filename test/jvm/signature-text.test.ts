import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ClassFile } from '../../src/jvm/classfile/class-file.ts';
import { formatField, formatMethod } from '../../src/jvm/classfile/declarations.ts';
import { formatType } from '../../src/jvm/classfile/java-text.ts';
import { SignatureText } from '../../src/jvm/classfile/signature-text.ts';
import {
  parseClassSignature,
  parseFieldDescriptor,
  parseFieldSignature,
  parseIfWellFormed,
  parseMethodDescriptor,
  parseMethodSignature,
} from '../../src/jvm/classfile/signatures.ts';
import { ClassBuilder, u2 } from './class-builder.ts';

const many = (item, maxLength = 2) => fc.array(item, { maxLength }).map((items) => items.join(''));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const name = fc.constantFrom('a/B', 'C', 'größe/Maß', 'java/lang/Object');
const { type } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('I', 'V', 'TT;'),
    joined('L', name, ';'),
    tie('array'),
    tie('generic'),
  ),
  array: joined('[', tie('type')),
  argument: fc.oneof(fc.constant('*'), joined(fc.constantFrom('', '+', '-'), tie('type'))),
  generic: joined('L', name, '<', many(tie('argument')), '>', fc.constantFrom('', '.D', '.D<TU;>'), ';'),
}));
const typeParameters = fc.oneof(
  fc.constant(''),
  joined('<', many(joined('T:', many(type, 1), many(joined(':', type)))), '>'),
);

/** Half of the texts lose a character. */
const oftenDamaged = (texts) =>
  fc.tuple(texts, fc.nat(), fc.boolean()).map(([text, place, isCut]) => {
    const at = place % text.length;
    return isCut ? text.slice(0, at) + text.slice(at + 1) : text;
  });

function read(text, kind, isGeneric) {
  const builder = new ClassBuilder();
  const index = builder.utf8(text);
  const spelling = { showObject: true, escapeName: (each) => each };
  const reader = new SignatureText().open(new ClassFile(builder.build()).pool, index, isGeneric, spelling);
  return reader[kind]() ? reader.out.toString() : undefined;
}

const list = (types, separator = ', ') => types.map(formatType).join(separator);

function typeParameterText({ typeParameters }) {
  const texts = typeParameters.map(({ name, classBound, interfaceBounds }) => {
    const bounds = list(classBound ? [classBound, ...interfaceBounds] : interfaceBounds, ' & ');
    return bounds ? `${name} extends ${bounds}` : name;
  });
  return texts.length > 0 ? `<${texts.join(', ')}>` : '';
}

const methods = joined(typeParameters, '(', many(type, 3), ')', type, many(joined('^', type), 1));
const methodText = (tree) =>
  typeParameterText(tree) + list(tree.parameters) + formatType(tree.returnType) + list(tree.throws, '');
const classText = (tree) => typeParameterText(tree) + formatType(tree.superclass) + list(tree.interfaces);

test.each([
  ['field', false, type, parseFieldDescriptor, formatType],
  ['field', true, type, parseFieldSignature, formatType],
  ['method', false, methods, parseMethodDescriptor, methodText],
  ['method', true, methods, parseMethodSignature, methodText],
  ['class', true, joined(typeParameters, type, many(type)), parseClassSignature, classText],
])('the text of a %s, generic: %s, is that of its parsed tree', (kind, isGeneric, texts, parse, format) => {
  const agrees = fc.property(oftenDamaged(texts), (text) => {
    const tree = parseIfWellFormed(parse, text);
    expect(read(text, kind, isGeneric)).toBe(tree && format(tree));
  });
  fc.assert(agrees, { seed: 1, numRuns: 400 });
});

test('both readers stop at the same depth', () => {
  for (const depth of [255, 256, 257, 258]) {
    for (const text of [
      `${'['.repeat(depth)}I`,
      `${'La<'.repeat(depth)}I${'>;'.repeat(depth)}`,
      `La${'.b'.repeat(depth)};`,
    ]) {
      const tree = parseIfWellFormed(parseFieldSignature, text);
      expect(read(text, 'field', true)).toBe(tree && formatType(tree));
    }
  }
});

test.each([
  ['malformed', 'run', `(${'I'.repeat(2000)}`, 'void run()'],
  ['of a class initialiser', '<clinit>', `(${'I'.repeat(2000)})V`, '{}'],
  ['all throws clause', 'run', `()I${'^TT;'.repeat(500)}`, 'int run()'],
])('a long signature that is %s is read once for all the methods that share it', (_, name, signature, shown) => {
  const builder = new ClassBuilder();
  const index = builder.utf8(signature);
  const method = builder.member(0, name, '()V', builder.attribute('Signature', u2(index)));
  builder.methods.push(...Array(20).fill(method));
  const open = vi.spyOn(SignatureText.prototype, 'open');
  onTestFinished(() => open.mockRestore());
  expect(new ClassFile(builder.build()).methods.map(formatMethod)).toEqual(Array(20).fill(shown));
  expect(open.mock.calls.filter((call) => call[1] === index)).toHaveLength(1);
});

test('a long text is read apart as a descriptor, as a signature, and for a field and a method', () => {
  const builder = new ClassBuilder();
  const name = 'a'.repeat(600);
  const index = u2(builder.utf8(`L${name}<TT;>;`));
  const signature = builder.attribute('Signature', index);
  builder.fields.push(builder.member(0, 'generic', 'I', signature), [
    ...u2(0),
    ...u2(builder.utf8('plain')),
    ...index,
    ...u2(0),
  ]);
  builder.methods.push(builder.member(0, 'run', '()V', signature));
  const { fields, methods } = new ClassFile(builder.build());
  expect(formatField(fields[0])).toBe(`${name}<T> generic`);
  expect(formatMethod(methods[0])).toBe('void run()');
  expect(() => formatField(fields[1])).toThrow(/^offset 0x/);
});
