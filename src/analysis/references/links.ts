import { type Item, NO_OFFSET, type Site, type TypeItem, type Unit } from './model.ts';
import type { Location, Use, UseKind } from './results.ts';

/** A `Use`, before it is put into words. */
export interface Link {
  readonly kind: UseKind;
  /** The compiled method or the declaration that has it. */
  readonly holder: Item;
  readonly offset: number;
  readonly to: Item;
  readonly through?: Item;
  /** See `Reference`. */
  readonly omitted?: number;
}

export function writerOf(holder: Item): Item {
  return holder.kind === 'module' ? holder : holder.writer;
}

/** Whether the user wrote it, and not a compiler for a lambda, a state machine or a call. */
export function isWritten(item: Item): boolean {
  if (item.kind === 'module' || item.kind === 'type') return writerOf(item) === item;
  return (item.generatedBodies ?? item.forwarding) === undefined;
}

export function typeOf(item: Item): TypeItem | undefined {
  return item.kind === 'module' ? undefined : item.kind === 'type' ? item : item.owner;
}

export function locationOf(holder: Item, offset: number): Location {
  const from = writerOf(holder).describe();
  const source = holder.kind === 'method' ? holder.sourceLine(Math.max(offset, 0)) : null;
  return offset === NO_OFFSET
    ? { from, body: null, offset: null, source }
    : { from, body: holder.describe(), offset, source };
}

export function useOf({ kind, holder, offset, to, through }: Link): Use {
  const { from, body, offset: at, source } = locationOf(holder, offset);
  return { kind, from, body, offset: at, source, to: to.describe(), through: through?.describe() ?? null };
}

export function kindOf(unit: Unit, site: Site): UseKind {
  return (unit.kindAt?.(site) ?? site.kind) as UseKind;
}

const HIERARCHY: readonly UseKind[] = ['extends', 'implements', 'overrides'];

export function isHierarchy({ kind }: Link): boolean {
  return HIERARCHY.includes(kind);
}

export function hierarchyLink(subtype: TypeItem, to: TypeItem, through?: TypeItem): Link {
  const kind = to.isInterface && !subtype.isInterface ? 'implements' : 'extends';
  return { kind, holder: subtype, offset: NO_OFFSET, to, through };
}
