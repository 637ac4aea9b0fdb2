import type { Method } from '../classfile/members.ts';
import type { ClassFlow } from './class-flow.ts';
import { codeOffsetOf, listText, SHOWN_VALUES, typeNames } from './flow-error.ts';

/**
 * For `PrintOptions.annotate`: the stack after each instruction, deepest first, in short names: `[String, int]`.
 * The instruction at which typing fails shows the fault. Undefined for a method without code.
 */
export function stackColumn(flow: ClassFlow, method: Method): ((offset: number) => string | undefined) | undefined {
  const types = flow.types(method);
  if (types === undefined) return undefined;
  const { fault } = types;
  const faultOffset = fault && (codeOffsetOf(fault) ?? 0);
  return (offset) => {
    if (offset === faultOffset) return `invalid: expected ${fault?.expected}, found ${fault?.found}`;
    const after = types.after(offset);
    if (after === undefined) return fault === undefined ? 'unreachable' : undefined;
    return listText(typeNames(after.stack(SHOWN_VALUES + 1), true));
  };
}
