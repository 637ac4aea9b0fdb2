/** Method bodies, ECMA-335 II.25.4. */
import { i32le, u16le } from '../../binary/cursor.ts';
import { cutOff, FormatError } from '../../binary/errors.ts';
import type { FlagTable } from '../../binary/flags.ts';
import { struct, uint8, uint16le, uint32le } from '../../binary/layout.ts';
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { hex } from '../../binary/text.ts';
import { MethodImplAttributes } from '../metadata/flags.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { formatToken, makeToken, NIL, rowOf, type Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import type { Section } from '../pe/image.ts';
import { type DataSection, type ExceptionClause, readClauses, readSections } from './exception-clauses.ts';
import { bodyPath, type Code, type Instruction, InstructionCursor, instructionsOf } from './instructions.ts';

const FORMAT_MASK = 0x03;
export const TINY_FORMAT = 0x02;
const FAT_FORMAT = 0x03;
export const TINY_MAX_STACK = 8;
const FAT_HEADER_SIZE = 12;
const MAX_STACK_OFFSET = 2;
const CODE_SIZE_OFFSET = 4;
const LOCALS_OFFSET = 8;
const CODE_TYPE_MASK = MethodImplAttributes.IL[0];
const FIRST_METHOD = makeToken(TableNumber.MethodDef, 1);
const NONE: readonly never[] = [];

export const FatHeaderFlags = {
  FatFormat: [FORMAT_MASK, FAT_FORMAT],
  MoreSects: 0x08,
  InitLocals: 0x10,
  'Size=3': [0xf000, 0x3000],
} as const satisfies FlagTable;

export const TINY_HEADER = struct({
  FlagsAndCodeSize: uint8('The low two bits, 2, mark a tiny header; the other six are the size of the code.'),
});

export const FAT_HEADER = struct({
  Flags: uint16le({ meaning: "Flags, and in the top four bits this header's size in words.", flags: FatHeaderFlags }),
  MaxStack: uint16le('The most values that the evaluation stack ever holds.'),
  CodeSize: uint32le('How many bytes of instructions follow.'),
  LocalVarSigTok: uint32le({ meaning: 'The types of the locals, or 0.', refers: 'token' }),
});

/** The place of a method's code, which is all that is read at first. The rest is decoded each time it is asked for. */
export class MethodBody implements Code {
  declare method: Token;
  declare readonly bytes: Uint8Array;
  /** The file offset of the header. */
  declare offset: number;
  declare codeOffset: number;
  declare codeSize: number;
  declare readonly module: DotnetModule;

  /** An empty body. `methodBody` gives a method's. */
  constructor(module: DotnetModule) {
    this.method = NIL;
    this.bytes = module.bytes;
    this.offset = 0;
    this.codeOffset = 0;
    this.codeSize = 0;
    this.module = module;
  }

  /**
   * Becomes the body of `method`, or returns false if that has no CIL. It spells out its reads and makes no object,
   * because a walk over a whole module is half done before the engine would have inlined the usual helpers.
   */
  moveTo(method: Token): boolean {
    const { bytes, module } = this;
    const table = module.tables.MethodDef;
    const index = method - FIRST_METHOD;
    // RVA and ImplFlags open every row, whatever the widths of the indexes after them.
    const row = table.offset + table.rowSize * (index >= 0 && index < table.count ? index : table.indexOf(method));
    const rva = (bytes[row] | (bytes[row + 1] << 8) | (bytes[row + 2] << 16) | (bytes[row + 3] << 24)) >>> 0;
    if (rva === 0 || (bytes[row + 4] & CODE_TYPE_MASK) !== 0) return false;

    const section = module.image.sectionOf(rva) ?? outsideSections(module, method, rva);
    const offset = section.offset + rva - section.rva;
    const end = Math.min(section.offset + section.size, bytes.length);
    if (offset >= end) throw cutOff(offset, 1, end, `${bodyPath(method)}.header`);
    const first = bytes[offset];
    let codeOffset = offset + 1;
    let codeSize = first >> 2;
    if ((first & FORMAT_MASK) !== TINY_FORMAT) {
      codeOffset = offset + 4 * (bytes[offset + 1] >> 4);
      codeSize = i32le(bytes, offset + CODE_SIZE_OFFSET) >>> 0;
      const isSound =
        (first & FORMAT_MASK) === FAT_FORMAT && codeOffset >= offset + FAT_HEADER_SIZE && codeOffset <= end;
      if (!isSound) throw badHeader(bytes, method, offset, end);
      if (codeSize > LIMITS.cilBodySize.most) {
        checkLimit('cilBodySize', codeSize, offset + CODE_SIZE_OFFSET, `${bodyPath(method)}.header.CodeSize`);
      }
    }
    if (codeOffset + codeSize > end) throw cutOff(codeOffset, codeSize, end, `${bodyPath(method)}.code`);
    this.method = method;
    this.offset = offset;
    this.codeOffset = codeOffset;
    this.codeSize = codeSize;
    return true;
  }

  get rva(): number {
    return this.module.tables.MethodDef.RVA(this.method);
  }

  get isFat(): boolean {
    return (this.bytes[this.offset] & FORMAT_MASK) === FAT_FORMAT;
  }

  get maxStack(): number {
    return this.isFat ? u16le(this.bytes, this.offset + MAX_STACK_OFFSET) : TINY_MAX_STACK;
  }

  /** Whether locals and `localloc` memory start as zeros. */
  get initLocals(): boolean {
    return this.isFat && (this.bytes[this.offset] & FatHeaderFlags.InitLocals) !== 0;
  }

  /** A StandAloneSig row, or `NIL`. */
  get localSignature(): Token {
    const token = (this.isFat ? i32le(this.bytes, this.offset + LOCALS_OFFSET) : NIL) as Token;
    const { StandAloneSig } = this.module.tables;
    if (rowOf(token) === 0) return NIL;
    if (StandAloneSig.has(token)) return token;
    throw new FormatError({
      offset: this.offset + LOCALS_OFFSET,
      structure: `${bodyPath(this.method)}.header.LocalVarSigTok`,
      expected: StandAloneSig.bounds,
      found: `token ${formatToken(token)}`,
    });
  }

  /** The file offset after its code and any sections. */
  get end(): number {
    const last = this.sections().at(-1);
    return last === undefined ? this.codeOffset + this.codeSize : last.offset + last.size;
  }

  /** The sections after the code. */
  sections(): readonly DataSection[] {
    if (!this.isFat || (this.bytes[this.offset] & FatHeaderFlags.MoreSects) === 0) return NONE;
    const { rva } = this;
    const { end } = this.module.image.cursorAt(rva, bodyPath(this.method));
    return readSections(this, rva + this.codeOffset - this.offset, end);
  }

  /** In file order, in which an inner block comes before the one around it. */
  exceptionClauses(): readonly ExceptionClause[] {
    const sections = this.sections();
    return sections.length === 0 ? NONE : readClauses(this, sections);
  }

  cursor(): InstructionCursor {
    return new InstructionCursor(this);
  }

  instructions(): Generator<Instruction> {
    return instructionsOf(this);
  }
}

/** Undefined for a method with no CIL: an abstract, imported, native or runtime one. */
export function methodBody(module: DotnetModule, method: Token): MethodBody | undefined {
  const body = new MethodBody(module);
  return body.moveTo(method) ? body : undefined;
}

function outsideSections(module: DotnetModule, method: Token, rva: number): Section {
  throw module.tables.MethodDef.columns.RVA.fault(method, 'an address inside a section', hex(rva));
}

function badHeader(bytes: Uint8Array, method: Token, offset: number, end: number): FormatError {
  const structure = `${bodyPath(method)}.header`;
  if ((bytes[offset] & FORMAT_MASK) !== FAT_FORMAT) {
    return new FormatError({ offset, structure, expected: 'a tiny or fat header', found: hex(bytes[offset], 2) });
  }
  const size = 4 * (u16le(bytes, offset) >> 12);
  const needed = Math.max(size, FAT_HEADER_SIZE);
  if (offset + needed > end) return cutOff(offset, needed, end, structure);
  return new FormatError({ offset, structure, expected: `a size of at least ${FAT_HEADER_SIZE}`, found: `${size}` });
}
