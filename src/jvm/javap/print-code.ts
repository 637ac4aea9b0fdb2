import type { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import { FORM_COUNT, mnemonicOf } from '../bytecode/opcodes.ts';
import type { Code } from '../classfile/code.ts';
import { annotateCode } from './annotate-code.ts';
import { INDEX, type Stamp, stamp } from './line-writer.ts';
import type { Printer } from './printer.ts';

const COUNT = stamp(',  ');
const MNEMONIC_WIDTH = 13;
/** The cases of a switch are indented past the offset column. */
const CASE_DEPTH = 3;

/** By form: what stands between the offset and the operands. */
const MNEMONIC_COLUMNS = new Array<Stamp | undefined>(FORM_COUNT);

function mnemonicColumn(cursor: InstructionCursor): Stamp {
  const mnemonic = mnemonicOf(cursor.form);
  MNEMONIC_COLUMNS[cursor.form] = stamp(cursor.size === 1 ? `: ${mnemonic}` : `: ${mnemonic.padEnd(MNEMONIC_WIDTH)} `);
  return MNEMONIC_COLUMNS[cursor.form] as Stamp;
}

function printSwitch(printer: Printer, cursor: InstructionCursor): void {
  const count = cursor.caseCount;
  const isTable = cursor.info.operand === 'tableSwitch';
  printer.line(`{ // ${isTable ? `${cursor.caseValue(0)} to ${cursor.caseValue(count - 1)}` : count}`);
  printer.depth += CASE_DEPTH;
  for (let position = 0; position < count; position++) {
    printer.open().number(cursor.caseValue(position), 12).print(': ').number(cursor.caseTarget(position));
    printer.end();
  }
  printer.line(`     default: ${cursor.target}`);
  printer.print('}');
  printer.depth -= CASE_DEPTH;
}

function printOperands(printer: Printer, cursor: InstructionCursor): void {
  const { operand, refers } = cursor.info;
  if (refers !== 0) {
    const index = cursor.poolIndex;
    printer.put(INDEX).number(index);
    if (cursor.size > 3) printer.put(COUNT).number(cursor.value);
    printer.comment().described(index);
  } else if (operand === 'local') printer.number(cursor.local);
  else if (operand === 'branch' || operand === 'longBranch') printer.number(cursor.target);
  else if (operand === 'byte' || operand === 'short') printer.number(cursor.value);
  else if (operand === 'increment') printer.number(cursor.local).print(', ').number(cursor.value);
  else if (operand === 'arrayType') printer.print(` ${cursor.arrayType}`);
  else printSwitch(printer, cursor);
}

function printExceptionTable(printer: Printer, code: Code): void {
  const handlers = code.exceptionTable;
  if (handlers.length === 0) return;
  printer.heading('Exception table:');
  printer.line(' from    to  target type');
  for (const handler of handlers) {
    printer.open().number(handler.start_pc, 6).number(handler.end_pc, 6).number(handler.handler_pc, 6);
    if (handler.catch_type === 0) printer.line('   any');
    else printer.print('   Class ').value(handler.catch_type).end();
  }
  printer.close();
}

/** The instructions and the exception table. */
export function printCode(printer: Printer, code: Code): void {
  const start = printer.out.length;
  for (const cursor = code.cursor(); cursor.next(); ) {
    printer
      .open()
      .number(cursor.offset, 4)
      .put(MNEMONIC_COLUMNS[cursor.form] ?? mnemonicColumn(cursor));
    if (cursor.size > 1) printOperands(printer, cursor);
    printer.end();
  }
  printer.checkSize();
  if (printer.annotator !== undefined) annotateCode(printer, start, printer.annotator);
  printExceptionTable(printer, code);
}
