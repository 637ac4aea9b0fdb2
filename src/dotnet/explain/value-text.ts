/** Decoded values on one line. */
import type { Token } from '../metadata/token.ts';
import { type MarshalDescriptor, NATIVE_TYPE, nativeTypeName } from '../signatures/marshal.ts';
import { permissionSet } from '../signatures/security.ts';
import { argumentsText } from '../types/csharp/attribute-text.ts';
import { stringLiteral } from '../types/csharp/literal.ts';
import { TypeSpeller } from '../types/csharp/type-text.ts';
import { resolveEnum } from '../types/custom-attribute.ts';
import type { ModuleDefinition } from '../types/module-definition.ts';

/** Many spans may show one long name or blob, so what each shows of it is bounded. */
export const LONGEST_VALUE = 256;

export function shorten(text: string): string {
  return text.length < LONGEST_VALUE ? text : `${text.slice(0, LONGEST_VALUE - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function quote(text: string): string {
  return shorten(stringLiteral(shorten(text)));
}

/** The permission attributes with their arguments, or the XML that .NET 1 wrote. */
export function permissionText(module: ModuleDefinition, row: Token): string {
  const set = permissionSet(module.metadata, row, (name) => resolveEnum(module, name).definition?.enumUnderlyingType);
  if (set.kind === 'xml') return stringLiteral(set.xml);
  const speller = new TypeSpeller(module, 'short');
  return set.attributes.map((one) => `[${one.typeName.split(',')[0]}${argumentsText(one, speller)}]`).join(' ');
}

const COMPOUND_TYPES = {
  fixedString: NATIVE_TYPE.FIXEDSYSSTRING,
  fixedArray: NATIVE_TYPE.FIXEDARRAY,
  safeArray: NATIVE_TYPE.SAFEARRAY,
  array: NATIVE_TYPE.ARRAY,
  custom: NATIVE_TYPE.CUSTOMMARSHALER,
};

export function marshalText(descriptor: MarshalDescriptor): string {
  const name = (type: number): string => nativeTypeName(type) ?? `${type}`;
  const parts = Object.entries(descriptor)
    .filter(([key, value]) => key !== 'kind' && key !== 'nativeType' && value !== undefined && value !== '')
    .map(([key, value]) => `${key}=${key === 'element' ? name(value as number) : value}`);
  return [name('nativeType' in descriptor ? descriptor.nativeType : COMPOUND_TYPES[descriptor.kind]), ...parts].join(
    ' ',
  );
}
