import { nearest } from '../binary/nearest.ts';
import { OPCODE_COLUMNS, opcodeRows } from '../reports/opcode-rows.ts';
import { InputError } from '../workspace/input-error.ts';

const LABEL_WIDTH = 9;

/** A paragraph for each platform that has the instruction. A prefix of CIL may be typed without its dot. */
export function opcodeParagraphs(typed: string): string[] {
  const name = typed.toLowerCase();
  return Object.entries(opcodeRows()).flatMap(([platform, rows]) => {
    const row = rows.find(({ Instruction }) => Instruction === name || Instruction === `${name}.`);
    if (row === undefined) return [];
    const details = OPCODE_COLUMNS.slice(1, -1).filter((column) => row[column] !== '');
    const lines = details.map((column) => `  ${column.padEnd(LABEL_WIDTH)}${row[column]}\n`);
    return `${row.Instruction} (${platform}): ${row.Meaning}\n${lines.join('')}`;
  });
}

/** For `bytelens help WORD`, where that is none of `commands`. */
export function opcodeHelp(word: string, commands: readonly string[]): string {
  const paragraphs = opcodeParagraphs(word);
  if (paragraphs.length > 0) return paragraphs.join('\n');
  const mnemonics = Object.values(opcodeRows()).flatMap((rows) => rows.map(({ Instruction }) => Instruction));
  throw new InputError(`${word} is neither a command nor an instruction.${nearest(word, [...commands, ...mnemonics])}`);
}
