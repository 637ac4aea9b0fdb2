import type { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { hex } from '../../binary/text.ts';
import { CODED_INDEXES } from '../metadata/coded-index.ts';
import { readCompressed, readCompressedSigned } from '../metadata/compressed.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { makeToken, NIL, rowOf, type Token } from '../metadata/token.ts';
import {
  type ArrayType,
  CALLING_CONVENTIONS,
  type CallingConvention,
  ELEMENT_TYPE,
  type MethodSignature,
  type NamedType,
  primitiveOf,
  SIGNATURE_HEADER,
  type Signature,
  type TypeSignature,
} from './type-signature.ts';

function fault(offset: number, expected: string, found: string): FormatError {
  return new FormatError({ offset, structure: '', expected, found });
}

export type ArrayShape = Pick<ArrayType, 'rank' | 'sizes' | 'lowerBounds'>;

/** ECMA-335 II.23.2.13 */
export function readArrayShape(input: Cursor): ArrayShape {
  const offset = input.position;
  const rank = readCompressed(input);
  if (rank === 0) throw fault(offset, 'an array rank of at least 1', '0');
  checkLimit('arrayRank', rank, offset);
  const sizes = readDimensions(input, rank, readCompressed);
  return { rank, sizes, lowerBounds: readDimensions(input, rank, readCompressedSigned) };
}

function readDimensions(input: Cursor, rank: number, read: (input: Cursor) => number): number[] {
  const offset = input.position;
  const count = readCompressed(input);
  if (count > rank) throw fault(offset, `bounds for at most ${rank} dimensions`, `${count}`);
  return Array.from({ length: count }, () => read(input));
}

/**
 * Reads one signature at a cursor. Every token in the result names a row that exists.
 *
 * A signature may name a TypeSpec, which may name others. Those are read here too, as if written in place, and count
 * towards the limits on nesting and expansion. So whoever follows the TypeSpecs in a result meets no cycle and no
 * exponential growth.
 */
export class SignatureReader {
  readonly #metadata: Metadata | undefined;
  #input: Cursor;
  #depth = 0;
  #expandedBytes = 0;

  /** Without `metadata`, tokens are neither checked nor followed. */
  constructor(metadata: Metadata | undefined, input: Cursor) {
    this.#metadata = metadata;
    this.#input = input;
  }

  /** Any signature that starts with a header byte. */
  signature(): Signature {
    const input = this.#input;
    const header = input.u8();
    switch (header & SIGNATURE_HEADER.KIND_MASK) {
      case SIGNATURE_HEADER.FIELD:
        return { kind: 'field', type: this.type() };
      case SIGNATURE_HEADER.LOCAL_SIG:
        return { kind: 'locals', types: this.#types(this.#count()) };
      case SIGNATURE_HEADER.GENERICINST:
        return { kind: 'instantiation', arguments: this.#types(this.#count()) };
      case SIGNATURE_HEADER.PROPERTY: {
        const count = this.#count();
        const hasThis = (header & SIGNATURE_HEADER.HASTHIS) !== 0;
        return { kind: 'property', hasThis, type: this.type(), parameters: this.#types(count) };
      }
      default:
        return this.#method(header);
    }
  }

  type(): TypeSignature {
    const offset = this.#input.position;
    const code = this.#input.u8();
    const primitive = primitiveOf(code);
    if (primitive !== undefined) return primitive;
    if (++this.#depth > LIMITS.nesting.most) checkLimit('nesting', this.#depth, offset);
    const type = this.#composite(code, offset);
    this.#depth--;
    return type;
  }

  /** A TypeDef, TypeRef or TypeSpec, as signatures encode them. ECMA-335 II.23.2.8 */
  typeToken(): Token {
    const offset = this.#input.position;
    const coded = readCompressed(this.#input);
    const tag = coded & 3;
    if (tag === 3) throw fault(offset, 'a TypeDef, TypeRef or TypeSpec', 'table tag 3');
    if (this.#metadata === undefined) return CODED_INDEXES.TypeDefOrRef.decode(coded) ?? NIL;
    const { tables } = this.#metadata;
    const table = tag === 0 ? tables.TypeDef : tag === 1 ? tables.TypeRef : tables.TypeSpec;
    const row = coded >>> 2;
    if (row === 0 || row > table.count) throw fault(offset, table.bounds, `row ${row}`);
    const token = makeToken(table.number, row);
    if (table === tables.TypeSpec) this.#expand(this.#metadata, token, offset);
    return token;
  }

  #composite(code: number, offset: number): TypeSignature {
    const input = this.#input;
    switch (code) {
      case ELEMENT_TYPE.CLASS:
      case ELEMENT_TYPE.VALUETYPE:
        return this.#named(code, offset);
      case ELEMENT_TYPE.GENERICINST:
        return { kind: 'generic', type: this.#named(input.u8(), offset + 1), arguments: this.#types(this.#count()) };
      case ELEMENT_TYPE.VAR:
        return { kind: 'typeParameter', index: readCompressed(input) };
      case ELEMENT_TYPE.MVAR:
        return { kind: 'methodParameter', index: readCompressed(input) };
      case ELEMENT_TYPE.SZARRAY:
        return { kind: 'vector', element: this.type() };
      case ELEMENT_TYPE.PTR:
        return { kind: 'pointer', element: this.type() };
      case ELEMENT_TYPE.BYREF:
        return { kind: 'byref', element: this.type() };
      case ELEMENT_TYPE.PINNED:
        return { kind: 'pinned', element: this.type() };
      case ELEMENT_TYPE.ARRAY:
        return { kind: 'array', element: this.type(), ...readArrayShape(input) };
      case ELEMENT_TYPE.CMOD_REQD:
      case ELEMENT_TYPE.CMOD_OPT: {
        const required = code === ELEMENT_TYPE.CMOD_REQD;
        return { kind: 'modified', required, modifier: this.typeToken(), element: this.type() };
      }
      case ELEMENT_TYPE.FNPTR:
        return { kind: 'functionPointer', signature: this.#method(input.u8()) };
      default:
        throw fault(offset, 'an element type', hex(code, 2));
    }
  }

  #named(code: number, offset: number): NamedType {
    if (code !== ELEMENT_TYPE.CLASS && code !== ELEMENT_TYPE.VALUETYPE) {
      throw fault(offset, 'CLASS or VALUETYPE', hex(code, 2));
    }
    return { kind: 'named', token: this.typeToken(), isValueType: code === ELEMENT_TYPE.VALUETYPE };
  }

  #method(header: number): MethodSignature {
    const input = this.#input;
    const conventions: Partial<Record<number, CallingConvention>> = CALLING_CONVENTIONS;
    const convention = conventions[header & SIGNATURE_HEADER.KIND_MASK];
    if (convention === undefined) throw fault(input.position - 1, 'a calling convention', hex(header, 2));
    const genericParameterCount = header & SIGNATURE_HEADER.GENERIC ? readCompressed(input) : 0;
    const count = this.#count();
    const returnType = this.type();
    const parameters: TypeSignature[] = [];
    let fixedParameterCount = count;
    while (parameters.length < count) {
      if (fixedParameterCount === count && input.bytes[input.position] === ELEMENT_TYPE.SENTINEL) {
        input.skip(1);
        fixedParameterCount = parameters.length;
      }
      parameters.push(this.type());
    }
    return {
      kind: 'method',
      convention,
      hasThis: (header & SIGNATURE_HEADER.HASTHIS) !== 0,
      explicitThis: (header & SIGNATURE_HEADER.EXPLICITTHIS) !== 0,
      genericParameterCount,
      returnType,
      parameters,
      fixedParameterCount,
    };
  }

  /** How many types follow. Each takes a byte at least. */
  #count(): number {
    const count = readCompressed(this.#input);
    this.#input.need(count);
    return count;
  }

  #types(count: number): TypeSignature[] {
    const types: TypeSignature[] = [];
    while (types.length < count) types.push(this.type());
    return types;
  }

  #expand(metadata: Metadata, typeSpec: Token, offset: number): void {
    const outer = this.#input;
    this.#input = metadata.blobs.cursor(metadata.tables.TypeSpec.Signature(typeSpec));
    this.#expandedBytes += this.#input.remaining;
    checkLimit('typeSpecExpansion', this.#expandedBytes, offset, `TypeSpec[${rowOf(typeSpec)}]`);
    this.type();
    this.#input = outer;
  }
}
