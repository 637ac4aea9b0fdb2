import { nearest } from '../binary/nearest.ts';
import { OPCODE_COLUMNS, type OpcodeRow, opcodeRows } from '../reports/opcode-rows.ts';
import { InputError } from '../workspace/input-error.ts';

const LABEL_WIDTH = 9;
/** `javap` spells `wide` and the instruction after it as one. */
const WIDE_FORM = /^([ilfda](?:load|store)|iinc|ret)_w$/;

function paragraph(platform: string, row: OpcodeRow): string {
  const details = OPCODE_COLUMNS.slice(1, -1).filter((column) => row[column] !== '');
  const lines = details.map((column) => `  ${column.padEnd(LABEL_WIDTH)}${row[column]}\n`);
  return `${row.Instruction} (${platform}): ${row.Meaning}\n${lines.join('')}`;
}

/** A paragraph for each platform that has the instruction. A prefix of CIL may be typed without its dot. */
export function opcodeParagraphs(typed: string): string[] {
  const name = typed.toLowerCase();
  const widened = WIDE_FORM.exec(name)?.[1];
  const names = widened === undefined ? [name, `${name}.`] : [widened, 'wide'];
  return Object.entries(opcodeRows()).flatMap(([platform, rows]) =>
    rows
      .filter(({ Instruction }) => names.includes(Instruction) && (widened === undefined || platform === 'JVM'))
      .map((row) => paragraph(platform, row)),
  );
}

/** For `bytelens help WORD`, where that is none of `commands`. */
export function opcodeHelp(word: string, commands: readonly string[]): string {
  const paragraphs = opcodeParagraphs(word);
  if (paragraphs.length > 0) return paragraphs.join('\n');
  const mnemonics = Object.values(opcodeRows()).flatMap((rows) => rows.map(({ Instruction }) => Instruction));
  throw new InputError(`${word} is neither a command nor an instruction.${nearest(word, [...commands, ...mnemonics])}`);
}
