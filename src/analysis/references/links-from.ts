import { overridesOf } from './hierarchy.ts';
import { hierarchyLink, isWritten, kindOf, type Link, typeOf, writerOf } from './links.ts';
import { type Item, type MemberItem, NO_OFFSET, type TypeItem } from './model.ts';
import type { Program } from './program.ts';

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
export function behindForwarders(start: Link): Link[] {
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
