/**
 * Which types convert to which, as CoreCLR decides it. ECMA-335 I.8.7 describes nearly the same rules.
 *
 * Every answer has three values. `undefined` means that an unresolved type hides it: `Stream` may or may not derive from
 * a missing class. A type parameter is taken as its constraints describe it, so `T` to `string` is a plain no.
 */
import { LIMITS } from '../../../binary/limits.ts';
import { cached } from '../../../binary/maps.ts';
import type { PrimitiveName } from '../../signatures/type-signature.ts';
import { typeArgumentsOf } from './members.ts';
import { ExpansionError } from './type-system.ts';
import type { Answer, ArrayType, DefinedType, Type, UnresolvedType } from './types.ts';

/** The interfaces that `T[]` has although `System.Array` does not, in reflection's order. */
export const VECTOR_INTERFACES: ReadonlySet<string> = new Set(
  ['IList', 'ICollection', 'IEnumerable', 'IReadOnlyList', 'IReadOnlyCollection'].map(
    (name) => `System.Collections.Generic.${name}\`1`,
  ),
);

/** In an array or behind a pointer, an unsigned integer passes for the signed one. `bool` and `char` pass for nothing. */
const SIGNED: Partial<Record<PrimitiveName, PrimitiveName>> = {
  uint8: 'int8',
  uint16: 'int16',
  uint32: 'int32',
  uint64: 'int64',
  'native uint': 'native int',
};

function some<Item>(items: Iterable<Item>, test: (item: Item) => Answer): Answer {
  let answer: Answer = false;
  for (const item of items) {
    const one = test(item);
    if (one) return true;
    if (one === undefined) answer = undefined;
  }
  return answer;
}

function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

function either(first: Answer, second: Answer): Answer {
  return first || second || (first === false ? second : undefined);
}

function both(first: Answer, second: () => Answer): Answer {
  return first === false ? false : not(either(not(first), not(second())));
}

export function isVectorInterface(type: Type): boolean {
  if (type.kind !== 'defined' && type.kind !== 'unresolved') return false;
  const { fullName, typeArguments, system } = type;
  return VECTOR_INTERFACES.has(fullName) && typeArguments.length === 1 && system.core(fullName, typeArguments) === type;
}

/** The type and each base type that is known. */
export function lineage(type: Type): Type[] {
  const types: Type[] = [];
  for (let level: Type | undefined = type; level !== undefined; level = level.baseType) types.push(level);
  return types;
}

/** An unresolved type may have any members and interfaces, but these two have no interface in any core library. */
export function isOpaque(type: Type): boolean {
  return type.kind === 'unresolved' && type.primitive !== 'object' && type.fullName !== 'System.ValueType';
}

/** Whether the class `to` is among the bases of `top`, the last type of a lineage. */
function derivesUnseen(top: Type, to: DefinedType | UnresolvedType): Answer {
  if (!isOpaque(top) || (to.kind === 'defined' && to.definition.isSealed)) return false;
  if (!top.isValueType) return undefined;
  return to === to.system.core('System.Enum') ? undefined : to === to.system.core('System.ValueType');
}

/** The primitive that a value is stored as; `null` when there is none, and `undefined` for what may be an enum. */
function storedAs(type: Type): PrimitiveName | null | undefined {
  if (type.underlyingPrimitive !== undefined) return type.isValueType ? type.underlyingPrimitive : null;
  return type.kind === 'unresolved' && type.isValueType !== false && !type.nullableArgument ? undefined : null;
}

function sameStorage(from: Type, to: Type, aliases: typeof SIGNED): Answer {
  const [left, right] = [storedAs(from), storedAs(to)];
  if (left === null || right === null) return false;
  return left && right && (aliases[left] ?? left) === (aliases[right] ?? right);
}

/** One question, and the smaller ones that variance leads to. */
class CastSearch {
  /** By the ids of a pair. A pair that is still being worked on counts as no, which ends a cycle. */
  readonly #answers = new Map<string, Answer>();
  #depth = 0;

  cast(from: Type, to: Type): Answer {
    if (from === to) return true;
    const key = `${from.id} ${to.id}`;
    if (!this.#answers.has(key)) {
      this.#answers.set(key, false);
      this.#answers.set(key, this.#decide(from, to));
    }
    return this.#answers.get(key);
  }

  /** As elements of arrays, or targets of pointers. */
  element(from: Type, to: Type): Answer {
    if (from === to) return true;
    return either(this.#reference(from, to), sameStorage(from, to, SIGNED));
  }

  #reference(from: Type, to: Type): Answer {
    if (from === to) return true;
    return both(from.kind === 'parameter' ? from.isReferenceType === true : from.isReferenceType, () =>
      this.cast(from, to),
    );
  }

  #decide(from: Type, to: Type): Answer {
    switch (from.kind) {
      case 'pointer':
      case 'byref':
        return to.kind === from.kind && this.element(from.element, to.element);
      case 'functionPointer':
        return false;
      case 'parameter':
        if (to === from.system.object || from.bounds.includes(to)) return true;
        if (from.isValueType && to === from.system.core('System.ValueType')) return true;
        return some(from.bounds, (bound) => bound.kind !== 'parameter' && this.cast(bound, to));
      case 'array':
        return this.#array(from, to);
      default:
        return this.#named(from, to);
    }
  }

  #array(from: ArrayType, to: Type): Answer {
    if (to.kind === 'array') {
      return from.rank === to.rank && (from.isVector || !to.isVector) && this.element(from.element, to.element);
    }
    if (isVectorInterface(to)) return from.isVector && this.element(from.element, typeArgumentsOf(to)[0]);
    return this.cast(from.baseType, to);
  }

  #named(from: Type, to: Type): Answer {
    if (to === from.system.object) return true;
    if (to.kind !== 'defined' && to.kind !== 'unresolved') return false;
    const levels = lineage(from);
    if (levels.includes(to)) return true;
    if (to.isValueType || to.primitive !== undefined) return false;
    if (to.kind === 'defined' && to.isInterface) return this.#implements(levels, to);
    if (to.kind === 'defined' && from.kind === 'defined' && from.definition === to.definition)
      return this.#variant(from, to);
    const derives = derivesUnseen(levels[levels.length - 1], to);
    // Nothing tells a missing class from a missing interface, unless it is one that the runtime relies on.
    return to.kind === 'defined' || to.baseType !== undefined ? derives : either(derives, this.#implements(levels, to));
  }

  #implements(levels: readonly Type[], to: DefinedType | UnresolvedType): Answer {
    const [from] = levels;
    // A missing core library's classes can have missing interfaces, but none that we can see.
    const unseen = (to.kind === 'defined' ? levels.slice(-1) : levels).some(isOpaque) ? undefined : false;
    if (from.kind !== 'defined') return unseen;
    if (from.interfaces.has(to)) return true;
    const instances = to.kind === 'defined' ? [from, ...from.interfacesOf(to.definition)] : [];
    const converts = some(instances, (instance) => this.#variant(instance as DefinedType, to as DefinedType));
    return either(converts, from.interfacesOf(undefined).length > 0 ? undefined : unseen);
  }

  #variant(from: DefinedType, to: DefinedType): Answer {
    const { definition } = to;
    if (from.definition !== definition) return false;
    if (++this.#depth > LIMITS.nesting.most) throw new ExpansionError(definition, 'nesting');
    const fails = some(definition.genericParameters.entries(), ([i, { variance }]) => {
      const [left, right] = [from.typeArguments[i], to.typeArguments[i]];
      if (variance === undefined) return left !== right;
      return not(variance === 'out' ? this.#reference(left, right) : this.#reference(right, left));
    });
    this.#depth--;
    return not(fails);
  }
}

const CASTS = new WeakMap<Type, Map<Type, Answer>>();

/** Whether `castclass to` accepts an object of type `from`, a value being boxed. A boxed `T` is also a `T?`. */
export function canCast(from: Type, to: Type): Answer {
  if (from === to || from === to.nullableArgument) return true;
  const answers = cached(CASTS, from, () => new Map<Type, Answer>());
  if (!answers.has(to)) answers.set(to, new CastSearch().cast(from, to));
  return answers.get(to);
}

/** Whether a variable of type `to` can hold a `from` as it is, with no box and no conversion. ECMA-335 I.8.7.3 */
export function isAssignable(from: Type, to: Type): Answer {
  if (from === to) return true;
  if (from.kind !== 'pointer' && from.kind !== 'byref') return new CastSearch().element(from, to);
  // Writing through a pointer would undo covariance.
  return to.kind === from.kind && sameStorage(from.element, to.element, SIGNED);
}

/** Whether `unbox to` accepts a box of `boxed`. An enum and the primitive under it pass for each other, but not in a `T?`. */
export function canUnbox(boxed: Type, to: Type): Answer {
  return boxed === (to.nullableArgument ?? to) || sameStorage(boxed, to, {});
}

/**
 * The nearest type that objects of both types can be cast to, as where two paths meet: a shared base class, else the
 * first shared interface, else `object`. `undefined` when an unresolved type may hide a nearer one. ECMA-335 III.1.8.1.3
 */
export function commonSupertype(a: Type, b: Type): Type | undefined {
  const { system } = a;
  const [upward, downward] = [canCast(a, b), canCast(b, a)];
  if (upward || downward) return upward ? b : a;
  if (upward === undefined || downward === undefined) return undefined;
  if (
    a.kind === 'array' &&
    b.kind === 'array' &&
    a.rank === b.rank &&
    a.element.isReferenceType &&
    b.element.isReferenceType
  ) {
    const element = commonSupertype(a.element, b.element);
    return element && system.array(element, a.isVector && b.isVector ? undefined : a.rank);
  }
  const levels = (a.kind === 'parameter' ? a.bounds : [a]).flatMap(lineage).filter((level) => level !== system.object);
  const interfaces = levels.flatMap((level) => (level.kind === 'defined' ? [...level.interfaces] : []));
  for (const candidate of [...levels, ...new Set(interfaces)]) {
    const answer = canCast(b, candidate);
    if (answer !== false) return answer && candidate;
  }
  return levels.some(isOpaque) ? undefined : system.object;
}
