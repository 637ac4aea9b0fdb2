/** One step of the graph: what uses an item, and what it uses. */
import { cached, groupBy } from '../../binary/maps.ts';
import { ancestry, overridesOf, subtypesOf } from './hierarchy.ts';
import {
  type Item,
  type MemberItem,
  type NamedType,
  NO_OFFSET,
  type Role,
  type Site,
  type SiteVisitor,
  type TypeItem,
  type Unit,
} from './model.ts';
import type { Program } from './program.ts';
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

function kindOf(unit: Unit, site: Site): UseKind {
  return (unit.kindAt?.(site) ?? site.kind) as UseKind;
}

/** The instructions whose reference resolves to the member, each with the type that it makes a virtual call on. */
function directLinks(program: Program, to: MemberItem): (Link & { readonly receiver?: TypeItem })[] {
  return program.referencesTo(to).flatMap(({ unit, reference }) => {
    function linkAt(site: Site): Link & { readonly receiver?: TypeItem } {
      const receiver = to.isVirtual ? unit.receiverAt(site) : undefined;
      return { kind: kindOf(unit, site), holder: unit.holder(site.holder), offset: site.offset, to, receiver };
    }
    return program.within(unit, () => program.sitesOf(unit).inCode(reference, to).map(linkAt)) ?? [];
  });
}

/** The calls of a virtual method, by the type that they are made on. */
function callsByReceiver(program: Program, method: MemberItem): Map<TypeItem | undefined, Link[]> {
  const known = program.kept('virtual calls', () => new Map<MemberItem, Map<TypeItem | undefined, Link[]>>());
  return cached(known, method, () => groupBy(directLinks(program, method), ({ receiver }) => receiver));
}

/** What is to be listed of the virtual calls on one type. Thousands of overrides may share those of `ToString`. */
export type CallLister = (group: readonly Link[]) => readonly Link[];

/** Puts the callers of each go-between in its place. */
function pastForwarders(program: Program, links: readonly Link[]): Link[] {
  const pending = [...links];
  const found: Link[] = [];
  const seen = new Map<Item, Set<string>>();
  for (const link of pending) {
    const { holder, kind, to } = link;
    if (holder.kind !== 'method' || holder.forwarding === undefined) {
      found.push(link);
      continue;
    }
    const kinds = seen.get(holder) ?? new Set();
    const key = `${kind} ${to.name}`;
    if (kinds.has(key)) continue;
    seen.set(holder, kinds.add(key));
    const callers = directLinks(program, holder);
    if (callers.length === 0 && holder.forwarding === 'accessor') found.push(link);
    // Whether a call made an object or took a method's address is known only to the caller.
    for (const caller of callers) pending.push({ ...link, ...caller, to, kind: kind === 'call' ? caller.kind : kind });
  }
  return found;
}

/** An attribute is a use of its constructor. */
function attributeLinks(program: Program, ctor: MemberItem): Link[] {
  const links: Link[] = [];
  for (const { unit, reference } of program.referencesTo(ctor)) {
    const visit: SiteVisitor = (other, kind, holder, offset) => {
      if (other === reference && kind === 'attribute')
        links.push({ kind, holder: unit.holder(holder), offset, to: ctor });
    };
    program.within(unit, () => unit.scanDeclarations(visit, false));
  }
  return links;
}

function linksToMember(program: Program, member: MemberItem, list: CallLister): Link[] {
  if (member.kind === 'property' || member.kind === 'event')
    return member.accessors.flatMap((accessor) => linksToMember(program, accessor, list));
  const { below, above, receivers } = overridesOf(program, member);
  const dispatched = above.flatMap((through) => {
    const calls = callsByReceiver(program, through);
    const groups = [...receivers].map((type) => calls.get(type)).filter((group) => group !== undefined);
    return groups
      .flatMap(list)
      .map(({ kind, holder, offset, omitted }): Link => ({ kind, holder, offset, to: member, through, omitted }));
  });
  const overriders = below
    .filter(({ unit }) => unit !== undefined)
    .map(
      (holder): Link => ({ kind: isWritten(holder) ? 'overrides' : 'lambda', holder, offset: NO_OFFSET, to: member }),
    );
  const isAttribute = member.name === '.ctor' && ancestry(member.owner).some(({ name }) => name.endsWith('Attribute'));
  return [
    ...overriders,
    ...pastForwarders(program, [...directLinks(program, member), ...dispatched]),
    ...(isAttribute ? attributeLinks(program, member) : []),
  ];
}

const NO_ROLES: ReadonlyMap<NamedType, Role> = new Map();

interface TypeLink extends Link {
  readonly type: NamedType;
}

/** Of the sites that `scan` visits, those that involve a type which `isWanted`. */
export function typeLinksIn(
  unit: Unit,
  scan: (visit: SiteVisitor) => void,
  isWanted: (type: NamedType) => boolean,
  withSignatures: boolean,
): TypeLink[] {
  const links: TypeLink[] = [];
  const wantedAt = new Map<number, ReadonlyMap<NamedType, Role>>();
  let found: Map<NamedType, Role> | undefined;
  function note(type: NamedType, role: Role): void {
    if (found?.has(type) || !isWanted(type)) return;
    found ??= new Map();
    found.set(type, role);
  }
  function wanted(reference: number): ReadonlyMap<NamedType, Role> {
    found = undefined;
    unit.eachTypeAt(reference, note, withSignatures);
    wantedAt.set(reference, found ?? NO_ROLES);
    return found ?? NO_ROLES;
  }
  const visit: SiteVisitor = (reference, siteKind, holder, offset, detail) => {
    if (siteKind === 'string') return;
    const roles = wantedAt.get(reference) ?? wanted(reference);
    if (roles.size === 0) return;
    const kind = kindOf(unit, { reference, kind: siteKind, holder, offset, detail });
    for (const [type, role] of roles) {
      const member = role === 'argument' ? undefined : unit.memberAt(reference);
      // A member that the type only inherits is still used through it.
      const to = member ?? type.item;
      const otherKind = offset === NO_OFFSET || role === 'signature' ? 'signature' : 'mention';
      links.push({ kind: role === 'primary' ? kind : otherKind, holder: unit.holder(holder), offset, to, type });
    }
  };
  scan(visit);
  return links;
}

const HIERARCHY: readonly UseKind[] = ['extends', 'implements', 'overrides'];

export function isHierarchy({ kind }: Link): boolean {
  return HIERARCHY.includes(kind);
}

function hierarchyLink(subtype: TypeItem, to: TypeItem, through?: TypeItem): Link {
  const kind = to.isInterface && !subtype.isInterface ? 'implements' : 'extends';
  return { kind, holder: subtype, offset: NO_OFFSET, to, through };
}

function subtypeLinks(program: Program, type: TypeItem): Link[] {
  return [...subtypesOf(program, type)]
    .filter(([subtype]) => subtype.unit !== undefined && isWritten(subtype))
    .map(([subtype, direct]) => hierarchyLink(subtype, type, direct === type ? undefined : direct));
}

function linksToType(program: Program, type: TypeItem): Link[] {
  const isIt = (named: NamedType): boolean => named.name === type.name && named.item.identity === type.identity;
  const units = new Set(type.unit === undefined ? [] : [type.unit]);
  for (const { type: named, unit } of program.mentionsOf(type.name))
    if (program.within(unit, () => isIt(named))) units.add(unit);
  // What a type does with its own members is no use of the type.
  const isInternal = ({ kind, holder, to }: Link): boolean =>
    typeOf(writerOf(holder))?.identity === type.identity &&
    (kind === 'mention' ? holder === type : kind !== 'new' && to.kind !== 'type');
  const linksIn = (unit: Unit): Link[] =>
    typeLinksIn(unit, (visit) => program.sitesOf(unit).scanFor(type.name, visit), isIt, false)
      .filter((link) => !isHierarchy(link) && !isInternal(link) && !isMachinery(link))
      .flatMap(behindForwarders);
  return pastForwarders(
    program,
    [...units].flatMap((unit) => program.within(unit, () => linksIn(unit)) ?? []),
  );
}

/** The declarations that a compiler adds repeat what the user's own say. */
function isMachinery({ holder, offset }: Link): boolean {
  return offset === NO_OFFSET ? !isWritten(holder) : holder.kind === 'method' && holder.forwarding === 'bridge';
}

/** `onlyHierarchy` spares a look at any code. */
export function linksTo(program: Program, item: Item, onlyHierarchy: boolean, list: CallLister): Link[] {
  if (item.kind === 'module') return [];
  if (item.kind !== 'type') return linksToMember(program, item, list);
  return [...subtypeLinks(program, item), ...(onlyHierarchy ? [] : linksToType(program, item))];
}

/** What the instructions of one compiled method name. */
function linksInBody(holder: MemberItem): Link[] {
  const { unit } = holder;
  const links: Link[] = [];
  unit?.scanCode((reference, siteKind, at, offset, detail) => {
    if (siteKind === 'string') return;
    const kind = kindOf(unit, { reference, kind: siteKind, holder: at, offset, detail });
    const member = unit.memberAt(reference);
    if (member !== undefined) links.push({ kind, holder, offset, to: member });
    else {
      unit.eachTypeAt(
        reference,
        (type, role) => {
          if (role === 'primary') links.push({ kind, holder, offset, to: type.item });
        },
        false,
      );
    }
  }, holder);
  return links;
}

/** In place of a link to a go-between, those to what it uses. */
function behindForwarders(start: Link): Link[] {
  const found: Link[] = [];
  const pending = [start];
  const passed = new Set<Item>();
  for (const link of pending) {
    const { to } = link;
    if (to.kind !== 'method' || to.unit === undefined || to.forwarding === undefined) found.push(link);
    else if (!passed.has(to)) {
      passed.add(to);
      for (const { kind, to: next } of linksInBody(to)) {
        if (kind !== 'cast') pending.push({ ...link, to: next, kind: kind === 'call' ? link.kind : kind });
      }
    }
  }
  return found;
}

/** With the code of its lambdas and state machines. */
function linksFromMethod(method: MemberItem): Link[] {
  const found: Link[] = [];
  const bodies = new Set([method]);
  for (const body of bodies) {
    for (const link of linksInBody(body).flatMap(behindForwarders)) {
      const { to } = link;
      const generated = to.kind === 'module' || to.kind === 'type' ? undefined : to.generatedBodies;
      for (const other of generated ?? []) bodies.add(other);
      if (generated === undefined && writerOf(to) === to) found.push(link);
    }
  }
  return found;
}

/** Leaving out the methods that it overrides spares a look at its subtypes. */
export function linksFrom(program: Program, item: Item, withOverridden: boolean): Link[] {
  function of(member: MemberItem): Link[] {
    if (member.kind !== 'method') return member.accessors.flatMap(of);
    const bases = withOverridden ? overridesOf(program, member).above : [];
    const overrides = bases.map((to): Link => ({ kind: 'overrides', holder: member, offset: NO_OFFSET, to }));
    return [...overrides, ...linksFromMethod(member)];
  }
  function ofType(type: TypeItem): Link[] {
    const methods = (type.view?.members ?? []).filter(({ kind }) => kind === 'method').map((view) => type.member(view));
    const written = methods.filter(isWritten);
    return [
      ...type.supertypes.map((supertype) => hierarchyLink(type, supertype)),
      ...written.flatMap(of).filter(({ to }) => typeOf(to)?.identity !== type.identity),
    ];
  }
  if (item.kind === 'module' || item.unit === undefined) return [];
  return program.within(item, () => (item.kind === 'type' ? ofType(item) : of(item))) ?? [];
}
