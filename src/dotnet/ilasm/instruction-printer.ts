import { FormatError } from '../../binary/errors.ts';
import { type Phrase, phrase, storePhrase, storeSpaces } from '../../binary/phrase.ts';
import { hex } from '../../binary/text.ts';
import { type InstructionCursor, labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import { OPCODE_SLOTS, OPCODES, type Opcode, opcodeNamed } from '../cil/opcodes.ts';
import type { UserStringOffset } from '../metadata/heaps.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { formatToken, rowOf, type Token, tableOf, USER_STRING } from '../metadata/token.ts';
import type { Context } from './context.ts';
import { hexPairs, STRIDE } from './listing.ts';
import { floatLiteral, printString } from './literals.ts';
import { EXPECTED } from './signature-printer.ts';

/** Writes the name of an argument or a local, and says whether it has one. */
export interface VariableNames {
  argument(index: number): boolean;
  local(index: number): boolean;
}

const { TypeDef, TypeRef, TypeSpec, Field, MethodDef, MemberRef, MethodSpec, StandAloneSig } = TableNumber;
const TYPE = 1;
const METHOD = 2;
const FIELD = 4;
const SIGNATURE = 8;
const ANY = TYPE | METHOD | FIELD;
const [TARGET, LOCAL, ARGUMENT, INTEGER, RARE] = [16, 17, 18, 19, 20];
/** The common kinds of operand. That of a token is its role. */
// biome-ignore format: pairs
const KINDS: Partial<Record<Opcode['operand'], number>> = {
  none: 0, type: TYPE, method: METHOD, field: FIELD, target8: TARGET, target32: TARGET, local8: LOCAL, local16: LOCAL,
  argument8: ARGUMENT, argument16: ARGUMENT, int8: INTEGER, int32: INTEGER,
};
/** By table number, what its rows can stand for. */
const ROLES = new Uint8Array(256);
for (const table of [TypeDef, TypeRef, TypeSpec]) ROLES[table] = TYPE;
for (const table of [MethodDef, MethodSpec, MemberRef]) ROLES[table] = METHOD;
for (const table of [Field, MemberRef]) ROLES[table] |= FIELD;
ROLES[StandAloneSig] = SIGNATURE;

const MNEMONIC_COLUMN = 'IL_0000:  '.length;
const MNEMONIC_WIDTH = 10;
/** Each slot's text after the label, once it has been needed. */
const HEADS = new Array<Phrase | undefined>(OPCODE_SLOTS).fill(undefined);
const KIND_OF_SLOT = new Uint8Array(OPCODE_SLOTS);
for (const { slot, operand } of OPCODES) KIND_OF_SLOT[slot] = KINDS[operand] ?? RARE;

function headOf({ slot, opcode: { mnemonic, operand } }: InstructionCursor): Phrase {
  HEADS[slot] = phrase(operand === 'none' ? `:  ${mnemonic}\n` : `:  ${mnemonic.padEnd(MNEMONIC_WIDTH)} `);
  return HEADS[slot];
}

const LOWER_PAIRS = hexPairs('0123456789abcdef');
/** `IL_`, little-endian. */
const LABEL_START = 0x5f4c49;
const LONGEST_HEAD = 24;
const LONGEST_LABEL = 12;
const NO_PREFIX = opcodeNamed('no.');
const QUIET_NAN_BIT = 0x40;

/** Writes instructions, one a line. */
export class InstructionPrinter {
  readonly #context: Context;
  readonly #variables: VariableNames;
  readonly #rowCounts: Int32Array;
  /** By IL offset, the number of the last body that has an instruction starting there. */
  #starts = new Int32Array(1 << 12);
  #bodyNumber = 0;
  /** The body, until something needs its starts. Many have no branch. */
  #unmarked: MethodBody | undefined;
  #codeOffset = 0;
  #codeSize = 0;
  /** Whether anything has named the end of the code, which then needs a label. */
  endIsNamed = false;

  constructor(context: Context, variables: VariableNames) {
    this.#context = context;
    this.#variables = variables;
    this.#rowCounts = Int32Array.from(ROLES, (role, table) => role && (context.metadata.table(table)?.count ?? 0));
  }

  begin(body: MethodBody): void {
    this.#bodyNumber++;
    this.#unmarked = body;
    this.#codeOffset = body.codeOffset;
    this.#codeSize = body.codeSize;
    this.endIsNamed = false;
  }

  /** Only the start of an instruction and the end of the code can have a label. */
  hasLabel(offset: number): boolean {
    if (this.#unmarked !== undefined) this.#markStarts(this.#unmarked);
    return offset >= 0 && offset <= this.#codeSize && this.#starts[offset] === this.#bodyNumber;
  }

  #markStarts(body: MethodBody): void {
    if (body.codeSize >= this.#starts.length) this.#starts = new Int32Array(2 * body.codeSize);
    const starts = this.#starts;
    const number = this.#bodyNumber;
    for (const cursor = body.cursor(); cursor.next(); ) starts[cursor.position - body.codeOffset] = number;
    starts[body.codeSize] = number;
    this.#unmarked = undefined;
  }

  label(offset: number): void {
    const { listing, out } = this.#context;
    if (offset === this.#codeSize) this.endIsNamed = true;
    out.length = writeLabel(listing.room(LONGEST_LABEL), out.length, offset);
  }

  /** Prints up to the IL offset `end`, or until the sink holds `mostText` bytes. */
  printRun(cursor: InstructionCursor, end: number, mostText: number): void {
    const { listing, out } = this.#context;
    const { indent } = listing;
    const codeOffset = this.#codeOffset;
    const lineSize = indent + LONGEST_LABEL + LONGEST_HEAD;
    // The sink's state is held in locals, and is handed back only around an operand.
    let view = listing.room(lineSize);
    let last = out.buffer.length - lineSize - STRIDE;
    let at = out.length;
    while (cursor.nextOffset < end && at < mostText && cursor.next()) {
      if (at > last) {
        out.length = at;
        view = listing.room(lineSize);
        last = out.buffer.length - lineSize - STRIDE;
      }
      at = writeLabel(view, storeSpaces(view, at, indent), cursor.position - codeOffset);
      const { slot } = cursor;
      at = storePhrase(view, at, HEADS[slot] ?? headOf(cursor));
      if (KIND_OF_SLOT[slot] === 0) continue;
      out.length = at;
      this.#operand(cursor, KIND_OF_SLOT[slot]);
      at = out.length;
      last = -1;
    }
    out.length = at;
  }

  /** Ends the line. */
  #operand(cursor: InstructionCursor, kind: number): void {
    const { out, references } = this.#context;
    if (kind <= FIELD) references.token(this.#token(cursor, kind));
    else if (kind === RARE) {
      this.#rareOperand(cursor);
      return;
    } else {
      const { integer } = cursor;
      if (kind === TARGET) this.#target(integer, cursor);
      else if (
        !(kind === LOCAL ? this.#variables.local(integer) : kind === ARGUMENT && this.#variables.argument(integer))
      )
        out.decimal(integer);
    }
    out.newline();
  }

  #rareOperand(cursor: InstructionCursor): void {
    const { out, references, signatures } = this.#context;
    switch (cursor.opcode.operand) {
      case 'string':
        this.#string(cursor);
        return;
      case 'token':
        references.anyToken(this.#token(cursor, ANY));
        break;
      case 'signature':
        signatures.callSite(signatures.open(this.#token(cursor, SIGNATURE), EXPECTED.method), '');
        break;
      case 'int64':
        out.text(String(cursor.int64));
        break;
      case 'uint8':
        if (cursor.opcode === NO_PREFIX) this.#asBytes(cursor, `${cursor.integer}`);
        else out.decimal(cursor.integer);
        break;
      case 'switch':
        this.#switch(cursor);
        break;
      default:
        this.#float(cursor);
    }
    out.newline();
  }

  #token(cursor: InstructionCursor, role: number): Token {
    const { token } = cursor;
    const table = tableOf(token);
    if ((ROLES[table] & role) !== 0 && rowOf(token) !== 0 && rowOf(token) <= this.#rowCounts[table]) return token;
    throw badToken(cursor, `a ${role === ANY ? 'type or member' : cursor.opcode.operand} that the module has`);
  }

  /** A place with no label is given as the instruction gives it: by its distance. */
  #target(offset: number, cursor: InstructionCursor): void {
    if (this.hasLabel(offset)) this.label(offset);
    else this.#context.out.decimal(offset - cursor.nextOffset);
  }

  #switch(cursor: InstructionCursor): void {
    const { listing, out } = this.#context;
    out.text('(');
    for (let i = 0; i < cursor.targetCount; i++) {
      out.text(i === 0 ? '\n' : ',\n');
      listing.start(MNEMONIC_COLUMN + MNEMONIC_WIDTH + 2);
      this.#target(cursor.target(i), cursor);
    }
    out.text(')');
  }

  #string(cursor: InstructionCursor): void {
    const { metadata, listing } = this.#context;
    const offset = rowOf(cursor.token) as UserStringOffset;
    if (tableOf(cursor.token) !== USER_STRING || !metadata.userStrings.has(offset)) {
      throw badToken(cursor, `${hex(USER_STRING)} and ${metadata.userStrings.bounds}`);
    }
    const { bytes, position, remaining } = metadata.userStrings.cursor(offset);
    printString(listing, bytes.subarray(position, position + (remaining & ~1)));
  }

  #float(cursor: InstructionCursor): void {
    const { module, listing, out } = this.#context;
    const { float, operandPosition } = cursor;
    const size = cursor.opcode.size - 1;
    if (Number.isFinite(float)) out.text(floatLiteral(float, size));
    else if (size === 4 && Number.isNaN(float) && (module.bytes[operandPosition + 2] & QUIET_NAN_BIT) === 0) {
      this.#asBytes(cursor, 'signalling NaN');
    } else {
      out.text('(');
      listing.hex(module.bytes, operandPosition, operandPosition + size).text(`) // ${float}`);
    }
  }

  /** For what the assembler would get wrong: it does not know `no.`, and it quietens a signalling float32 NaN. */
  #asBytes(cursor: InstructionCursor, operand: string): void {
    const { module, out } = this.#context;
    const { mnemonic, size, slot } = cursor.opcode;
    out.length -= (HEADS[slot] ?? headOf(cursor)).length;
    out.text(': ');
    for (const byte of module.bytes.subarray(cursor.position, cursor.position + size)) {
      out.text(` .emitbyte ${hex(byte, 2)}`);
    }
    out.text(` // ${mnemonic} ${operand}`);
  }
}

/** Writes what `labelOf` gives, and returns where it ends. */
function writeLabel(view: DataView, at: number, offset: number): number {
  if (offset > 0xffff) {
    const label = labelOf(offset);
    for (let i = 0; i < label.length; i++) view.setUint8(at + i, label.charCodeAt(i));
    return at + label.length;
  }
  view.setUint32(at, LABEL_START, true);
  view.setUint32(at + 3, LOWER_PAIRS[offset >> 8] | (LOWER_PAIRS[offset & 0xff] << 16), true);
  return at + 7;
}

function badToken(cursor: InstructionCursor, expected: string): FormatError {
  const found = formatToken(cursor.token);
  return new FormatError({ offset: cursor.operandPosition, structure: cursor.path, expected, found });
}
