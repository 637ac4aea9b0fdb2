import type { PoolIndex } from '../classfile/pool-tags.ts';
import type { InstructionCursor } from './instruction-cursor.ts';
import type { Opcode } from './opcodes.ts';

/** The operands that an instruction has, as the getters of `InstructionCursor` give them. */
interface Operands {
  readonly poolIndex?: PoolIndex;
  readonly local?: number;
  readonly value?: number;
  readonly arrayType?: string;
  readonly target?: number;
  readonly cases?: readonly { readonly value: number; readonly target: number }[];
}

export interface Instruction extends Operands {
  /** From the start of the method's code. */
  readonly offset: number;
  readonly size: number;
  readonly opcode: number;
  /** As `javap` spells it, so a wide form ends in `_w`. */
  readonly mnemonic: string;
  readonly info: Opcode;
}

function operandsAt(cursor: InstructionCursor): Operands {
  switch (cursor.info.operand) {
    case 'byte':
    case 'short':
      return { value: cursor.value };
    case 'local':
      return { local: cursor.local };
    case 'increment':
      return { local: cursor.local, value: cursor.value };
    case 'shortIndex':
    case 'index':
    case 'dynamicCall':
      return { poolIndex: cursor.poolIndex };
    case 'interfaceCall':
    case 'dimensions':
      return { poolIndex: cursor.poolIndex, value: cursor.value };
    case 'arrayType':
      return { arrayType: cursor.arrayType };
    case 'branch':
    case 'longBranch':
      return { target: cursor.target };
    case 'tableSwitch':
    case 'lookupSwitch': {
      const cases = Array.from({ length: cursor.caseCount }, (_, position) => ({
        value: cursor.caseValue(position),
        target: cursor.caseTarget(position),
      }));
      return { cases, target: cursor.target };
    }
    default:
      return cursor.info.implicitLocal < 0 ? {} : { local: cursor.local };
  }
}

/** A copy of the cursor's instruction that outlives the next step. */
export function instructionAt(cursor: InstructionCursor): Instruction {
  const { offset, size, opcode, mnemonic, info } = cursor;
  return { offset, size, opcode, mnemonic, info, ...operandsAt(cursor) };
}
