import { keep, memoized, oncePer } from '../../../binary/maps.ts';
import { NIL, type Token } from '../../metadata/token.ts';
import type { Argument, ArgumentType, AttributeArguments, EnumReference } from '../../signatures/attribute-reader.ts';
import type { ScalarName, ScalarValue } from '../../signatures/constant.ts';
import { parseTypeName } from '../../signatures/type-name.ts';
import { type CustomAttribute, resolveEnum } from '../custom-attribute.ts';
import type { ModuleDefinition } from '../module-definition.ts';
import { enumLiteral, literal, stringLiteral } from './literal.ts';
import { type NameStyle, serializedText, TypeSpeller } from './type-text.ts';

const COMPILER = 'System.Runtime.CompilerServices';

/** The attributes that the compiler writes for a keyword, which a declaration shows as that keyword again. */
export const KEYWORD_ATTRIBUTES = {
  this: `${COMPILER}.ExtensionAttribute`,
  params: 'System.ParamArrayAttribute',
  paramsCollection: `${COMPILER}.ParamCollectionAttribute`,
  readonly: `${COMPILER}.IsReadOnlyAttribute`,
  refReadonly: `${COMPILER}.RequiresLocationAttribute`,
  refStruct: `${COMPILER}.IsByRefLikeAttribute`,
  required: `${COMPILER}.RequiredMemberAttribute`,
  scoped: `${COMPILER}.ScopedRefAttribute`,
  unmanaged: `${COMPILER}.IsUnmanagedAttribute`,
  decimal: `${COMPILER}.DecimalConstantAttribute`,
} as const;

const SYNTAX = new Set<string>([
  ...Object.values(KEYWORD_ATTRIBUTES),
  `${COMPILER}.NullableAttribute`,
  `${COMPILER}.NullableContextAttribute`,
]);

/** Whether it only encodes a keyword or a `?` of the source, so that a listing reads better without it. */
export function isSyntaxAttribute(attribute: CustomAttribute): boolean {
  return SYNTAX.has(attribute.typeName);
}

/** C# has no literal for these, so a boxed one needs a cast to show its type. */
const NO_LITERAL: readonly ScalarName[] = ['int8', 'uint8', 'int16', 'uint16'];

function typeNameText(text: string, { style }: TypeSpeller): string {
  const name = parseTypeName(text);
  return name === undefined ? stringLiteral(text) : serializedText(name, style);
}

function enumName(reference: EnumReference, speller: TypeSpeller): string {
  return typeof reference === 'string'
    ? typeNameText(reference, speller)
    : speller.entity(speller.module.type(reference));
}

function argumentTypeText(type: ArgumentType, speller: TypeSpeller): string {
  if (type.kind === 'enum') return enumName(type.reference, speller);
  if (type.kind === 'array') return `${argumentTypeText(type.element, speller)}[]`;
  if (type.kind === 'type') return speller.style === 'short' ? 'Type' : 'System.Type';
  return speller.type({ kind: 'primitive', name: type.kind === 'scalar' ? type.name : type.kind });
}

function argumentText({ type, value }: Argument, speller: TypeSpeller): string {
  if (value === null) return 'null';
  switch (type.kind) {
    case 'scalar':
      return literal({ type: type.name, value: value as ScalarValue });
    case 'string':
      return stringLiteral(value as string);
    case 'type':
      return `typeof(${typeNameText(value as string, speller)})`;
    case 'enum': {
      const { definition } = resolveEnum(speller.module, type.reference);
      return enumLiteral(enumName(type.reference, speller), definition, value as ScalarValue);
    }
    case 'object': {
      const boxed = value as Argument;
      const needsCast = boxed.type.kind === 'scalar' && NO_LITERAL.includes(boxed.type.name);
      return (needsCast ? `(${argumentTypeText(boxed.type, speller)})` : '') + argumentText(boxed, speller);
    }
    case 'array': {
      const elements = (value as readonly Argument[]).map((element) => argumentText(element, speller));
      return `new ${argumentTypeText(type, speller)} {${elements.length === 0 ? '' : ` ${elements.join(', ')}`} }`;
    }
  }
}

/** `("x", true)`, or nothing. Arguments that cannot be read for want of an enum become a comment that names it. */
export function argumentsText({ fixed, named, unresolvedEnum }: AttributeArguments, speller: TypeSpeller): string {
  const parts = [
    ...fixed.map((argument) => argumentText(argument, speller)),
    ...named.map((argument) => `${argument.name} = ${argumentText(argument, speller)}`),
  ];
  if (unresolvedEnum !== undefined)
    parts.push(`/* unknown: enum ${enumName(unresolvedEnum, speller)} was not found */`);
  return parts.length === 0 ? '' : `(${parts.join(', ')})`;
}

/** `[Obsolete("x", true)]` */
export function attributeText(attribute: CustomAttribute, style: NameStyle = 'short'): string {
  const speller = new TypeSpeller(attribute.module, style);
  const name = speller.entity(attribute.type).replace(/^([^<]*[^<.])Attribute(?=$|<)/, '$1');
  return `[${name}${argumentsText(attribute.arguments, speller)}]`;
}

/** For each module and style: by the cell of a constructor, then by that of its arguments. Most attributes repeat another. */
const KNOWN_TEXTS = oncePer((_: ModuleDefinition) =>
  memoized((_: NameStyle) => memoized((_: number) => new Map<number, string>())),
);
const NO_TEXTS: readonly string[] = [];

/** The attributes of a row, less those that only encode syntax, which its declaration shows. */
export function shownAttributes(module: ModuleDefinition, owner: Token, style: NameStyle = 'short'): readonly string[] {
  const { Parent, Type, Value } = module.tables.CustomAttribute.columns;
  let row = owner === NIL ? NIL : Parent.firstPointingAt(owner);
  if (row === NIL) return NO_TEXTS;
  const byConstructor = KNOWN_TEXTS(module)(style);
  const texts: string[] = [];
  for (; row !== NIL; row = Parent.nextAlike(row)) {
    if (SYNTAX.has(module.attributeTypeName(row))) continue;
    const known = byConstructor(Type.raw(row));
    const blob = Value.raw(row);
    texts.push(known.get(blob) ?? keep(known, blob, attributeText(module.entity('CustomAttribute', row), style)));
  }
  return texts;
}
