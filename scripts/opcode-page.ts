/** The opcode reference of the docs, made from the tables that the readers use. */
import { OPCODES as CIL, type OperandKind as CilOperand } from '../src/dotnet/cil/opcodes.ts';
import { OPCODES as JVM, type OperandKind as JvmOperand } from '../src/jvm/bytecode/opcodes.ts';

export const OPCODE_PAGE = new URL('../docs/opcodes.md', import.meta.url);

// biome-ignore format: grouped by kind
const CIL_OPERANDS: Readonly<Record<CilOperand, string>> = {
  none: '',
  int8: 'int8', uint8: 'uint8', int32: 'int32', int64: 'int64', float32: 'float32', float64: 'float64',
  argument8: 'argument', argument16: 'argument', local8: 'local', local16: 'local',
  target8: 'target', target32: 'target', switch: 'count, targets',
  type: 'type', method: 'method', field: 'field', token: 'type, method or field', signature: 'signature', string: 'string',
};

// biome-ignore format: grouped by kind
const JVM_OPERANDS: Readonly<Record<JvmOperand, string>> = {
  none: '',
  byte: 'byte', short: 'short', local: 'local', increment: 'local, amount', arrayType: 'element type',
  shortIndex: 'pool index', index: 'pool index', dimensions: 'pool index, dimensions',
  interfaceCall: 'pool index, count, 0', dynamicCall: 'pool index, 0, 0',
  branch: 'target', longBranch: 'target',
  tableSwitch: 'default, low, high, targets', lookupSwitch: 'default, count, pairs', wide: 'instruction',
};

// biome-ignore format: one line
const JVM_VALUES: Readonly<Record<string, string>> = {
  I: 'int', J: 'long', F: 'float', D: 'double', A: 'reference', R: 'address', '*': '…',
};

function row(
  mnemonic: string,
  code: number,
  operand: string,
  size: number,
  stack: string[][],
  meaning: string,
): string {
  const bytes = code
    .toString(16)
    .padStart(2, '0')
    .replace(/\B(?=..$)/, ' ');
  const effect = stack.some((side) => side.length > 0) ? stack.map((side) => side.join(', ')).join(' → ') : '';
  const cells = [`\`${mnemonic}\``, bytes, operand, size || 'varies', effect.trim(), meaning.replace(/[|*]/g, '\\$&')];
  return `| ${cells.join(' | ')} |`;
}

function table(rows: readonly string[]): string {
  return ['| Instruction | Opcode | Operand | Bytes | Stack | Meaning |', `|${' --- |'.repeat(6)}`, ...rows].join('\n');
}

export function opcodePage(): string {
  const cil = CIL.map(({ mnemonic, code, operand, size, stack, meaning }) => {
    const sides = stack.split('>').map((side) => side.replaceAll('*', '…').match(/\S+/g) ?? []);
    return row(mnemonic, code, CIL_OPERANDS[operand], operand === 'switch' ? 0 : size, sides, meaning);
  });
  const jvm = JVM.map(({ mnemonic, code, operand, size, pops, pushes, meaning }) => {
    const sides = [pops, pushes].map((side) => Array.from(side, (letter) => JVM_VALUES[letter] ?? letter));
    return row(mnemonic, code, JVM_OPERANDS[operand], size, sides, meaning);
  });
  return `# Opcodes

Every instruction of [CIL](#cil) and of [the JVM](#jvm), in the order of their opcodes, which are in hexadecimal. "Stack" has
what is popped and, after the arrow, what is pushed, each with the top last. \`…\` stands for as many values as the operand or
a signature calls for.

\`npm run opcodes\` writes this page from the tables that are \`OPCODES\` in \`bytelens/dotnet\` and \`bytelens/jvm\`.

## CIL

From ECMA-335, Partition III. A type, method, field, signature or string is a four-byte token, and a target counts from the
start of the next instruction. A name that ends in a dot is a prefix.

To watch an instruction work, put it in a text file and [trace](engine.md#trace) that, or type it into
[the explorer](explorer.md):

\`\`\`sh
bytelens trace examples/lessons/Casts.il
\`\`\`

${table(cil)}

## JVM

From chapter 6 of the Java Virtual Machine Specification. A target counts from the instruction's own opcode. A \`boolean\`,
\`byte\`, \`char\` or \`short\` is an int on the stack. A single letter is one slot of any type: a long or a double takes two.
The operands of a switch start at a multiple of four bytes.

${table(jvm)}
`;
}
