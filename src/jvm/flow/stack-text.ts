import type { Method } from '../classfile/members.ts';
import type { ClassFlow } from './class-flow.ts';
import { codeOffsetOf, listText, SHOWN_VALUES, typeNames } from './flow-error.ts';

interface TypedStacks {
  /** Deepest first, in short names. `undefined` where no flow arrives. */
  after(offset: number): readonly string[] | undefined;
  /** Where and why typing stops short. */
  readonly fault: { readonly offset: number; readonly expected: string; readonly found: string } | undefined;
}

export function typedStacks(flow: ClassFlow, method: Method): TypedStacks {
  const types = flow.types(method);
  const fault = types?.fault;
  return {
    after(offset) {
      const state = types?.after(offset);
      return state && typeNames(state.stack(SHOWN_VALUES + 1), true);
    },
    fault: fault && { offset: codeOffsetOf(fault) ?? 0, expected: fault.expected, found: fault.found },
  };
}

/**
 * For `PrintOptions.annotate`: the stack after each instruction, deepest first, in short names: `[String, int]`.
 * The instruction at which typing fails shows the fault. Undefined for a method without code.
 */
export function stackColumn(flow: ClassFlow, method: Method): ((offset: number) => string | undefined) | undefined {
  if (method.code === undefined) return undefined;
  const { after, fault } = typedStacks(flow, method);
  return (offset) => {
    if (offset === fault?.offset) return `invalid: expected ${fault.expected}, found ${fault.found}`;
    const names = after(offset);
    if (names === undefined) return fault === undefined ? 'unreachable' : undefined;
    return listText(names);
  };
}
