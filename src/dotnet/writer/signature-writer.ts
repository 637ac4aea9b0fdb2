/** The inverse of `SignatureReader`. ECMA-335 II.23.2 */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { Cursor, i32le } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { LIMITS } from '../../binary/limits.ts';
import { checkWrittenLimit, WriteError } from '../../binary/write-error.ts';
import { CODED_INDEXES } from '../metadata/coded-index.ts';
import { formatToken, type Token } from '../metadata/token.ts';
import { aliasTokenOffsets, isAlias } from '../signatures/ilasm-alias.ts';
import { SignatureReader } from '../signatures/signature-reader.ts';
import {
  type ArrayType,
  CALLING_CONVENTIONS,
  ELEMENT_TYPE,
  type MethodSignature,
  PRIMITIVE_CODES,
  SIGNATURE_HEADER,
  type Signature,
  type TypeSignature,
} from '../signatures/type-signature.ts';
import type { BlobHeapBuilder } from './heap-builders.ts';
import { checkRange, writeCompressed, writeCompressedSigned } from './primitives.ts';

export type TokenMap = (token: Token) => Token;

const WRAPPERS = {
  vector: ELEMENT_TYPE.SZARRAY,
  pointer: ELEMENT_TYPE.PTR,
  byref: ELEMENT_TYPE.BYREF,
  pinned: ELEMENT_TYPE.PINNED,
} as const;

const CONVENTION_CODES = new Map(Object.entries(CALLING_CONVENTIONS).map(([code, name]) => [name, Number(code)]));

class SignatureWriter {
  readonly out = new ByteWriter(48);
  readonly #map: TokenMap | undefined;
  #depth = 0;

  constructor(map?: TokenMap) {
    this.#map = map;
  }

  cleared(): this {
    this.out.length = 0;
    this.#depth = 0;
    return this;
  }

  signature(signature: Signature): this {
    const { out } = this;
    switch (signature.kind) {
      case 'field':
        out.u8(SIGNATURE_HEADER.FIELD);
        return this.type(signature.type);
      case 'locals':
        out.u8(SIGNATURE_HEADER.LOCAL_SIG);
        return this.#counted(signature.types);
      case 'instantiation':
        out.u8(SIGNATURE_HEADER.GENERICINST);
        return this.#counted(signature.arguments);
      case 'property':
        out.u8(SIGNATURE_HEADER.PROPERTY | (signature.hasThis ? SIGNATURE_HEADER.HASTHIS : 0));
        writeCompressed(out, signature.parameters.length);
        for (const type of [signature.type, ...signature.parameters]) this.type(type);
        return this;
      case 'method':
        return this.#method(signature);
    }
  }

  type(type: TypeSignature): this {
    const code = type.kind === 'primitive' ? PRIMITIVE_CODES[type.name] : undefined;
    if (typeof code === 'number') {
      this.out.u8(code);
      return this;
    }
    if (++this.#depth > LIMITS.nesting.most) checkWrittenLimit('nesting', this.#depth);
    this.#composite(type);
    this.#depth--;
    return this;
  }

  #composite(type: TypeSignature): unknown {
    const { out } = this;
    switch (type.kind) {
      case 'named':
        return this.#token(type.isValueType ? ELEMENT_TYPE.VALUETYPE : ELEMENT_TYPE.CLASS, type.token);
      case 'generic':
        out.u8(ELEMENT_TYPE.GENERICINST);
        this.#composite(type.type);
        return this.#counted(type.arguments);
      case 'typeParameter':
      case 'methodParameter':
        out.u8(type.kind === 'typeParameter' ? ELEMENT_TYPE.VAR : ELEMENT_TYPE.MVAR);
        return writeCompressed(out, type.index);
      case 'array':
        return this.#array(type);
      case 'modified':
        return this.#token(type.required ? ELEMENT_TYPE.CMOD_REQD : ELEMENT_TYPE.CMOD_OPT, type.modifier).type(
          type.element,
        );
      case 'functionPointer':
        out.u8(ELEMENT_TYPE.FNPTR);
        return this.#method(type.signature);
      case 'vector':
      case 'pointer':
      case 'byref':
      case 'pinned':
        out.u8(WRAPPERS[type.kind]);
        return this.type(type.element);
      default:
        throw new WriteError(`expected a type, found ${type.name ?? type.kind}`);
    }
  }

  #token(elementType: number, token: Token): this {
    const coded = CODED_INDEXES.TypeDefOrRef.encode(this.#map ? this.#map(token) : token);
    if (coded < 0) throw new WriteError(`expected a TypeDef, TypeRef or TypeSpec, found token ${formatToken(token)}`);
    writeCompressed(this.out.u8(elementType), coded);
    return this;
  }

  #array({ element, rank, sizes, lowerBounds }: ArrayType): void {
    const { out } = this;
    out.u8(ELEMENT_TYPE.ARRAY);
    this.type(element);
    writeCompressed(out, checkRange(rank, 1, LIMITS.arrayRank.most));
    writeCompressed(out, checkRange(sizes.length, 0, rank));
    for (const size of sizes) writeCompressed(out, size);
    writeCompressed(out, checkRange(lowerBounds.length, 0, rank));
    for (const bound of lowerBounds) writeCompressedSigned(out, bound);
  }

  #method(method: MethodSignature): this {
    const { out } = this;
    const { parameters, genericParameterCount } = method;
    const convention = CONVENTION_CODES.get(method.convention);
    if (convention === undefined) throw new WriteError(`expected a calling convention, found ${method.convention}`);
    out.u8(
      convention |
        (method.hasThis ? SIGNATURE_HEADER.HASTHIS : 0) |
        (method.explicitThis ? SIGNATURE_HEADER.EXPLICITTHIS : 0) |
        (genericParameterCount > 0 ? SIGNATURE_HEADER.GENERIC : 0),
    );
    if (genericParameterCount > 0) writeCompressed(out, genericParameterCount);
    writeCompressed(out, parameters.length);
    this.type(method.returnType);
    for (let i = 0; i < parameters.length; i++) {
      if (i === method.fixedParameterCount) out.u8(ELEMENT_TYPE.SENTINEL);
      this.type(parameters[i]);
    }
    return this;
  }

  #counted(types: readonly TypeSignature[]): this {
    writeCompressed(this.out, types.length);
    for (const type of types) this.type(type);
    return this;
  }
}

/** With a `map`, each token is written as what that gives for it. */
export function encodeSignature(signature: Signature, map?: TokenMap): Uint8Array {
  return new SignatureWriter(map).signature(signature).out.written();
}

/** The blob of a TypeSpec. */
export function encodeType(type: TypeSignature, map?: TokenMap): Uint8Array {
  return new SignatureWriter(map).type(type).out.written();
}

const reused = new SignatureWriter();

/** Encodes into the heap, with no array in between, and gives the offset there. A blob's cell takes that too. */
export function addSignature(blobs: BlobHeapBuilder, signature: Signature): number {
  const { out } = reused.cleared().signature(signature);
  return blobs.add(out.buffer, out.length);
}

export function addType(blobs: BlobHeapBuilder, type: TypeSignature): number {
  const { out } = reused.cleared().type(type);
  return blobs.add(out.buffer, out.length);
}

function decode<Value>(blob: Uint8Array, read: (reader: SignatureReader) => Value): Value {
  try {
    return read(new SignatureReader(undefined, new Cursor(blob)));
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new WriteError(`at byte ${error.offset} of a signature: ${error.problem}`);
  }
}

/** For a blob of a module that is being built. */
export function decodeSignature(blob: Uint8Array): Signature {
  return decode(blob, (reader) => reader.signature());
}

export function decodeType(blob: Uint8Array): TypeSignature {
  return decode(blob, (reader) => reader.type());
}

function mapAlias(blob: Uint8Array, map: TokenMap): Uint8Array {
  const out = new ByteWriter(blob.length).bytes(blob);
  for (const at of aliasTokenOffsets(blob)) out.patchU32le(at, map(i32le(blob, at) as Token));
  return out.written();
}

/** The blob with each token replaced. */
export function mapSignature(blob: Uint8Array, content: 'signature' | 'typeSpec', map: TokenMap): Uint8Array {
  if (content === 'signature') return encodeSignature(decodeSignature(blob), map);
  return isAlias(blob) ? mapAlias(blob, map) : encodeType(decodeType(blob), map);
}
