/** The blobs that hold values: attributes, permissions, constants and marshalling. Each is its decoder's inverse. */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { checkFits, checkWrittenLimit, WriteError } from '../../binary/write-error.ts';
import { formatToken } from '../metadata/token.ts';
import {
  type Argument,
  type ArgumentType,
  type ArgumentValue,
  type AttributeArguments,
  type EnumResolver,
  type NamedArgument,
  NULL_ARRAY,
} from '../signatures/attribute-reader.ts';
import { type Constant, SCALAR_SIZES, type ScalarName } from '../signatures/constant.ts';
import { PROLOG } from '../signatures/custom-attribute.ts';
import { type MarshalDescriptor, NATIVE_TYPE } from '../signatures/marshal.ts';
import { BINARY_MARK, type PermissionSet } from '../signatures/security.ts';
import { NULL_STRING } from '../signatures/serialized-string.ts';
import { ELEMENT_TYPE, PRIMITIVE_CODES } from '../signatures/type-signature.ts';
import { encodeUtf8, writeCompressed, writeSized, writeUtf16 } from './primitives.ts';

function mismatch(expected: string, value: unknown): WriteError {
  const found = typeof value === 'string' ? JSON.stringify(value) : value instanceof Object ? 'an object' : value;
  return new WriteError(`expected ${expected}, found ${found}`);
}

/** An integer may be given signed or unsigned, as long as its bits fit. */
function writeScalar(out: ByteWriter, type: ScalarName, value: unknown): void {
  if (type === 'bool') {
    if (typeof value !== 'boolean') throw mismatch('true or false', value);
    out.u8(value ? 1 : 0);
  } else if (type === 'float32' || type === 'float64') {
    if (typeof value !== 'number') throw mismatch(`a ${type}`, value);
    out.floatLe(value, SCALAR_SIZES[type]);
  } else {
    const bits = 8 * SCALAR_SIZES[type];
    const whole = typeof value === 'bigint' || Number.isSafeInteger(value) ? BigInt(value as number) : undefined;
    if (whole === undefined || (BigInt.asIntN(bits, whole) !== whole && BigInt.asUintN(bits, whole) !== whole)) {
      throw mismatch(`a whole number that fits ${type}`, value);
    }
    for (let shift = 0; shift < bits; shift += 8) out.u8(Number(BigInt.asUintN(8, whole >> BigInt(shift))));
  }
}

function writeString(out: ByteWriter, text: unknown): void {
  if (text === null) out.u8(NULL_STRING);
  else if (typeof text === 'string') writeSized(out, encodeUtf8(text));
  else throw mismatch('a string or null', text);
}

/** ECMA-335 II.23.3 */
class ArgumentWriter {
  readonly out = new ByteWriter(48);
  readonly #resolveEnum: EnumResolver;
  #depth = 0;

  constructor(resolveEnum: EnumResolver) {
    this.#resolveEnum = resolveEnum;
  }

  named(all: readonly NamedArgument[]): Uint8Array {
    for (const { target, type, name, value } of all) {
      this.out.u8(target === 'field' ? ELEMENT_TYPE.FIELD : ELEMENT_TYPE.PROPERTY);
      this.#type(type);
      writeString(this.out, name);
      this.value(type, value);
    }
    return this.out.written();
  }

  value(type: ArgumentType, value: ArgumentValue): void {
    const { out } = this;
    if (type.kind === 'scalar') {
      writeScalar(out, type.name, value);
    } else if (type.kind === 'enum') {
      const { reference } = type;
      const underlying = this.#resolveEnum(reference);
      const name = typeof reference === 'string' ? reference : formatToken(reference);
      if (underlying === undefined) throw new WriteError(`the enum ${name} is not found, so its size is unknown`);
      writeScalar(out, underlying, value);
    } else if (type.kind === 'object') {
      const boxed = (value ?? { type: { kind: 'string' }, value }) as Argument;
      checkWrittenLimit('nesting', ++this.#depth);
      this.#type(boxed.type);
      this.value(boxed.type, boxed.value);
      this.#depth--;
    } else if (type.kind === 'array') {
      if (value !== null && !Array.isArray(value)) throw mismatch('an array or null', value);
      out.u32le(value?.length ?? NULL_ARRAY);
      for (const element of value ?? []) this.value(type.element, element.value);
    } else {
      writeString(out, value);
    }
  }

  #type(type: ArgumentType): void {
    const { out } = this;
    if (type.kind === 'array') {
      out.u8(ELEMENT_TYPE.SZARRAY);
      this.#type(type.element);
    } else if (type.kind === 'enum') {
      writeString(out.u8(ELEMENT_TYPE.ENUM), type.reference);
    } else if (type.kind === 'scalar') {
      out.u8(PRIMITIVE_CODES[type.name]);
    } else {
      out.u8({ string: PRIMITIVE_CODES.string, type: ELEMENT_TYPE.SYSTEM_TYPE, object: ELEMENT_TYPE.BOXED }[type.kind]);
    }
  }
}

export function encodeAttribute(
  { fixed, named }: Pick<AttributeArguments, 'fixed' | 'named'>,
  resolveEnum: EnumResolver,
): Uint8Array {
  const writer = new ArgumentWriter(resolveEnum);
  writer.out.u16le(PROLOG);
  for (const { type, value } of fixed) writer.value(type, value);
  checkFits(named.length, 0xffff, 'named arguments of an attribute');
  writer.out.u16le(named.length);
  return writer.named(named);
}

/** ECMA-335 II.22.11 */
export function encodePermissionSet(permissions: PermissionSet, resolveEnum: EnumResolver): Uint8Array {
  const out = new ByteWriter();
  if (permissions.kind === 'xml') {
    writeUtf16(out, permissions.xml);
    return out.written();
  }
  writeCompressed(out.u8(BINARY_MARK), permissions.attributes.length);
  for (const { typeName, named } of permissions.attributes) {
    const writer = new ArgumentWriter(resolveEnum);
    writeCompressed(writer.out, named.length);
    writeString(out, typeName);
    writeSized(out, writer.named(named));
  }
  return out.written();
}

/** Two cells of a Constant row. ECMA-335 II.22.9 */
export function encodeConstant(type: Constant['type'], value: Constant['value']): { Type: number; Value: Uint8Array } {
  const out = new ByteWriter(8);
  if (type === 'null') return { Type: ELEMENT_TYPE.CLASS, Value: out.u32le(0).written() };
  if (type !== 'string') writeScalar(out, type, value);
  else if (typeof value === 'string') writeUtf16(out, value);
  else throw mismatch('a string', value);
  return { Type: PRIMITIVE_CODES[type], Value: out.written() };
}

/** The native type, and then its parts. */
function marshalParts(descriptor: MarshalDescriptor): [number, ...(number | string | undefined)[]] {
  switch (descriptor.kind) {
    case 'simple':
      return [descriptor.nativeType];
    case 'interface':
      return [descriptor.nativeType, descriptor.iidParameter];
    case 'fixedString':
      return [NATIVE_TYPE.FIXEDSYSSTRING, descriptor.size];
    case 'fixedArray':
      return [NATIVE_TYPE.FIXEDARRAY, descriptor.size, descriptor.element];
    case 'safeArray':
      return [NATIVE_TYPE.SAFEARRAY, descriptor.variantType, descriptor.userDefinedType];
    case 'array': {
      const { element, sizeParameter, size, flags } = descriptor;
      const isSized = sizeParameter !== undefined || size !== undefined;
      // A size needs a parameter number before it, and then flags to say that the number means nothing.
      const placeholderFlags = size !== undefined && sizeParameter === undefined ? 0 : undefined;
      return [
        NATIVE_TYPE.ARRAY,
        element ?? (isSized ? NATIVE_TYPE.MAX : undefined),
        sizeParameter,
        size,
        flags ?? placeholderFlags,
      ];
    }
    case 'custom':
      return [
        NATIVE_TYPE.CUSTOMMARSHALER,
        descriptor.guid,
        descriptor.nativeTypeName,
        descriptor.marshaler,
        descriptor.cookie,
      ];
  }
}

/** ECMA-335 II.23.4. The blob stops after the last part that is given; one that is missing before that is zero. */
export function encodeMarshal(descriptor: MarshalDescriptor): Uint8Array {
  const [nativeType, ...parts] = marshalParts(descriptor);
  const out = new ByteWriter(8).u8(nativeType);
  for (const part of parts.slice(0, parts.findLastIndex((part) => part !== undefined) + 1)) {
    if (typeof part === 'string') writeString(out, part);
    else writeCompressed(out, part ?? 0);
  }
  return out.written();
}
