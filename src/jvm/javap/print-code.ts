import { type Phrase, phrase, storePhrase, storeSpaces } from '../../binary/phrase.ts';
import type { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import { FORM_COUNT, mnemonicOf } from '../bytecode/opcodes.ts';
import type { Code } from '../classfile/code.ts';
import { annotateCode } from './annotate-code.ts';
import { LINE_FEED, storeComment, storeLineEnd } from './line-writer.ts';
import type { Printer } from './printer.ts';
import { storeNumber } from './stores.ts';

const COUNT = phrase(',  ');
const COMMA = phrase(', ');
const COLON = phrase(': ');
const HANDLERS = phrase('Exception table:');
const HANDLER_COLUMNS = phrase(' from    to  target type');
const ANY = phrase('   any');
const CLASS = phrase('   Class ');
const OFFSET_WIDTH = 4;
const MNEMONIC_WIDTH = 13;
/** The cases of a switch are indented past the offset column. */
const CASE_DEPTH = 3;

/** By form: what follows the offset, up to the first operand or through the end of the line. */
const MNEMONIC_COLUMNS = new Array<Phrase | undefined>(FORM_COUNT).fill(undefined);

function mnemonicColumn({ form, size, info }: InstructionCursor): Phrase {
  const mnemonic = mnemonicOf(form);
  const text = size === 1 ? `${mnemonic}\n` : `${mnemonic.padEnd(MNEMONIC_WIDTH)} ${info.refers === 0 ? '' : '#'}`;
  MNEMONIC_COLUMNS[form] = phrase(`: ${text}`);
  return MNEMONIC_COLUMNS[form];
}

function printSwitch(printer: Printer, cursor: InstructionCursor): void {
  const count = cursor.caseCount;
  const isTable = cursor.info.operand === 'tableSwitch';
  printer.line(`{ // ${isTable ? `${cursor.caseValue(0)} to ${cursor.caseValue(count - 1)}` : count}`);
  printer.depth += CASE_DEPTH;
  for (let position = 0; position < count; position++) {
    printer.open().number(cursor.caseValue(position), 12).put(COLON).number(cursor.caseTarget(position));
    printer.end();
  }
  printer.line(`     default: ${cursor.target}`);
  printer.print('}');
  printer.depth -= CASE_DEPTH;
}

function printRareOperands(printer: Printer, cursor: InstructionCursor): void {
  const { operand } = cursor.info;
  if (operand === 'increment') printer.number(cursor.local).put(COMMA).number(cursor.value);
  else if (operand === 'arrayType') printer.print(` ${cursor.arrayType}`);
  else printSwitch(printer, cursor);
  printer.end();
}

/** Through the end of the line. */
function storeOperands(printer: Printer, lineStart: number, at: number, cursor: InstructionCursor): number {
  const { view } = printer;
  const { operand, refers } = cursor.info;
  if (refers !== 0) {
    const index = cursor.poolIndex;
    let end = storeNumber(view, at, index, 0);
    if (cursor.size > 3) end = storeNumber(view, storePhrase(view, end, COUNT), cursor.value, 0);
    end = printer.constants.described(storeComment(view, end, lineStart + printer.indent), index);
    return storeLineEnd(printer.view, end, lineStart);
  }
  let value: number;
  if (operand === 'local') value = cursor.local;
  else if (operand === 'branch' || operand === 'longBranch') value = cursor.target;
  else if (operand === 'byte' || operand === 'short') value = cursor.value;
  else {
    printer.continueLine(lineStart, at);
    printRareOperands(printer, cursor);
    return printer.at;
  }
  const end = storeNumber(view, at, value, 0);
  view.setUint8(end, LINE_FEED);
  return end + 1;
}

function printExceptionTable(printer: Printer, code: Code): void {
  const handlers = code.exceptionTable;
  if (handlers.length === 0) return;
  printer.open().put(HANDLERS).nest();
  printer.open().put(HANDLER_COLUMNS).end();
  for (const handler of handlers) {
    printer.open().number(handler.start_pc, 6).number(handler.end_pc, 6).number(handler.handler_pc, 6);
    if (handler.catch_type === 0) printer.put(ANY).end();
    else printer.put(CLASS).value(handler.catch_type).end();
  }
  printer.close();
}

/** The instructions and the exception table. */
export function printCode(printer: Printer, code: Code): void {
  const { at: start, indent } = printer;
  let at = start;
  for (const cursor = code.cursor(); cursor.next(); ) {
    const lineStart = at;
    const view = printer.room(at, indent);
    at = storeNumber(view, storeSpaces(view, at, indent), cursor.offset, OFFSET_WIDTH);
    at = storePhrase(view, at, MNEMONIC_COLUMNS[cursor.form] ?? mnemonicColumn(cursor));
    if (cursor.size > 1) at = storeOperands(printer, lineStart, at, cursor);
  }
  printer.endLinesAt(at);
  if (printer.annotator !== undefined) annotateCode(printer, start, code, printer.annotator);
  printExceptionTable(printer, code);
}
