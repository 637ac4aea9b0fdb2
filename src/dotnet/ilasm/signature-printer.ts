import type { Cursor } from '../../binary/cursor.ts';
import { type Phrase, phrase } from '../../binary/phrase.ts';
import type { TextSink } from '../../binary/text-sink.ts';
import { CODED_INDEXES } from '../metadata/coded-index.ts';
import { readCompressed } from '../metadata/compressed.ts';
import type { BlobOffset, StringOffset } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { type Token, tableOf } from '../metadata/token.ts';
import { type ArrayShape, readArrayShape } from '../signatures/signature-reader.ts';
import {
  fieldType,
  localTypes,
  memberSignature,
  methodSignature,
  methodSpecArguments,
  propertySignature,
  signatureColumn,
  typeSpec,
} from '../signatures/signatures.ts';
import {
  CALLING_CONVENTIONS,
  type CallingConvention,
  ELEMENT_TYPE,
  PRIMITIVE_CODES,
  SIGNATURE_HEADER,
} from '../signatures/type-signature.ts';
import type { Listing } from './listing.ts';
import type { Names } from './names.ts';

/** By position, the names of the generic parameters in scope. Zero where only the number will do. */
export type GenericNames = readonly StringOffset[];
export const NO_GENERIC_NAMES: GenericNames = [];

/** What a signature must be where it is used, and the reader that refuses any other. */
interface Expected {
  readonly bit: number;
  readonly read: (metadata: Metadata, row: Token) => unknown;
}

export const EXPECTED = {
  method: { bit: 1, read: methodSignature },
  field: { bit: 2, read: fieldType },
  member: { bit: 64, read: memberSignature },
  property: { bit: 4, read: propertySignature },
  locals: { bit: 8, read: localTypes },
  instantiation: { bit: 16, read: methodSpecArguments },
  type: { bit: 32, read: typeSpec },
} as const satisfies Record<string, Expected>;

const CONVENTION_WORDS: Readonly<Record<CallingConvention, string>> = {
  default: '',
  vararg: 'vararg ',
  cdecl: 'unmanaged cdecl ',
  stdcall: 'unmanaged stdcall ',
  thiscall: 'unmanaged thiscall ',
  fastcall: 'unmanaged fastcall ',
  unmanaged: 'unmanaged ',
  nativeVararg: 'callconv(11) ',
};
const { CLASS, VALUETYPE, GENERICINST, VAR, MVAR, SZARRAY, PTR, BYREF, PINNED, ARRAY, FNPTR, CMOD_REQD } = ELEMENT_TYPE;
/** By element type: the whole text of a primitive, and what follows the element of a type that has one. */
const PRIMITIVES = new Array<Phrase | undefined>(PINNED + 1).fill(undefined);
const SUFFIXES = PRIMITIVES.slice();
for (const [name, code] of Object.entries(PRIMITIVE_CODES)) PRIMITIVES[code] = phrase(name);
[SUFFIXES[SZARRAY], SUFFIXES[PTR], SUFFIXES[BYREF], SUFFIXES[PINNED]] = ['[]', '*', '&', ' pinned'].map(phrase);
const [CLASS_WORD, VALUETYPE_WORD, INSTANCE, COMMA] = ['class ', 'valuetype ', 'instance ', ', '].map(phrase);

function bound({ sizes, lowerBounds }: ArrayShape, dimension: number): string {
  const lower = lowerBounds[dimension];
  // A size of zero before the last only holds a place.
  const size = sizes[dimension] || (dimension === sizes.length - 1 && !lower ? 0 : undefined);
  if (size === undefined) return lower === undefined ? '' : `${lower}...`;
  return lower ? `${lower}...${lower + size - 1}` : `${size}`;
}

function shapeText(shape: ArrayShape): string {
  return `[${Array.from({ length: shape.rank }, (_, dimension) => bound(shape, dimension)).join(',') || '...'}]`;
}

function typeToken(input: Cursor): Token {
  return CODED_INDEXES.TypeDefOrRef.decode(readCompressed(input)) as Token;
}

/** Reads the count of generic parameters that follows a method's header byte, if it has one. */
export function genericCount(input: Cursor, header: number): number {
  return header & SIGNATURE_HEADER.GENERIC ? readCompressed(input) : 0;
}

/**
 * Writes signatures straight from their bytes. Most blobs are written many times, so `SignatureReader` decodes each
 * once, to prove it sound, and nothing here checks it again.
 */
export class SignaturePrinter {
  typeNames = NO_GENERIC_NAMES;
  methodNames = NO_GENERIC_NAMES;
  /** Set while writing a member's own signature, whose generic parameters are not those in scope. */
  byNumber = false;
  /** How often text has depended on the names in scope. */
  scopeUses = 0;
  readonly #metadata: Metadata;
  readonly #listing: Listing;
  readonly #out: TextSink;
  readonly #names: Names;
  readonly #writeClass: (type: Token) => void;
  /** By blob offset, the bits of what the blob has been proved to be. */
  readonly #proved: Uint8Array;

  /** `writeClass` writes the name of a TypeDef or a TypeRef. */
  constructor(metadata: Metadata, listing: Listing, names: Names, writeClass: (type: Token) => void) {
    this.#metadata = metadata;
    this.#listing = listing;
    this.#out = listing.out;
    this.#names = names;
    this.#writeClass = writeClass;
    this.#proved = new Uint8Array(metadata.blobs.size);
  }

  /** A cursor at the start of a row's signature. */
  open(row: Token, expected: Expected): Cursor {
    const metadata = this.#metadata;
    const column =
      expected === EXPECTED.type ? metadata.tables.TypeSpec.columns.Signature : signatureColumn(metadata, row);
    const blob = column.raw(row) as BlobOffset;
    if (!(this.#proved[blob] & expected.bit)) {
      expected.read(metadata, row);
      this.#proved[blob] |= expected.bit;
    }
    return metadata.blobs.cursor(blob);
  }

  /** Any row that stands for a type. A TypeSpec shares the generic parameters of the signature that it is in. */
  token(type: Token): void {
    if (tableOf(type) === TableNumber.TypeSpec) this.type(this.open(type, EXPECTED.type));
    else this.#writeClass(type);
  }

  type(input: Cursor): void {
    const code = input.u8();
    const primitive = PRIMITIVES[code];
    const suffix = SUFFIXES[code];
    if (primitive !== undefined) this.#listing.put(primitive);
    else if (code === CLASS || code === VALUETYPE) {
      this.#listing.put(code === CLASS ? CLASS_WORD : VALUETYPE_WORD);
      this.token(typeToken(input));
    } else if (code === VAR || code === MVAR) this.#genericParameter(code === MVAR, readCompressed(input));
    else if (code === GENERICINST) {
      this.type(input);
      this.typeArguments(input);
    } else if (suffix !== undefined) {
      this.type(input);
      this.#listing.put(suffix);
    } else this.#rareType(input, code);
  }

  #rareType(input: Cursor, code: number): void {
    const out = this.#out;
    if (code === ARRAY) {
      this.type(input);
      out.text(shapeText(readArrayShape(input)));
    } else if (code === FNPTR) {
      out.text('method ');
      this.callSite(input, ' *');
    } else {
      const modifier = typeToken(input);
      this.type(input);
      out.text(code === CMOD_REQD ? ' modreq(' : ' modopt(');
      this.token(modifier);
      out.text(')');
    }
  }

  /** A method's signature with no name, as after `calli`. */
  callSite(input: Cursor, between: string): void {
    const header = input.u8();
    genericCount(input, header);
    const count = readCompressed(input);
    this.convention(header);
    this.type(input);
    this.#out.text(between);
    this.parameters(input, count);
  }

  convention(header: number): void {
    if (header & SIGNATURE_HEADER.HASTHIS) this.#listing.put(INSTANCE);
    if (header & SIGNATURE_HEADER.EXPLICITTHIS) this.#out.text('explicit ');
    const kind = (header & SIGNATURE_HEADER.KIND_MASK) as keyof typeof CALLING_CONVENTIONS;
    if (kind !== 0) this.#out.text(CONVENTION_WORDS[CALLING_CONVENTIONS[kind]]);
  }

  parameters(input: Cursor, count: number): void {
    this.#list(input, count, 0x28, 0x29);
  }

  /** The count and the types of an instantiation. */
  typeArguments(input: Cursor): void {
    this.#list(input, readCompressed(input), 0x3c, 0x3e);
  }

  /** Writes the mark that starts the extra arguments of a vararg call, if it comes next. */
  sentinel(input: Cursor): void {
    if (input.bytes[input.position] !== ELEMENT_TYPE.SENTINEL) return;
    input.position++;
    this.#out.text('..., ');
  }

  #list(input: Cursor, count: number, opener: number, closer: number): void {
    this.#out.char(opener);
    for (let i = 0; i < count; i++) {
      if (i > 0) this.#listing.put(COMMA);
      this.sentinel(input);
      this.type(input);
    }
    this.#out.char(closer);
  }

  #genericParameter(isOfMethod: boolean, index: number): void {
    const names = isOfMethod ? this.methodNames : this.typeNames;
    if (isOfMethod) this.#out.char(0x21);
    this.#out.char(0x21);
    if (!this.byNumber) this.scopeUses++;
    if (this.byNumber || index >= names.length || names[index] === 0) this.#out.decimal(index);
    else this.#names.write(names[index], false);
  }
}

export function isFieldHeader(header: number): boolean {
  return (header & SIGNATURE_HEADER.KIND_MASK) === SIGNATURE_HEADER.FIELD;
}
