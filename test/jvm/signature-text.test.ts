import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClassFile } from '../../src/jvm/classfile/class-file.ts';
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
import { ClassBuilder } from './class-builder.ts';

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
