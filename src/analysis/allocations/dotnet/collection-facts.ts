/** Facts about the framework's collections, whose code serves every element type and every way of using them. */
import type { Step } from '../../../dotnet/flow/steps.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';
import { allocation } from './effects.ts';
import { type Fact, only } from './fact.ts';
import type { Program } from './program.ts';
import { constant, UNKNOWN } from './value.ts';

/** The first .NET that compares a struct of the user's by its bits. */
const FIRST_BITWISE_VERSION = 8;

function isWholeNumber({ underlyingPrimitive }: Type): boolean {
  return underlyingPrimitive !== undefined && /int|^(bool|char)$/.test(underlyingPrimitive);
}

/** Measured: whole numbers with no padding between them, and no equality of its own. */
function hasOnlyBits({ layouts, system }: Program, struct: DefinedType): boolean {
  const { definition } = struct;
  if (['Equals', 'GetHashCode'].some((name) => definition.methodsNamed(name).length > 0)) return false;
  if (canCast(struct, system.core('System.IEquatable`1', [struct])) !== false) return false;
  const parts = struct.fields.flatMap((field) => (field.definition?.isStatic ? [] : field.type));
  if (!parts.every(isWholeNumber)) return false;
  const size = parts.reduce((sum, part) => sum + (layouts.storageOf(part)?.size ?? 0), 0);
  return size === layouts.storageOf(struct)?.size;
}

/** A search of such elements needs no comparer, and so no box. */
const isBitwiseEquatable: Fact = ({ program }, { definition, methodArguments: [type] }) => {
  if (program.runtime !== 'coreclr' || type?.kind !== 'defined' || !type.isValueType) return UNKNOWN;
  const isRecent = (definition?.module.assembly?.name.version[0] ?? 0) >= FIRST_BITWISE_VERSION;
  return isRecent && (isWholeNumber(type) || hasOnlyBits(program, type)) ? constant(true) : UNKNOWN;
};

/** Whichever class a frozen collection has, its delegate does no more than hash and compare. */
const findsAlternate: Fact = (site, { owner }) => {
  const [key, ...others] = typeArgumentsOf(owner);
  const comparer = site.program.system.core('System.Collections.Generic.IAlternateEqualityComparer`2', [
    others.at(-1) as Type,
    key,
  ]);
  if (comparer.kind !== 'defined') return undefined;
  for (const method of comparer.methods.filter(({ name }) => name !== 'Create'))
    site.invokeVirtual(
      method,
      method.argumentTypes.map(() => UNKNOWN),
      comparer,
    );
  return UNKNOWN;
};

/** An immutable collection's enumerator takes its stack from a pool, and a `foreach` gives it back. */
const walksTree: Fact = (site, method, args) => {
  const enumerator = method.name === 'GetEnumerator' ? method.signature.returnType : method.owner;
  const disposes = ({ subject, prefix, constraint }: Step): boolean =>
    subject?.kind === 'method' && subject.name === 'Dispose' && (prefix ? constraint : subject.owner) === enumerator;
  const isGivenBack = site.evaluation.flow.blocks.some(({ steps }) => steps.some(disposes));
  return isGivenBack ? only('once')(site, method, args) : undefined;
};

/** A segment that has been peeked at is never used again. Queues are told apart by their fields. */
const enqueues: Fact = (site, { owner }, [{ field }]) => {
  const { mentions, follows } = site.program;
  if (!follows || site.evaluation.isFramework) return undefined;
  const peeks = ({ callee, user }: { callee: Method; user: MethodDefinition }): boolean =>
    callee.owner.fullName === owner.fullName &&
    (field?.definition === undefined || mentions.usersOf(field.definition).includes(user));
  if (mentions.callsOutward('TryPeek').some(peeks)) {
    const segment = owner.system.core('System.Collections.Concurrent.ConcurrentQueueSegment`1', typeArgumentsOf(owner));
    site.add(allocation('object', segment, undefined, 'sometimes'));
  }
  return undefined;
};

const TREES = ['List`1', 'HashSet`1', 'SortedSet`1', 'Dictionary`2', 'SortedDictionary`2'];

export const COLLECTION_FACTS: Readonly<Record<string, Fact>> = {
  'System.Runtime.CompilerServices.RuntimeHelpers::IsBitwiseEquatable': isBitwiseEquatable,
  'System.Collections.Frozen.FrozenDictionary`2+AlternateLookupDelegate`1::Invoke': findsAlternate,
  'System.Collections.Frozen.FrozenSet`1+AlternateLookupDelegate`1::Invoke': findsAlternate,
  'System.Collections.Concurrent.ConcurrentQueue`1::Enqueue': enqueues,
  ...Object.fromEntries(
    TREES.flatMap((tree) => [
      [`System.Collections.Immutable.Immutable${tree}::GetEnumerator`, walksTree],
      [`System.Collections.Immutable.Immutable${tree}+Enumerator::MoveNext`, walksTree],
      [`System.Collections.Immutable.Immutable${tree}+Enumerator::Dispose`, walksTree],
    ]),
  ),
};
