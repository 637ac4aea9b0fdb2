/** The opcode reference of the docs, made from the tables that the readers use. */
import { OPCODE_COLUMNS, type OpcodeRow, opcodeRows } from '../src/reports/opcode-rows.ts';

export const OPCODE_PAGE = new URL('../docs/opcodes.md', import.meta.url);

function cellsOf(row: OpcodeRow): string[] {
  const marked = { ...row, Instruction: `\`${row.Instruction}\``, Meaning: row.Meaning.replace(/[|*]/g, '\\$&') };
  return OPCODE_COLUMNS.map((column) => marked[column]);
}

function table(rows: readonly OpcodeRow[]): string {
  const lines = [OPCODE_COLUMNS, OPCODE_COLUMNS.map(() => '---'), ...rows.map(cellsOf)];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function opcodePage(): string {
  const { CIL, JVM } = opcodeRows();
  return `# Opcodes

Every instruction of [CIL](#cil) and of [the JVM](#jvm), in the order of their opcodes, which are in hexadecimal. "Stack" has
what is popped and, after the arrow, what is pushed, each with the top last. \`…\` stands for as many values as the operand or
a signature calls for. \`bytelens help unbox.any\` prints one of them.

\`npm run opcodes\` writes this page from the tables that are \`OPCODES\` in \`bytelens/dotnet\` and \`bytelens/jvm\`.

## CIL

From ECMA-335, Partition III. A type, method, field, signature or string is a four-byte token, and a target counts from the
start of the next instruction. A name that ends in a dot is a prefix.

To watch an instruction work, put it in a text file and [trace](engine.md#trace) that, or type it into
[the explorer](explorer.md):

\`\`\`sh
bytelens trace examples/lessons/Casts.il
\`\`\`

${table(CIL)}

## JVM

From chapter 6 of the Java Virtual Machine Specification. A target counts from the instruction's own opcode. A \`boolean\`,
\`byte\`, \`char\` or \`short\` is an int on the stack. A single letter is one slot of any type: a long or a double takes two.
The operands of a switch start at a multiple of four bytes.

${table(JVM)}
`;
}
