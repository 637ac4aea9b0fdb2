/** Subtypes and overrides across all the inputs. Every walk is a loop over a set, so depth and cycles do no harm. */
import type { MemberItem, TypeItem } from './model.ts';
import type { Program } from './program.ts';

/** Each subtype, nearest first, with the direct supertype through which it was reached. */
export function subtypesOf(program: Program, type: TypeItem): Map<TypeItem, TypeItem> {
  const reached = new Map([[type, type]]);
  // A Map's iterator also visits what is added on the way.
  for (const supertype of reached.keys()) {
    for (const subtype of program.directSubtypes(supertype)) if (!reached.has(subtype)) reached.set(subtype, supertype);
  }
  reached.delete(type);
  return reached;
}

/** The type and its supertypes, less those in `seen`, to which they are added. */
export function ancestry(type: TypeItem, seen: Set<TypeItem> = new Set()): TypeItem[] {
  const found = [type];
  seen.add(type);
  for (const subtype of found) {
    for (const supertype of subtype.supertypes) {
      if (!seen.has(supertype)) found.push(supertype);
      seen.add(supertype);
    }
  }
  return found;
}

interface Overrides {
  /** The methods that override or implement it. */
  readonly below: readonly MemberItem[];
  /** Those that it overrides or implements, also on behalf of a subclass that inherits it. */
  readonly above: readonly MemberItem[];
  /** The types of which an object that runs it can be an instance. */
  readonly receivers: ReadonlySet<TypeItem>;
}

const NO_OVERRIDES: Overrides = { below: [], above: [], receivers: new Set() };

export function overridesOf(program: Program, member: MemberItem): Overrides {
  if (!member.isVirtual) return NO_OVERRIDES;
  const method = member.identity;
  const below = new Set<MemberItem>();
  const above = new Set<MemberItem>();
  const receivers = new Set<TypeItem>();
  for (const type of [method.owner, ...subtypesOf(program, method.owner).keys()]) {
    program.within(type, () => {
      const own = type === method.owner ? [method] : type.implementationsOf(method);
      for (const other of own) if (other.identity !== method) below.add(other);
      if (!own.includes(method)) return;
      for (const supertype of ancestry(type, receivers).slice(1)) {
        if (supertype.view === undefined) program.resolveUsesOf(supertype);
        for (const base of method.overridableNames.flatMap((name) => supertype.methodsNamed(name))) {
          if (base !== method && base.isVirtual && type.implementationsOf(base).includes(method)) above.add(base);
        }
      }
    });
  }
  return { below: [...below], above: [...above], receivers };
}
