/**
 * What a virtual call runs, in CoreCLR's order. ECMA-335 II.12.2 and its augments for default and static members.
 *
 * An interface method is looked for class by class, from the object's own upwards. Each class is asked first for the
 * exact interface and then for one that variance converts to it, so a derived class's near match beats a base class's
 * exact one. A class answers with one of its virtual slots, and the object's override of that slot runs. Only when no
 * class answers do the interfaces' own bodies count, and then the most specific one must be alone.
 */
import type { MethodDefinition } from '../method-definition.ts';
import { canCast, isOpaque, isVectorInterface, lineage } from './casting.ts';
import { type Method, typeArgumentsOf } from './members.ts';
import {
  definedLineage,
  explicitOverride,
  finalOverride,
  inheritedSlot,
  methodIn,
  slotOf,
  startsSlot,
} from './overrides.ts';
import { virtualsLike } from './shapes.ts';
import type { DefinedType, Type } from './types.ts';

type Dispatch =
  | { readonly outcome: 'found'; readonly method: Method }
  | {
      /**
       * - `abstract`: the last word is an abstract method. For an interface's, .NET throws EntryPointNotFoundException.
       * - `ambiguous`: no default body is the most specific, and .NET throws AmbiguousImplementationException.
       * - `notImplemented`: the type does not have the method.
       * - `unknown`: it depends on something unresolved, or on a type parameter.
       */
      readonly outcome: 'abstract' | 'ambiguous' | 'notImplemented' | 'unknown';
      readonly method?: undefined;
    };

const UNKNOWN: Dispatch = { outcome: 'unknown' };
const NOT_IMPLEMENTED: Dispatch = { outcome: 'notImplemented' };

function reached(method: Method): Dispatch {
  return method.definition?.isAbstract ? { outcome: 'abstract' } : { outcome: 'found', method };
}

function throughSlot(receiver: DefinedType, method: MethodDefinition): Dispatch {
  return reached(methodIn(receiver, method.isStatic ? method : finalOverride(receiver, method)));
}

function isPublic({ access }: MethodDefinition): boolean {
  return access === 'public';
}

/** The method that the class `type` itself maps the interface method `wanted` to. Both are in the same terms. */
function mappedBy(type: DefinedType, wanted: Method): MethodDefinition | undefined {
  const explicit = explicitOverride(type, wanted);
  if (explicit !== undefined || wanted.isStatic) return explicit;
  const { baseType } = type;
  const own = virtualsLike(type, wanted).find(isPublic);
  if (baseType?.kind !== 'defined' || !baseType.interfaces.has(wanted.owner))
    return own ?? inheritedSlot(type, wanted, isPublic);
  // Naming an inherited interface again lets the class's own methods take it over, but not the inherited ones.
  return type.declaredInterfaces.includes(wanted.owner) ? own : undefined;
}

function mappedByClasses(receiver: DefinedType, wanted: DefinedType, method: MethodDefinition): Dispatch | undefined {
  const { system } = receiver;
  for (const level of definedLineage(receiver)) {
    const open = system.defined(level.definition);
    const instances = open.interfacesOf(wanted.definition) as readonly DefinedType[];
    for (const isExact of [true, false]) {
      for (const instance of instances) {
        const actual = system.substitute(instance, level);
        const fits = isExact ? actual === wanted : actual !== wanted && canCast(actual, wanted);
        const mapped = fits === false ? undefined : mappedBy(open, instance.method(method));
        if (mapped !== undefined) return fits ? throughSlot(receiver, mapped) : UNKNOWN;
      }
    }
  }
  return undefined;
}

/** The body that the interface `source` gives `method` of any interface that `fits`. */
function defaultIn(source: DefinedType, method: MethodDefinition, fits: (type: Type) => boolean): Method | undefined {
  const { declaringType } = method;
  if (source.definition === declaringType)
    return fits(source) && !method.isAbstract ? source.method(method) : undefined;
  const body = (source.interfacesOf(declaringType) as readonly DefinedType[])
    .filter(fits)
    .map((instance) => explicitOverride(source, instance.method(method)))
    .find(Boolean);
  return body && methodIn(source, body);
}

/** Drops each body whose interface another's can be cast to. In a search by variance, two instances of one interface tie. */
function mostSpecific(bodies: readonly Method[], isExact: boolean): Method[] {
  const beats = (a: Method, b: Method): boolean =>
    (isExact || a.definition?.declaringType !== b.definition?.declaringType) && canCast(a.owner, b.owner) === true;
  let best: Method[] = [];
  for (const body of bodies) {
    const first = best.findIndex((other) => beats(body, other));
    if (first >= 0) best = best.with(first, body).filter((other) => other === body || !beats(body, other));
    else if (!best.some((other) => beats(other, body))) best.push(body);
  }
  return best;
}

function defaultBody(receiver: DefinedType, wanted: DefinedType, method: MethodDefinition): Dispatch | undefined {
  // The runtime meets the interfaces that each class adds, from the object's own class upwards.
  const added = definedLineage(receiver).flatMap(({ interfaces, baseType }) =>
    [...interfaces].filter((type) => baseType?.kind !== 'defined' || !baseType.interfaces.has(type)),
  );
  const sources = (receiver.isInterface ? [receiver, ...added] : added).filter((type) => type.kind === 'defined');
  for (const isExact of [true, false]) {
    const fits = (type: Type): boolean => (isExact ? type === wanted : canCast(type, wanted) === true);
    const bodies = sources.flatMap((source) => defaultIn(source, method, fits) ?? []);
    const best = mostSpecific(bodies, isExact);
    if (best.length > 0) return isExact && best.length > 1 ? { outcome: 'ambiguous' } : reached(best[0]);
  }
  return undefined;
}

function dispatchInterface(receiver: DefinedType, wanted: DefinedType, method: MethodDefinition): Dispatch {
  const mapped = receiver.isInterface ? undefined : mappedByClasses(receiver, wanted, method);
  if (mapped !== undefined) return mapped;
  const top = lineage(receiver).at(-1) as Type;
  if (isOpaque(top)) return UNKNOWN;
  return defaultBody(receiver, wanted, method) ?? (canCast(receiver, wanted) === false ? NOT_IMPLEMENTED : UNKNOWN);
}

/** A method that is not found can still be overridden by name and signature, as `Object::ToString` often is. */
function dispatchUnresolved(receiver: DefinedType, method: Method): Dispatch {
  const { owner } = method;
  const isInherited = canCast(receiver, owner) === true && !receiver.interfaces.has(owner);
  for (const level of definedLineage(receiver)) {
    let mapped = explicitOverride(level, method);
    if (level.interfaces.has(owner)) mapped ??= mappedBy(level, method);
    else if (isInherited) mapped ??= virtualsLike(level, method).find((found) => slotIsInherited(level, found));
    if (mapped !== undefined) return throughSlot(receiver, mapped);
  }
  return UNKNOWN;
}

function slotIsInherited(type: DefinedType, method: MethodDefinition): boolean {
  return !startsSlot(slotOf(type.method(method)).definition ?? method);
}

/** The runtime lends a vector the generic methods of `System.SZArrayHelper`, whose `this` is the array. */
function dispatchVector({ owner, name }: Method): Dispatch {
  const helper = owner.system.core('System.SZArrayHelper');
  const [definition] = helper.kind === 'defined' ? helper.definition.methodsNamed(name) : [];
  return definition === undefined
    ? UNKNOWN
    : reached(owner.system.method(definition).instantiate(typeArgumentsOf(owner)));
}

function dispatchUninstantiated(receiver: Type, method: Method): Dispatch {
  const { owner, definition } = method;
  if (method.arrayMethod !== undefined || definition?.isVirtual === false) return reached(method);
  if (receiver.kind === 'array') {
    if (!isVectorInterface(owner)) return dispatchUninstantiated(receiver.baseType, method);
    const fits = canCast(receiver, owner);
    return fits ? dispatchVector(method) : fits === false ? NOT_IMPLEMENTED : UNKNOWN;
  }
  if (receiver.kind !== 'defined') return UNKNOWN;
  if (definition === undefined || owner.kind !== 'defined') return dispatchUnresolved(receiver, method);
  if (owner.isInterface) return dispatchInterface(receiver, owner, definition);
  if (receiver.ancestor(owner.definition) !== undefined) return throughSlot(receiver, definition);
  return canCast(receiver, owner) === false ? NOT_IMPLEMENTED : UNKNOWN;
}

/**
 * What `callvirt method` runs on an object whose exact type is `receiver`, or what a static virtual method is for that
 * type. A generic method keeps its arguments, and a method that is not virtual is its own answer.
 */
export function dispatch(receiver: Type, method: Method): Dispatch {
  const result = dispatchUninstantiated(receiver, method.uninstantiated);
  if (result.method === undefined || method.methodArguments.length === 0) return result;
  return { outcome: 'found', method: result.method.instantiate(method.methodArguments) };
}

/** What `constrained. type` makes of the call after it. ECMA-335 III.2.1 */
type ConstrainedCall =
  /** A reference type: the pointer is read, and an ordinary `callvirt` follows. */
  | { readonly action: 'dereference' }
  /** A static method, or the value type's own method, which takes the pointer as `this`. */
  | { readonly action: 'call'; readonly target: Dispatch }
  /** The value type only inherits the method, from a class or an interface, so the value is boxed. */
  | { readonly action: 'box'; readonly target: Dispatch }
  | { readonly action: 'unknown' };

export function constrainedCall(type: Type, method: Method): ConstrainedCall {
  if (!method.isStatic && type.isReferenceType) return { action: 'dereference' };
  if (type.kind !== 'defined' && method.owner !== type) return { action: 'unknown' };
  const target = method.owner === type && !method.isStatic ? reached(method) : dispatch(type, method);
  if (method.isStatic || target.method?.owner === type) return { action: 'call', target };
  // All of the type's own methods are known, so an unknown target in one of its base classes is still an inherited one.
  const isInherited = target.outcome !== 'unknown' || lineage(type).includes(method.owner);
  return isInherited ? { action: 'box', target } : { action: 'unknown' };
}
