/** What uses an item. */
import { cached, groupBy } from '../../binary/maps.ts';
import { ancestry, overridesOf, subtypesOf } from './hierarchy.ts';
import { hierarchyLink, isHierarchy, isWritten, kindOf, type Link, typeOf, writerOf } from './links.ts';
import { behindForwarders } from './links-from.ts';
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
    // Either may be in the thousands, for each of thousands of methods.
    const types =
      calls.size < receivers.size ? [...calls.keys()].filter((type) => type && receivers.has(type)) : receivers;
    const groups = Array.from(types, (type) => calls.get(type)).filter((group) => group !== undefined);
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
