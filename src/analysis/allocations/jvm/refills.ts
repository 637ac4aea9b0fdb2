/*
 * Finds the code that runs only to fill an empty field or pool, or to replace an array that has become too short:
 *
 *     if (cache == null) cache = new Cache();
 *     if (size == items.length) items = Arrays.copyOf(items, 2 * size);
 */
import type { MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { usesOf } from '../../source/jvm/class-uses.ts';
import { predecessorsOf, reachable } from '../paths.ts';
import type { When } from '../site.ts';
import { refillsPool } from './pools.ts';
import type { Program } from './program.ts';
import type { Slot } from './slot.ts';
import type { ShortageEdge, ValueFlow } from './value-flow.ts';
import type { Step } from './value-machine.ts';
import { asReference, type Value } from './values.ts';

interface Store {
  readonly block: number;
  readonly value: Value;
}

/** `new int[items.length]` replaces `items`, and does not grow it. */
function isOfSameLength(flow: ValueFlow, { origin }: Slot, field: string): boolean {
  const made = origin?.kind === 'new' ? flow.steps.get(origin.offset) : undefined;
  const length = made?.kind === 'array' ? made.lengths[0]?.origin : undefined;
  return length?.kind === 'length' && length.field === field;
}

/** Where the method assigns a field, itself or in a method of its class that it calls. */
function storesOf(program: Program, method: MethodDefinition, flow: ValueFlow, field: string): Store[] {
  const { owner } = method;
  const name = field.slice(field.indexOf('.') + 1, field.lastIndexOf(':'));
  const writers = usesOf(owner).writers.get(name);
  function stored(step: Step): Value | undefined {
    if (step.kind === 'store')
      return step.field === field && !isOfSameLength(flow, step.slot, field) ? step.slot.value : undefined;
    if (step.kind !== 'call' || step.invocation.reference.owner !== owner.name) return undefined;
    const callee = owner.declaredMethod(step.invocation.reference.name, step.invocation.reference.descriptor);
    if (callee === undefined || callee === method || !writers?.has(callee)) return undefined;
    return callee.member.isStatic || step.operands[0]?.origin?.kind === 'this'
      ? program.stored(callee, field)
      : undefined;
  }
  if (writers === undefined) return [];
  flow.budget.spend(flow.steps.size);
  return [...flow.steps].flatMap(([offset, step]) => {
    const value = stored(step);
    return value === undefined ? [] : { block: flow.control.blockAt(offset).index, value };
  });
}

/** An array of a fixed length is the next chunk, not a larger one. */
function isGrown({ value }: Store): boolean {
  const { shapes } = asReference(value);
  return shapes.length > 0 && shapes.every(({ length }) => length === undefined);
}

/** An object that fills a field of its own kind may be the next node of a list or a tree, and there is no end to those. */
function isCached(program: Program, method: MethodDefinition, field: string, stores: readonly Store[]): boolean {
  const shapes = method.member.isStatic ? [] : stores.flatMap(({ value }) => asReference(value).shapes);
  const isNode = shapes.some((shape) => !shape.isExact || program.isInstance(method.owner, shape, method.owner.name));
  return !isNode && program.fields.staysFilled(field, method);
}

/** By block: `once` or `growth`, for those that run no more often. */
export function refills(program: Program, method: MethodDefinition, flow: ValueFlow): (When | undefined)[] {
  const { successors, returningBlocks, shortages, budget } = flow;
  const whens: (When | undefined)[] = [];
  if (shortages.size === 0) return whens;
  const allEdges = [...shortages.values()].flat();
  function markBehind(edges: readonly ShortageEdge[], when: When): void {
    const cut = new Map(edges.map(({ from, to }) => [from, to]));
    const reachedOtherwise = reachable(
      successors.map((next, from) => next.filter((to) => cut.get(from) !== to)),
      [0],
    );
    for (const [block, isReached] of reachedOtherwise.entries()) if (!isReached) whens[block] ??= when;
  }
  const fieldEdges = allEdges.filter(({ kind }) => kind === 'empty' || kind === 'full');
  for (const field of new Set(fieldEdges.map(({ field }) => field as string))) {
    const stores = storesOf(program, method, flow, field);
    if (stores.length === 0) continue;
    const tests = fieldEdges.filter((edge) => edge.field === field);
    budget.spend(16 * successors.length);
    const storing = new Set(stores.map(({ block }) => block));
    const withoutStores = successors.map((next, block) => (storing.has(block) ? [] : next));
    const ends = [...returningBlocks].filter((block) => !storing.has(block));
    const skipsStore = reachable(predecessorsOf(withoutStores), ends);
    const leadsToStore = reachable(predecessorsOf(successors), [...storing]);
    const refilling = tests.filter((edge) => leadsToStore[edge.to] && !skipsStore[edge.to]);
    const grows = refilling.some(({ kind }) => kind === 'full');
    if (refilling.length === 0) continue;
    const lasts = grows
      ? stores.some(isGrown) && !program.fields.isGivenUp(field)
      : isCached(program, method, field, stores);
    if (!lasts) continue;
    markBehind(refilling, grows ? 'growth' : 'once');
  }
  const dry = allEdges.filter((edge) => refillsPool(method, flow, edge));
  if (dry.length > 0) markBehind(dry, 'growth');
  return whens;
}
