/** Which arguments and locals can be followed through a body. Arguments are numbered first, then locals. */
import type { MethodFlow } from '../../../dotnet/flow/method-flow.ts';
import type { Stack } from '../../../dotnet/flow/stack.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { isToken } from './tokens.ts';

/** With more blocks times variables than this, no variable is followed. */
const MOST_STATES = 1_000_000;
/** How far ahead the user of an address is looked for. */
const LOOK_AHEAD = 16;

const NONE = new Set<number>();

export interface Variables {
  /** 1 where it may change behind the method's back, through its address or in a `finally`. */
  readonly isLost: Uint8Array;
  /** Those that are assigned inside a `try`, and so are not known in its handlers. */
  readonly assignedInTry: ReadonlySet<number>;
}

export function variableOf({ form: { family }, operand }: Step, flow: MethodFlow): number {
  return family === 'ldarg' || family === 'ldarga' || family === 'starg'
    ? operand
    : flow.argumentTypes.length + operand;
}

function isReadOnly(type: Type): boolean {
  if (type.primitive !== undefined || type.nullableArgument !== undefined) return true;
  return type.kind === 'defined' && type.definition.hasAttribute('System.Runtime.CompilerServices.IsReadOnlyAttribute');
}

/** The `dup; initobj` with which a default value is made to be called on. */
function isClearedInPassing(steps: readonly Step[], index: number): boolean {
  return steps[index + 1]?.form.family === 'dup' && steps[index + 2]?.form.family === 'initobj';
}

/** The step is a call that has this address for an `in CancellationToken`. */
function takesTokenIn({ subject, before }: Step, address: Stack): boolean {
  if (subject?.kind !== 'method' || address.type?.kind !== 'byref' || !isToken(address.type.element)) return false;
  const parameter = subject.definition?.parameters.at(address.depth - (before as Stack).depth - 1);
  return parameter?.hasAttribute('System.Runtime.CompilerServices.IsReadOnlyAttribute') ?? false;
}

/** Whether the address that `steps[index]` pushes is only read through, or cleared at once. */
function isHarmless(steps: readonly Step[], index: number): boolean {
  const address = steps[index].after as Stack;
  if (steps[index + 1]?.form.family === 'initobj') return true;
  for (let i = index + (isClearedInPassing(steps, index) ? 3 : 1); i < steps.length && i < index + LOOK_AHEAD; i++) {
    const step = steps[i];
    const { family } = step.form;
    let below = step.after as Stack;
    while (below.depth > address.depth) below = below.below;
    if (family === 'dup' && step.before === address) return false;
    if (below === address) continue;
    if (family === 'ldfld') return true;
    if (takesTokenIn(step, address)) return true;
    if ((family !== 'call' && family !== 'callvirt') || !step.signature?.hasThis) return false;
    const { owner, name } = step.subject as Method;
    const receiver = step.constraint ?? owner;
    const isReceiver = (step.before as Stack).depth - step.signature.parameters.length === address.depth;
    return isReceiver && name !== '.ctor' && (receiver.isReferenceType === true || isReadOnly(receiver));
  }
  return false;
}

export function variablesOf(flow: MethodFlow): Variables {
  const count = flow.argumentTypes.length + flow.localTypes.length;
  const isLost = new Uint8Array(count);
  if (count * flow.blocks.length > MOST_STATES) isLost.fill(1);
  const assignedInTry = flow.hasHandlers ? new Set<number>() : NONE;
  for (let block = 0; block < flow.blocks.length; block++) {
    const { steps, entry, region } = flow.blocks[block];
    if (entry === undefined) continue;
    for (let i = 0; i < steps.length; i++) {
      const { family } = steps[i].form;
      const isAddress = family === 'ldloca' || family === 'ldarga';
      if (!isAddress && family !== 'stloc' && family !== 'starg') continue;
      const variable = variableOf(steps[i], flow);
      if (isAddress && isLost[variable] === 0 && !isHarmless(steps, i)) isLost[variable] = 1;
      if (region.kind === 'method') continue;
      if (isAddress && steps[i + 1]?.form.family !== 'initobj' && !isClearedInPassing(steps, i)) continue;
      assignedInTry.add(variable);
      for (let around = region; around.parent !== undefined; around = around.parent) {
        if (around.kind === 'finally' || around.kind === 'filter') isLost[variable] = 1;
      }
    }
  }
  return { isLost, assignedInTry };
}
