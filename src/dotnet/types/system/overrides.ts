/**
 * Which method overrides which in a chain of classes. ECMA-335 II.10.3
 *
 * A slot is named by the method that introduced it, so there is no table to copy from base to derived type: each
 * definition keeps only the slots that it fills itself, and a lookup walks up the chain. As in the runtime, all of this
 * is settled on the definition over its own parameters. In `C<T>` with `M(T)` and `M(int)` the two stay apart for `C<int>`.
 */
import { hasFlag } from '../../../binary/flags.ts';
import { cached, groupBy } from '../../../binary/maps.ts';
import { MethodAttributes } from '../../metadata/flags.ts';
import { NIL } from '../../metadata/token.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { ExplicitOverride, TypeDefinition } from '../type-definition.ts';
import { lineage } from './casting.ts';
import type { Method } from './members.ts';
import { virtualsLike } from './shapes.ts';
import type { DefinedType, Type } from './types.ts';

const PRESERVE_BASE_OVERRIDES = 'System.Runtime.CompilerServices.PreserveBaseOverridesAttribute';

const SLOTS = new WeakMap<Method, MethodDefinition>();
const EXPLICIT = new WeakMap<DefinedType, Map<string, Map<Method, MethodDefinition>>>();
const ROWS = new WeakMap<TypeDefinition, Map<string, ExplicitOverride[]>>();
const EXPLICIT_SLOTS = new WeakMap<DefinedType, Map<MethodDefinition, MethodDefinition>>();
const NAMED_SLOTS = new WeakMap<DefinedType, Map<string, Map<MethodDefinition, MethodDefinition>>>();
const NO_SLOTS: ReadonlyMap<MethodDefinition, MethodDefinition> = new Map();

/** The type and its base types, as far as they are resolved. */
export function definedLineage(type: Type | undefined): DefinedType[] {
  return type === undefined ? [] : lineage(type).filter((level) => level.kind === 'defined');
}

export function startsSlot(method: MethodDefinition): boolean {
  return hasFlag(method.flags, MethodAttributes.NewSlot);
}

function slotDefinition({ system }: DefinedType, definition: MethodDefinition): MethodDefinition {
  if (!definition.isVirtual || definition.isStatic || startsSlot(definition)) return definition;
  const method = system.method(definition);
  return cached(SLOTS, method, () => inheritedSlot(method.owner, method) ?? definition);
}

/**
 * The slot in the base types of `type` whose method is like `wanted`. When several are, as after `newslot` or when type
 * arguments make two signatures equal, the runtime takes the one that was introduced last.
 */
export function inheritedSlot(
  type: Type,
  wanted: Method,
  accept: (method: MethodDefinition) => boolean = () => true,
): MethodDefinition | undefined {
  const bases = definedLineage(type.baseType);
  const slots: MethodDefinition[] = [];
  for (const base of bases)
    for (const found of virtualsLike(base, wanted)) if (accept(found)) slots.push(slotDefinition(base, found));
  if (slots.length < 2) return slots.at(0);
  const age = ({ declaringType }: MethodDefinition): number => declaringType.baseTypes.length;
  return slots.sort((a, b) => age(a) - age(b) || a.token - b.token).at(-1);
}

/**
 * The method that introduced the slot that `method` is in, with no arguments of its own: `Object::ToString` for
 * `List<int>::ToString`. Calls to methods with one slot always reach the same code.
 */
export function slotOf(method: Method): Method {
  const { owner, definition } = method;
  if (owner.kind !== 'defined' || definition === undefined) return method.uninstantiated;
  return methodIn(owner, slotDefinition(owner, definition));
}

/** `definition`, which `type` or one of its bases declares, as a method of that instance. */
export function methodIn(type: DefinedType, definition: MethodDefinition): Method {
  const { declaringType } = definition;
  const owner = type.ancestor(declaringType);
  if (owner === undefined)
    throw type.definition.fault('overrides among its own or inherited methods', `one of ${declaringType.fullName}`);
  return owner.method(definition);
}

/** The body for each declaration of some MethodImpl rows, in the terms of `type`'s arguments. */
function bodiesOf({ scope }: DefinedType, rows: readonly ExplicitOverride[]): Map<Method, MethodDefinition> {
  const bodies = new Map<Method, MethodDefinition>();
  for (const { declaration, body } of rows) {
    const declared = scope.method(declaration.token);
    const { definition } = scope.method(body.token);
    if (definition !== undefined && !bodies.has(declared)) bodies.set(declared, definition);
  }
  return bodies;
}

/** What the type's MethodImpl rows give `declared`. A number has a hundred, so only those of its name are resolved. */
export function explicitOverride(type: DefinedType, declared: Method): MethodDefinition | undefined {
  const { definition } = type;
  const byName = cached(ROWS, definition, () => groupBy(definition.explicitOverrides, (row) => row.declaration.name));
  const rows = byName.get(declared.name);
  if (rows === undefined) return undefined;
  const known = cached(EXPLICIT, type, () => new Map<string, Map<Method, MethodDefinition>>());
  return cached(known, declared.name, () => bodiesOf(type, rows)).get(declared);
}

/** By slot of a class, what the MethodImpl rows of `type`, an open one, put there. */
function explicitSlots(type: DefinedType): ReadonlyMap<MethodDefinition, MethodDefinition> {
  const { module, token } = type.definition;
  if (module.tables.MethodImpl.firstWhere('Class', token) === NIL) return NO_SLOTS;
  return cached(EXPLICIT_SLOTS, type, () => {
    const filled = new Map<MethodDefinition, MethodDefinition>();
    const rows = type.definition.explicitOverrides.filter(
      (row) => !row.declaration.declaringType?.resolve()?.isInterface,
    );
    for (const [{ definition }, body] of bodiesOf(type, rows)) {
      if (definition === undefined) continue;
      filled.set(slotDefinition(type, definition), body);
      // A covariant return has a slot of its own, which an override of the wider method must take over too.
      const { baseType } = type;
      const replaced = baseType?.kind === 'defined' ? finalOverride(baseType, definition) : undefined;
      if (replaced?.hasAttribute(PRESERVE_BASE_OVERRIDES)) filled.set(slotDefinition(type, replaced), body);
    }
    return filled;
  });
}

/** What the definition of `level` itself puts in a slot. Without a MethodImpl row, only a method of its name can. */
function fillerOf(level: DefinedType, slot: MethodDefinition): MethodDefinition | undefined {
  const type = level.system.defined(level.definition);
  return explicitSlots(type).get(slot) ?? namedFiller(type, slot);
}

/** Only overloads are worth a table. */
function namedFiller(type: DefinedType, slot: MethodDefinition): MethodDefinition | undefined {
  const named = type.definition.methodsNamed(slot.name);
  if (named.length < 2) return named.find((method) => method.isVirtual && slotDefinition(type, method) === slot);
  const known = cached(NAMED_SLOTS, type, () => new Map<string, Map<MethodDefinition, MethodDefinition>>());
  const slots = (): Map<MethodDefinition, MethodDefinition> =>
    new Map(named.filter(({ isVirtual }) => isVirtual).map((method) => [slotDefinition(type, method), method]));
  return cached(known, slot.name, slots).get(slot);
}

/** What a virtual call of the class method `method` runs on an object of `type`. */
export function finalOverride(type: DefinedType, method: MethodDefinition): MethodDefinition {
  const levels = definedLineage(type);
  const visited = new Set<MethodDefinition>();
  let current = method;
  // An explicit override is in a slot of its own too, and whatever overrides it there takes over both.
  for (let slot = slotDefinition(type, current); !visited.has(slot); slot = slotDefinition(type, current)) {
    visited.add(slot);
    let filler: MethodDefinition | undefined;
    for (let i = 0; filler === undefined && i < levels.length; i++) filler = fillerOf(levels[i], slot);
    current = filler ?? current;
  }
  return current;
}
