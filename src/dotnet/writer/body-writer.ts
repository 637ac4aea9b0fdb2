/** A method body's header, code and exception table. ECMA-335 II.25.4 */
import type { ByteWriter } from '../../binary/byte-writer.ts';
import { i32le } from '../../binary/cursor.ts';
import { checkFits } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import {
  CLAUSE_FLAGS,
  FAT_CLAUSE,
  FAT_SECTION_HEADER,
  SECTION_HEADER_SIZE,
  SECTION_KIND,
  SMALL_CLAUSE,
  SMALL_SECTION_HEADER,
} from '../cil/exception-clauses.ts';
import { InstructionCursor } from '../cil/instructions.ts';
import { FAT_HEADER, FatHeaderFlags, type MethodBody, TINY_FORMAT, TINY_MAX_STACK } from '../cil/method-body.ts';
import { takesToken } from '../cil/opcodes.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { Clause } from './code-encoder.ts';
import type { TokenMap } from './signature-writer.ts';

export interface Body {
  readonly code: Uint8Array;
  readonly clauses: readonly Clause[];
  readonly maxStack: number;
  readonly initLocals: boolean;
  /** A StandAloneSig row, or `NIL`. */
  readonly localSignature: Token;
  /** Keeps the larger header where the tiny one would do, and with it a `maxStack` below 8. */
  readonly isFat?: boolean;
}

const LONGEST_TINY_CODE = 63;

export function bodyFrom(body: MethodBody): Body {
  const { bytes, codeOffset, codeSize, maxStack, initLocals, localSignature, isFat } = body;
  const code = bytes.subarray(codeOffset, codeOffset + codeSize);
  return { code, clauses: body.exceptionClauses(), maxStack, initLocals, localSignature, isFat };
}

export function cursorOver(code: Uint8Array, method: Token = NIL): InstructionCursor {
  return new InstructionCursor({ method, bytes: code, codeOffset: 0, codeSize: code.length });
}

/** A copy with each token replaced, those of strings too. */
export function mapBody(body: Body, method: Token, map: TokenMap): Body {
  const code = new Uint8Array(body.code);
  for (const cursor = cursorOver(body.code, method); cursor.next(); ) {
    if (!takesToken(cursor.opcode)) continue;
    const at = cursor.operandPosition;
    for (let i = 0, token: number = map(i32le(code, at) as Token); i < 4; i++, token >>= 8) code[at + i] = token;
  }
  const clauses = body.clauses.map((clause) => ({ ...clause, catchType: map(clause.catchType) }));
  return { ...body, code, clauses, localSignature: map(body.localSignature) };
}

function isSmall({ tryStart, tryEnd, handlerStart, handlerEnd }: Clause): boolean {
  return Math.max(tryStart, handlerStart) <= 0xffff && Math.max(tryEnd - tryStart, handlerEnd - handlerStart) <= 0xff;
}

function writeClauses(out: ByteWriter, clauses: readonly Clause[]): void {
  const sizeWith = (clause: { size: number }): number => SECTION_HEADER_SIZE + clauses.length * clause.size;
  const form = sizeWith(SMALL_CLAUSE) <= 0xff && clauses.every(isSmall) ? SMALL_CLAUSE : FAT_CLAUSE;
  const size = sizeWith(form);
  checkFits(size, 0xff_ffff, 'bytes of exception clauses in a method');
  if (form === SMALL_CLAUSE) {
    writeLayout(out, SMALL_SECTION_HEADER, { Kind: SECTION_KIND.EHTable, DataSize: size, Reserved: 0 });
  } else {
    const Kind = SECTION_KIND.EHTable | SECTION_KIND.FatFormat;
    writeLayout(out, FAT_SECTION_HEADER, { Kind, DataSize: size & 0xffff, DataSizeHigh: size >> 16 });
  }
  for (const { kind, tryStart, tryEnd, handlerStart, handlerEnd, catchType, filterStart } of clauses) {
    writeLayout(out, form.layout, {
      Flags: CLAUSE_FLAGS[kind],
      TryOffset: tryStart,
      TryLength: tryEnd - tryStart,
      HandlerOffset: handlerStart,
      HandlerLength: handlerEnd - handlerStart,
      ClassTokenOrFilterOffset: kind === 'filter' ? filterStart : catchType >>> 0,
    });
  }
}

/** Returns where in `out` the body starts. */
export function writeBody(out: ByteWriter, body: Body): number {
  const { code, clauses, maxStack, initLocals, localSignature } = body;
  const needsFat = body.isFat || initLocals || localSignature !== NIL || clauses.length > 0;
  if (!needsFat && code.length <= LONGEST_TINY_CODE && maxStack <= TINY_MAX_STACK) {
    const start = out.length;
    out.u8((code.length << 2) | TINY_FORMAT).bytes(code);
    return start;
  }
  checkFits(maxStack, 0xffff, 'values on the stack');
  const start = out.align(4).length;
  const Flags =
    FatHeaderFlags.FatFormat[1] |
    FatHeaderFlags['Size=3'][1] |
    (initLocals ? FatHeaderFlags.InitLocals : 0) |
    (clauses.length > 0 ? FatHeaderFlags.MoreSects : 0);
  writeLayout(out, FAT_HEADER, { Flags, MaxStack: maxStack, CodeSize: code.length, LocalVarSigTok: localSignature });
  out.bytes(code);
  if (clauses.length > 0) writeClauses(out.align(4), clauses);
  return start;
}
