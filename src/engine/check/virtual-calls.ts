/** Pairs each virtual call with each type that has been made, in whichever order the two are met. */
import { cached } from '../../binary/maps.ts';
import { canCast, lineage } from '../../dotnet/types/system/casting.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import type { Type } from '../../dotnet/types/system/types.ts';

interface Group<Call> {
  readonly receivers: Set<Type>;
  readonly calls: [Method, Call][];
}

/** Through variance and arrays, an interface over a reference type is also reached by other instances of it. */
function groupKey(type: Type): object {
  const isLoose =
    type.kind === 'defined' && type.isInterface && type.typeArguments.some((each) => each.isReferenceType);
  return isLoose ? type.definition : type;
}

function supertypesOf(type: Type): Type[] {
  if (type.kind !== 'array') return [...lineage(type), ...(type.kind === 'defined' ? type.interfaces : [])];
  const lists = type.isVector ? ['IList', 'IReadOnlyList'] : [];
  const generic = lists.map((name) => type.system.core(`System.Collections.Generic.${name}\`1`, [type.element]));
  return [type.baseType, ...generic].flatMap(supertypesOf);
}

export class VirtualCalls<Call> {
  readonly #groups = new Map<object, Group<Call>>();
  readonly #called = new Set<Method>();
  readonly #onPair: (receiver: Type, method: Method, call: Call) => void;

  constructor(onPair: (receiver: Type, method: Method, call: Call) => void) {
    this.#onPair = onPair;
  }

  addReceiver(type: Type): void {
    for (const supertype of supertypesOf(type)) {
      const { receivers, calls } = this.#groupOf(supertype);
      if (receivers.has(type)) continue;
      receivers.add(type);
      for (const [method, call] of calls) this.#pair(type, method, call);
    }
  }

  /** Only the first call of each method is kept. */
  addCall(method: Method, call: Call): void {
    if (this.#called.has(method)) return;
    this.#called.add(method);
    const { receivers, calls } = this.#groupOf(method.owner);
    calls.push([method, call]);
    for (const type of receivers) this.#pair(type, method, call);
  }

  #groupOf(type: Type): Group<Call> {
    return cached(this.#groups, groupKey(type), () => ({ receivers: new Set(), calls: [] }));
  }

  #pair(type: Type, method: Method, call: Call): void {
    if (canCast(type, method.owner)) this.#onPair(type, method, call);
  }
}
