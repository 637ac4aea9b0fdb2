/** For the gate: the calls by which the user's code leaves a callback with a library, and where that may keep it. */
import { addTo, cached } from '../../../binary/maps.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { isDelegateType } from './allocations.ts';
import { mayBe } from './candidates.ts';
import type { Program } from './program.ts';

/** These are done with a callback when they return, or run it on another thread, unless they make an object with it. */
const KEEP_NOTHING =
  /^System\.(Collections\.(Generic|Concurrent|Immutable|Frozen)\.|(Array|String|MemoryExtensions|Delegate)$|Runtime\.CompilerServices\.|Threading\.(Interlocked|Volatile|ThreadPool|Tasks\.(Parallel|TaskFactory))\b)/;

export interface Registration {
  readonly callee: Method;
  readonly user: MethodDefinition;
  /** The types of the objects that may have the callback afterwards. */
  readonly homes: readonly Type[];
  /** The callback is in the result, and so is gone with it unless the user keeps that. */
  readonly isQuery: boolean;
}

export function isInterface(type: Type): boolean {
  return type.kind === 'defined' && type.isInterface;
}

function isCallback(type: Type): boolean {
  if (type.kind === 'unresolved') return type.isValueType !== true && type.primitive === undefined;
  if (
    type.kind !== 'defined' ||
    /^System\.(Collections\.(Generic\.)?I(?!\w*Comparer)|Array$|Type$)/.test(type.fullName)
  )
    return false;
  return isDelegateType(type) || type.definition.isAbstract;
}

function namespaceOf({ fullName }: Type): string {
  return fullName.slice(0, fullName.lastIndexOf('.') + 1);
}

/** A `CancellationTokenSource` goes with its token, a `TaskCompletionSource` with its task, and a listener with both. */
function areCompanions(a: Type, b: Type): boolean {
  const [left, right] = [a, b].map(({ fullName }) => fullName.replace(/((Completion)?Source|Listener)?(`\d+)?$/, ''));
  return (
    left === right && a.fullName !== b.fullName && [a, b].some(({ fullName }) => /(Source|Listener)\b/.test(fullName))
  );
}

function registrationOf(callee: Method, user: MethodDefinition): Registration | undefined {
  const { owner, name, isStatic, signature } = callee;
  const { parameters, returnType } = signature;
  if (isDelegateType(owner) || !parameters.some(isCallback)) return undefined;
  if (KEEP_NOTHING.test(owner.fullName) && name !== '.ctor') return undefined;
  if (owner.fullName.startsWith('System.Threading.Tasks.Task') && name === 'Run') return undefined;
  const isQuery = owner.fullName.startsWith('System.Linq.');
  if (isQuery) return isInterface(returnType) ? { callee, user, homes: [returnType], isQuery } : undefined;
  // An extension method takes its receiver first.
  const homes = [owner, returnType, ...parameters.slice(0, isStatic && parameters.length > 1 ? 1 : 0)];
  return { callee, user, homes: homes.filter(({ primitive }) => primitive === undefined), isQuery };
}

export class Registrations {
  readonly #all: readonly Registration[];
  readonly #byHome = new Map<Type, Registration[]>();
  readonly #byType = new Map<Type, readonly Registration[]>();

  constructor(program: Program) {
    const { mentions, libraries } = program;
    this.#all = mentions.callsOutward().flatMap(({ callee, user }) => {
      const isOutward = callee.definition === undefined || !libraries.isUsers(callee.definition.module);
      return (isOutward && libraries.isUsers(user.module) && program.aside(() => registrationOf(callee, user))) || [];
    });
    for (const one of this.#all) for (const home of one.homes) addTo(this.#byHome, home, one);
  }

  /** Those that an object of this type may have. */
  keptBy(type: Type): readonly Registration[] {
    if (type.primitive !== undefined) return [];
    const isHome = (home: Type): boolean => mayBe(type, home) || mayBe(home, type) || areCompanions(type, home);
    return cached(this.#byType, type, () => [...this.#byHome].flatMap(([home, all]) => (isHome(home) ? all : [])));
  }

  /** Those that leave a delegate of this type with some class in the namespace of `caller`. */
  near(caller: Type, delegate: Type): Registration[] {
    return this.#all.filter(
      ({ callee: { owner, signature }, isQuery }) =>
        !isQuery &&
        namespaceOf(owner) === namespaceOf(caller) &&
        signature.parameters.some((one) => mayBe(one, delegate)),
    );
  }
}
