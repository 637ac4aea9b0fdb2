/** Each opcode in words, for `bytelens help` and for the reference in the docs. */
import { OPCODES as CIL, type OperandKind as CilOperand } from '../dotnet/cil/opcodes.ts';
import { OPCODES as JVM, type OperandKind as JvmOperand } from '../jvm/bytecode/opcodes.ts';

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

export const OPCODE_COLUMNS = ['Instruction', 'Opcode', 'Operand', 'Bytes', 'Stack', 'Meaning'] as const;

/** A cell is empty where there is nothing to say. */
export type OpcodeRow = Readonly<Record<(typeof OPCODE_COLUMNS)[number], string>>;

interface OpcodeFacts {
  readonly mnemonic: string;
  readonly code: number;
  readonly meaning: string;
}

function row({ mnemonic, code, meaning }: OpcodeFacts, operand: string, size: number, stack: string[][]): OpcodeRow {
  const effect = stack.some((side) => side.length > 0) ? stack.map((side) => side.join(', ')).join(' → ') : '';
  return {
    Instruction: mnemonic,
    Opcode: code
      .toString(16)
      .padStart(2, '0')
      .replace(/\B(?=..$)/, ' '),
    Operand: operand,
    Bytes: `${size || 'varies'}`,
    Stack: effect.trim(),
    Meaning: meaning,
  };
}

export function opcodeRows(): Record<'CIL' | 'JVM', OpcodeRow[]> {
  return {
    CIL: CIL.map((opcode) => {
      const { operand, size, stack } = opcode;
      const sides = stack.split('>').map((side) => side.replaceAll('*', '…').match(/\S+/g) ?? []);
      return row(opcode, CIL_OPERANDS[operand], operand === 'switch' ? 0 : size, sides);
    }),
    JVM: JVM.map((opcode) => {
      const { operand, size, pops, pushes } = opcode;
      const sides = [pops, pushes].map((side) => Array.from(side, (letter) => JVM_VALUES[letter] ?? letter));
      return row(opcode, JVM_OPERANDS[operand], size, sides);
    }),
  };
}
