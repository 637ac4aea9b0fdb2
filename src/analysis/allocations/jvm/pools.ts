/*
 * Finds the side of a branch on which a pool has run dry, and makes the object that the method is there to give:
 *
 *     T item = free.poll(); return item != null ? item : make.get();
 *     return count == 0 ? new Order() : free[--count];
 */
import type { MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import type { ShortageEdge, ValueFlow } from './value-flow.ts';
import type { Step } from './value-machine.ts';
import { NULL } from './values.ts';

const TAKES = /^(poll|pop|remove)(First|Last)?$/;

function stepsIn({ control, steps, budget }: ValueFlow, block: number): Step[] {
  const { start, end } = control.blocks[block];
  budget.spend(end - start);
  const found: Step[] = [];
  for (let offset = start; offset < end; offset++) if (steps.has(offset)) found.push(steps.get(offset) as Step);
  return found;
}

export function refillsPool({ member }: MethodDefinition, flow: ValueFlow, edge: ShortageEdge): boolean {
  const { result } = callShape(member.descriptor);
  if (edge.kind === 'full' || result === 'Ljava/lang/String;' || result.length === 1) return false;
  const makes = (step: Step): boolean => {
    if (step.kind === 'call') return callShape(step.invocation.reference.descriptor).result === result;
    return step.kind === 'object' ? `L${step.name};` === result : step.kind === 'array' && step.name === result;
  };
  const takes = (step: Step): boolean =>
    step.kind === 'call'
      ? TAKES.test(step.invocation.reference.name)
      : step.kind === 'store' && step.field === edge.field && step.slot.value !== NULL;
  const others = flow.successors[edge.from].filter((block) => block !== edge.to);
  const isTaken = edge.kind === 'drained' || others.some((block) => stepsIn(flow, block).some(takes));
  return isTaken && stepsIn(flow, edge.to).some(makes);
}
