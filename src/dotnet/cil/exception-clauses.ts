/** The sections after a method's code, ECMA-335 II.25.4.5 and II.25.4.6. */
import { Cursor } from '../../binary/cursor.ts';
import { cutOff, FormatError } from '../../binary/errors.ts';
import { type Layout, readNamed, struct, uint8, uint16le, uint32le } from '../../binary/layout.ts';
import { checkLimit } from '../../binary/limits.ts';
import { hex } from '../../binary/text.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { bodyPath, type Code } from './instructions.ts';

export const SECTION_KIND = { EHTable: 0x01, OptILTable: 0x02, FatFormat: 0x40, MoreSects: 0x80 } as const;
export const CLAUSE_FLAGS = { catch: 0, filter: 1, finally: 2, fault: 4 } as const;

const Kind = uint8({ meaning: 'What the section holds, and whether another follows.', flags: SECTION_KIND });

export const SMALL_SECTION_HEADER = struct({
  Kind,
  DataSize: uint8('The size of the section, this header included.'),
  Reserved: uint16le('Padding.'),
});

export const FAT_SECTION_HEADER = struct({
  Kind,
  DataSize: uint16le('The size of the section, this header included: the low 16 bits.'),
  DataSizeHigh: uint8('The high 8 bits of the size.'),
});

export const SECTION_HEADER_SIZE = 4;

interface ClauseFields {
  readonly Flags: number;
  readonly TryOffset: number;
  readonly TryLength: number;
  readonly HandlerOffset: number;
  readonly HandlerLength: number;
  readonly ClassTokenOrFilterOffset: number;
}

function clauseLayout(wide: typeof uint32le, narrow: typeof uint32le): Layout<ClauseFields> {
  return struct({
    Flags: wide('The kind of handler: 0 catch, 1 filter, 2 finally, 4 fault.'),
    TryOffset: wide('Where the protected code starts.'),
    TryLength: narrow('How many bytes of code are protected.'),
    HandlerOffset: wide('Where the handler starts.'),
    HandlerLength: narrow('How many bytes the handler has.'),
    ClassTokenOrFilterOffset: uint32le('The type that a catch takes, or where a filter starts.'),
  });
}

export const SMALL_CLAUSE = { layout: clauseLayout(uint16le, uint8), size: 12 } as const;
export const FAT_CLAUSE = { layout: clauseLayout(uint32le, uint32le), size: 24 } as const;

export interface DataSection {
  /** The file offset of the header. The clauses follow it. */
  readonly offset: number;
  readonly size: number;
  readonly isFat: boolean;
  /** Zero in a section that is no exception table. */
  readonly clauseCount: number;
}

/** Offsets are IL offsets, and an end is exclusive. They are as the file gives them: they may lie outside the code. */
export interface ExceptionClause {
  readonly kind: keyof typeof CLAUSE_FLAGS;
  readonly tryStart: number;
  readonly tryEnd: number;
  readonly handlerStart: number;
  readonly handlerEnd: number;
  /** `NIL` unless this is a catch. */
  readonly catchType: Token;
  /** The same as `handlerStart` unless this is a filter. */
  readonly filterStart: number;
  readonly fileOffset: number;
}

/** Sections are aligned by address, so `rva` is the address of the code. `end` is where the image's section ends. */
export function readSections(code: Code, rva: number, end: number): DataSection[] {
  const sections: DataSection[] = [];
  const input = new Cursor(code.bytes, code.codeOffset + code.codeSize, end);
  for (let more = true; more; ) {
    const path = `${bodyPath(code.method)}.sections[${sections.length}]`;
    input.position += -(rva + input.position - code.codeOffset) & 3;
    const offset = input.position;
    const isFat = (code.bytes[offset] & SECTION_KIND.FatFormat) !== 0;
    const header = isFat ? readNamed(FAT_SECTION_HEADER, input, path) : readNamed(SMALL_SECTION_HEADER, input, path);
    const dataSize = header.DataSize + ('DataSizeHigh' in header ? header.DataSizeHigh << 16 : 0);
    const clauseSize = (isFat ? FAT_CLAUSE : SMALL_CLAUSE).size;
    // Some compilers leave the header out of the size. Dividing it whole, as the runtime does, suits both.
    const clauseCount = header.Kind & SECTION_KIND.EHTable ? Math.floor(dataSize / clauseSize) : 0;
    const size = Math.max(dataSize, SECTION_HEADER_SIZE + clauseCount * clauseSize);
    if (size > input.end - offset) throw cutOff(offset, size, input.end, path);
    input.position = offset + size;
    checkLimit('cilBodySize', input.position - code.codeOffset, offset, path);
    sections.push({ offset, size, isFat, clauseCount });
    more = (header.Kind & SECTION_KIND.MoreSects) !== 0;
  }
  return sections;
}

const CLAUSE_KINDS = ['catch', 'filter', 'finally', undefined, 'fault'] as const;

export function readClauses(code: Code, sections: readonly DataSection[]): ExceptionClause[] {
  const clauses: ExceptionClause[] = [];
  sections.forEach((section, sectionIndex) => {
    const input = new Cursor(code.bytes, section.offset + SECTION_HEADER_SIZE);
    const { layout } = section.isFat ? FAT_CLAUSE : SMALL_CLAUSE;
    for (let i = 0; i < section.clauseCount; i++) {
      const fileOffset = input.position;
      const fields = layout.read(input);
      const kind = CLAUSE_KINDS[fields.Flags & 7];
      if (kind === undefined) {
        throw new FormatError({
          offset: fileOffset,
          structure: `${bodyPath(code.method)}.sections[${sectionIndex}].clauses[${i}].Flags`,
          expected: 'a catch, filter, finally or fault clause',
          found: hex(fields.Flags),
        });
      }
      clauses.push({
        kind,
        tryStart: fields.TryOffset,
        tryEnd: fields.TryOffset + fields.TryLength,
        handlerStart: fields.HandlerOffset,
        handlerEnd: fields.HandlerOffset + fields.HandlerLength,
        catchType: kind === 'catch' ? (fields.ClassTokenOrFilterOffset as Token) : NIL,
        filterStart: kind === 'filter' ? fields.ClassTokenOrFilterOffset : fields.HandlerOffset,
        fileOffset,
      });
    }
  });
  return clauses;
}

/** The offsets at which its parts start and end. */
export function edgesOf({ tryStart, tryEnd, filterStart, handlerStart, handlerEnd }: ExceptionClause): number[] {
  return [tryStart, tryEnd, filterStart, handlerStart, handlerEnd];
}
