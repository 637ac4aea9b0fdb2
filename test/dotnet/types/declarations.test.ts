import { expect, test } from 'vitest';
import { decodeUtf8 } from '../../../src/binary/text.ts';
import {
  attributeText,
  declarationText,
  isSyntaxAttribute,
  parameterTypeTexts,
  readModule,
  tokenText,
  typeName,
} from '../../../src/dotnet/index.ts';
import { faultOf } from '../../fault.ts';
import { compiledFixtures, fixture } from '../fixture-files.ts';
import { fixtureFiles, openFirst } from './searches.ts';

const module = openFirst(fixtureFiles('declarations', 'Declarations.dll', 'Library.dll'));
const alone = readModule(fixture('declarations/Declarations.dll'));
const cart = module.findType('Cart`1');
const queries = module.findType('Queries');

test('declarations and attributes read as their source does', () => {
  const texts = module.types
    .flatMap((type) => [type, ...type.members])
    .flatMap((entity) => [declarationText(entity), ...entity.attributes.map((attribute) => attributeText(attribute))]);
  const marked = decodeUtf8(fixture('declarations/Declarations.cs'))
    .split('\n')
    .filter((line) => line.endsWith(' //='))
    .map((line) => line.slice(0, -4).trim());
  expect(marked.length).toBeGreaterThan(25);
  expect(marked.filter((line) => !texts.includes(line))).toEqual([]);
});

test('a nested type is named from its namespace on, with each level taking its own type parameters', () => {
  const line = module.findType('Cart`1+Line`1');
  expect(module.findType('Cart`1/Line`1')).toBe(line);
  expect(typeName(line)).toBe('Cart<T>.Line<U>');
  expect(declarationText(line)).toBe('public readonly ref struct Cart<T>.Line<U> where U : allows ref struct');
});

test('parameter types come in three styles', () => {
  expect(parameterTypeTexts(queries.methodsNamed('Raw')[0])).toEqual([
    'delegate* unmanaged[Cdecl]<int, void>',
    'int[][,]',
    '(int, string)',
  ]);
  const [where] = queries.methodsNamed('Where');
  expect(parameterTypeTexts(where, 'qualified')).toEqual(['System.Collections.Generic.List<T>', 'ref int', 'string']);
  expect(parameterTypeTexts(where, 'runtime').slice(1)).toEqual(['ref System.Int32', 'System.String']);
});

test('the kind of a type needs no other file', () => {
  const names = ['<Module>', 'Queries', 'Cart`1+Line`1', 'IReader`2', 'Filter`1', 'Colour'];
  const kinds = names.map((name) => alone.findType(name).typeKind);
  expect(kinds).toEqual(['class', 'class', 'struct', 'interface', 'delegate', 'enum']);
});

test("attribute arguments take an enum's size from another assembly", () => {
  const note = cart.findAttribute('Library.NoteAttribute');
  expect(note.values).toEqual(['weekly', 2n ** 40n + 1n]);
  expect(note.namedValues.get('Size')).toBe(1);
  expect(note.failure).toBeUndefined();
});

test('arguments stop at an enum that is not found, and say so', () => {
  const note = alone.findType('Cart`1').findAttribute('Library.NoteAttribute');
  expect(note.values).toEqual(['weekly']);
  expect(note.failure).toMatchObject({ reason: 'assemblyNotFound', subject: 'Library' });
  expect(attributeText(note)).toBe('[Note("weekly", /* unknown: enum Days was not found */)]');
  expect(declarationText(alone.findType('Queries').methodsNamed('Defaults')[0])).toContain('Days a = (Days)3,');
});

test('everything that carries an attribute is found', () => {
  const owners = (name) => module.findAttributes(name).map(({ owner }) => owner);
  expect(owners('Library.NoteAttribute')).toEqual(expect.arrayContaining([cart, cart.methodsNamed('ToString')[0]]));
  expect(owners('Library.TagAttribute`1').map(({ name }) => name)).toEqual(['Dispose']);
  const [parameter] = owners('System.ParamArrayAttribute');
  expect(parameter).toBe(queries.methodsNamed('Pass')[0].parameters[4]);
  expect(parameter.attributes.every(isSyntaxAttribute)).toBe(true);
});

test('properties and events know their accessors, and the other way round', () => {
  const total = cart.properties.find(({ name }) => name === 'Total');
  expect([total.getter.name, total.setter.access, total.access]).toEqual(['get_Total', 'private protected', 'public']);
  expect(total.setter.accessorOf).toBe(total);
  expect(cart.events[0].remover.accessorOf).toBe(cart.events[0]);
});

test('a token reads as one line, with type arguments put in', () => {
  const cases = readModule(fixture('type-system/Cases.dll'));
  const { body } = cases.findType('Code').methodsNamed('Use')[0];
  const calls = [...body.instructions()].filter(({ opcode }) => opcode.mnemonic.startsWith('call'));
  expect(calls.slice(0, 4).map(({ operand }) => tokenText(cases, operand, 'short'))).toEqual([
    'void Box<Animal>::Put(Animal)',
    'ref Pair<!!0, int> Pair<!!0, int>[,]::Address(int, int)',
    'void Animal::Eat<!!0[]>(!!0[])',
    'void List<!!0>::Add(!!0)',
  ]);
  expect(tokenText(module, module.tables.ClassLayout.token(1))).toBe('ClassLayout of Cart<T>.Line<U>');
  expect(faultOf(() => tokenText(module, 0x0600ffff)).found).toBe('token 0x0600ffff');
});

test.each(compiledFixtures().filter((path) => !path.endsWith('.pdb')))('every row of %s has a line', (path) => {
  const other = readModule(fixture(path));
  const tokens = Object.values(other.tables).flatMap((table) => [...table]);
  expect(tokens.filter((token) => /^$|\bundefined\b|\[object /.test(tokenText(other, token)))).toEqual([]);
});
