import { FormatError } from '../../binary/errors.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import type { TypeSystem } from '../types/system/type-system.ts';
import { InvalidIlError } from './invalid-il.ts';
import { analyseFlow } from './method-flow.ts';
import type { Block, Step } from './steps.ts';

/** The types on the stack after each instruction, as far as the flow gets. */
export interface TypedStacks {
  /** Deepest first, in short names. `undefined` where no flow arrives. */
  after(offset: number): readonly string[] | undefined;
  /** Where and why it stops short. */
  readonly fault: { readonly offset: number; readonly expected: string; readonly found: string } | undefined;
}

function stacksOf(blocks: readonly Block[], fault: TypedStacks['fault']): TypedStacks {
  const steps = new Map<number, Step>();
  for (const block of blocks) for (const step of block.steps) steps.set(step.offset, step);
  return { after: (offset) => steps.get(offset)?.after?.names(), fault };
}

export function typedStacks(system: TypeSystem, method: MethodDefinition): TypedStacks {
  try {
    return stacksOf(analyseFlow(system.method(method))?.blocks ?? [], undefined);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const { blocks = [], ilOffset = 0 } = error instanceof InvalidIlError ? error : {};
    return stacksOf(blocks, { offset: ilOffset, expected: error.expected, found: error.found });
  }
}
