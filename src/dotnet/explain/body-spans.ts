import { previewBytes, reworded, type Span } from '../../binary/spans.ts';
import { hex } from '../../binary/text.ts';
import {
  FAT_CLAUSE,
  FAT_SECTION_HEADER,
  SECTION_HEADER_SIZE,
  SMALL_CLAUSE,
  SMALL_SECTION_HEADER,
} from '../cil/exception-clauses.ts';
import { bodyPath, type InstructionCursor, labelOf } from '../cil/instructions.ts';
import { FAT_HEADER, type MethodBody, TINY_HEADER } from '../cil/method-body.ts';
import type { UserStringOffset } from '../metadata/heaps.ts';
import { formatToken, rowOf, tableOf, USER_STRING } from '../metadata/token.ts';
import { decodeUtf16 } from '../pe/windows-types.ts';
import type { Explainer } from './explainer.ts';
import { LONGEST_VALUE, quote } from './value-text.ts';

const SHOWN_TARGETS = 16;

function target(offset: number): string {
  return offset < 0 ? `-${hex(-offset)}` : labelOf(offset);
}

function operandText(explainer: Explainer, body: MethodBody, cursor: InstructionCursor, path: string): string {
  switch (cursor.opcode.operand) {
    case 'int64':
      return `${cursor.int64}`;
    case 'float32':
    case 'float64':
      return Object.is(cursor.float, -0) ? '-0' : `${cursor.float}`;
    case 'target8':
    case 'target32':
      return target(cursor.integer);
    case 'switch': {
      const shown = Array.from({ length: Math.min(cursor.targetCount, SHOWN_TARGETS) }, (_, i) => cursor.target(i));
      return `(${shown.map(target).join(', ')}${cursor.targetCount > shown.length ? ', …' : ''})`;
    }
    case 'string': {
      const { token } = cursor;
      if (tableOf(token) !== USER_STRING) return formatToken(token);
      const bytes = explainer.attempt(() => body.module.metadata.userStrings.bytes(rowOf(token) as UserStringOffset));
      return bytes === undefined ? formatToken(token) : quote(decodeUtf16(bytes.subarray(0, 2 * LONGEST_VALUE)));
    }
    case 'type':
    case 'method':
    case 'field':
    case 'token':
    case 'signature':
      return explainer.token(cursor.token, cursor.operandPosition, path);
    default:
      return `${cursor.integer}`;
  }
}

function* headerSpans(explainer: Explainer, body: MethodBody, path: string, from: number): Generator<Span> {
  const starts =
    from >= body.codeOffset ? '' : ` It starts the body of ${explainer.token(body.method, body.offset, path)}.`;
  for (const span of explainer.fields(body.isFat ? FAT_HEADER : TINY_HEADER, body.offset, body.codeOffset, path)) {
    const value = body.isFat ? span.value : `${hex(body.bytes[body.offset], 2)} tiny, code size ${body.codeSize}`;
    yield span.offset === body.offset ? reworded(span, value, span.meaning + starts) : span;
  }
}

function passed(offset: number, size: number): Span {
  return { offset, size, path: '', value: '', meaning: '' };
}

/**
 * The header, each instruction and each exception clause. Stops at a fault by throwing it.
 * The spans before `from` only mark their place, and name nothing.
 */
export function* bodySpans(explainer: Explainer, body: MethodBody, from: number): Generator<Span> {
  const path = bodyPath(body.method);
  yield* headerSpans(explainer, body, `${path}.header`, from);
  for (const cursor = body.cursor(); cursor.next(); ) {
    const size = cursor.nextOffset - cursor.offset;
    if (cursor.position + size <= from) {
      yield passed(cursor.position, size);
      continue;
    }
    const { mnemonic, operand, meaning } = cursor.opcode;
    const here = `${path}.${labelOf(cursor.offset)}`;
    const value = operand === 'none' ? mnemonic : `${mnemonic} ${operandText(explainer, body, cursor, here)}`;
    yield { offset: cursor.position, size, path: here, value, meaning };
  }
  for (const [index, { offset, size, isFat, clauseCount }] of body.sections().entries()) {
    const section = `${path}.sections[${index}]`;
    const clause = isFat ? FAT_CLAUSE : SMALL_CLAUSE;
    const end = offset + size;
    yield* explainer.fields(isFat ? FAT_SECTION_HEADER : SMALL_SECTION_HEADER, offset, end, section);
    let at = offset + SECTION_HEADER_SIZE;
    for (let i = 0; i < clauseCount; i++, at += clause.size) {
      yield* explainer.fields(clause.layout, at, end, `${section}.clauses[${i}]`);
    }
    const value = previewBytes(body.bytes.subarray(at, end));
    yield { offset: at, size: end - at, path: `${section}.data`, value, meaning: 'Data that runtimes ignore.' };
  }
}
