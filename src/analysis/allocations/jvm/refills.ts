/*
 * Finds the code that runs only to fill an empty field or to replace an array that has become too short:
 *
 *     if (cache == null) cache = new Cache();
 *     if (size == items.length) items = Arrays.copyOf(items, 2 * size);
 */
import type { MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { predecessorsOf, reachable } from '../paths.ts';
import type { When } from '../site.ts';
import type { Program } from './program.ts';
import type { ValueFlow } from './value-flow.ts';
import { asReference, type Value } from './values.ts';

interface Store {
  readonly block: number;
  readonly value: Value;
}

/** By field: where the method assigns it, itself or in a method of its class that it calls. */
function storesOf(program: Program, method: MethodDefinition, flow: ValueFlow): Map<string, Store[]> {
  const stores = new Map<string, Store[]>();
  function add(field: string, offset: number, value: Value): void {
    const list = stores.get(field) ?? [];
    if (list.push({ block: flow.control.blockAt(offset).index, value }) === 1) stores.set(field, list);
  }
  for (const [offset, step] of flow.steps) {
    if (step.kind === 'store') add(step.field, offset, step.value);
    if (step.kind !== 'call' || step.invocation.reference.owner !== method.owner.name) continue;
    const callee = method.owner.declaredMethod(step.invocation.reference.name, step.invocation.reference.descriptor);
    const isOwn =
      callee !== undefined &&
      callee !== method &&
      (callee.member.isStatic || step.operands[0]?.origin?.kind === 'this');
    for (const [field, value] of (isOwn && program.stores(callee)) || []) add(field, offset, value);
  }
  return stores;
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
  for (const [field, stores] of storesOf(program, method, flow)) {
    budget.spend(allEdges.length);
    const tests = allEdges.filter((edge) => edge.field === field);
    if (tests.length === 0) continue;
    budget.spend(16 * successors.length);
    const storing = new Set(stores.map(({ block }) => block));
    const withoutStores = successors.map((next, block) => (storing.has(block) ? [] : next));
    const ends = [...returningBlocks].filter((block) => !storing.has(block));
    const skipsStore = reachable(predecessorsOf(withoutStores), ends);
    const leadsToStore = reachable(predecessorsOf(successors), [...storing]);
    const refilling = tests.filter((edge) => leadsToStore[edge.to] && !skipsStore[edge.to]);
    const grows = refilling.some(({ kind }) => kind === 'full');
    if (refilling.length === 0 || !(grows ? stores.some(isGrown) : isCached(program, method, field, stores))) continue;
    const cut = new Map(refilling.map(({ from, to }) => [from, to]));
    const reachedOtherwise = reachable(
      successors.map((next, from) => next.filter((to) => cut.get(from) !== to)),
      [0],
    );
    for (const [block, isReached] of reachedOtherwise.entries())
      if (!isReached) whens[block] ??= grows ? 'growth' : 'once';
  }
  return whens;
}
