import { type Fault, FormatError } from '../../binary/errors.ts';
import type { OperandStack } from './operand-stack.ts';
import type { VerificationType } from './verification-type.ts';

/** Of a deeper stack only the top is shown. */
export const SHOWN_VALUES = 32;

/** Readable names, deepest first. If some are left out, the first is `…`. */
export function typeNames(types: readonly VerificationType[], isShort = false): string[] {
  const names = types.length > SHOWN_VALUES ? ['…'] : [];
  for (let i = Math.max(types.length - SHOWN_VALUES, 0); i < types.length; i++)
    names.push(isShort ? types[i].shortName : `${types[i]}`);
  return names;
}

export function stackNames(stack: OperandStack): string[] {
  return typeNames(stack.values(SHOWN_VALUES + 1));
}

export function listText(names: readonly string[]): string {
  return `[${names.join(', ')}]`;
}

/** An instruction breaks a rule. */
export class FlowError extends FormatError {
  /** What the instruction takes from the stack, or what its target declares; undefined if the fault is elsewhere. */
  readonly expectedStack: readonly string[] | undefined;
  /** The stack that the instruction finds, or hands to its target. */
  readonly foundStack: readonly string[];

  constructor(fault: Fault, foundStack: readonly string[], expectedStack?: readonly string[]) {
    super(fault);
    this.expectedStack = expectedStack;
    this.foundStack = foundStack;
  }
}

/** The offset of the instruction that a fault lies in, if it lies in one. */
export function codeOffsetOf({ structure }: Fault): number | undefined {
  const match = /\.code\[(\d+)\]$/.exec(structure);
  return match === null ? undefined : Number(match[1]);
}
