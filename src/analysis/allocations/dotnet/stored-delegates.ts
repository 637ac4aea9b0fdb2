/**
 * The methods behind a delegate that the inputs keep somewhere: in an event, a field, an array or a collection.
 * The search goes back from its holder, and reads only the methods that touch a holder on the way.
 */
import { hasFlag } from '../../../binary/flags.ts';
import { cached } from '../../../binary/maps.ts';
import { analyseFlow } from '../../../dotnet/flow/method-flow.ts';
import { FieldAttributes } from '../../../dotnet/metadata/flags.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Field, Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { DelegateLinks, Holder, holderFor, type SharedHolders } from './delegate-links.ts';
import { invitesSerialiser, type Store } from './field-stores.ts';
import { bareName } from './mentions.ts';
import type { Program } from './program.ts';
import { type DelegateTarget, isSameTarget } from './value.ts';

const ASSUMPTION =
  'An event, a field or a collection of the inputs has the delegates that the inputs put in it: one from elsewhere may allocate.';
/** A search that has to read more methods than this, or finds more delegates, is given up. */
const MOST_METHODS = 128;
const MOST_TARGETS = 32;

type Made = NonNullable<Holder['made']>;

interface Shared {
  readonly role: 'field' | 'parameter' | 'result';
  /** The methods that name the field or the method. */
  users(): readonly MethodDefinition[];
  bodies?(): readonly MethodDefinition[];
}

export class StoredDelegates implements SharedHolders {
  readonly #program: Program;
  readonly #links = new Map<MethodDefinition, DelegateLinks | undefined>();
  readonly #fields = new Map<FieldDefinition, Holder>();
  /** Virtual methods that are named alike share theirs, since a call of one may run another. */
  readonly #methods = new Map<MethodDefinition | string, readonly Holder[]>();
  readonly #shared = new Map<Holder, Shared>();
  readonly #found = new Map<Holder, readonly Made[]>();

  constructor(program: Program) {
    this.#program = program;
  }

  inField(field: Field): readonly DelegateTarget[] | undefined {
    const holder = this.ofField(field);
    return holder?.kind === 'delegate' ? this.#targetsOf(holder, field.type) : undefined;
  }

  /** Behind the delegate of type `type` that `caller` invokes at `offset`. */
  invokedAt(caller: Method, offset: number, type: Type): readonly DelegateTarget[] | undefined {
    if (!this.isInput(caller)) return undefined;
    const holder = this.#linksOf(caller.definition as MethodDefinition)?.invoked.get(offset);
    return holder?.kind === 'delegate' && this.#behind(holder, false) ? this.#targetsOf(holder, type) : undefined;
  }

  isInput({ definition }: Method | Field): boolean {
    const { libraries } = this.#program;
    return definition !== undefined && libraries.isUsers(definition.module);
  }

  isCalledByLibrary({ definition }: Method): boolean {
    // An event's subscribers from elsewhere come under the stated assumption.
    if (!definition?.isVirtual || /^(add|remove)_/.test(bareName(definition.name))) return false;
    const { baseTypes, allInterfaces } = definition.declaringType;
    return [...baseTypes, ...allInterfaces].some((parent) => {
      const type = parent.resolve();
      if (type === undefined) return true;
      return !this.#program.libraries.isUsers(type.module) && type.methodsNamed(bareName(definition.name)).length > 0;
    });
  }

  ofField(field: Field): Holder | undefined {
    const { definition } = field;
    if (definition === undefined || !this.isInput(field) || invitesSerialiser(definition)) return undefined;
    const { system, mentions } = this.#program;
    return cached(this.#fields, definition, () => {
      const holder = holderFor(system.defined(definition.declaringType).field(definition).type);
      if (holder.kind === 'delegate') holder.isOpen = this.#hasOnlyDefault(definition);
      this.#shared.set(holder, { role: 'field', users: () => mentions.usersOf(definition) });
      return holder;
    });
  }

  ofMethod(method: Method): readonly Holder[] | undefined {
    const { definition } = method;
    if (definition === undefined || definition.declaringType.typeKind === 'delegate') return undefined;
    const { isVirtual } = definition;
    if (!isVirtual && (!this.isInput(method) || definition.body === undefined)) return undefined;
    const { system, mentions } = this.#program;
    const { argumentTypes, signature } = system.method(definition);
    const name = bareName(definition.name);
    return cached(this.#methods, isVirtual ? `${name} ${argumentTypes.length}` : definition, () =>
      [...argumentTypes, signature.returnType].map((type, i) => {
        const holder = isVirtual ? new Holder('store') : holderFor(type);
        this.#shared.set(holder, {
          role: i < argumentTypes.length ? 'parameter' : 'result',
          users: () => (isVirtual ? mentions.usersOfAny(name) : mentions.usersOf(definition)),
          bodies: () => (isVirtual ? mentions.virtualsNamed(name) : [definition]),
        });
        return holder;
      }),
    );
  }

  /** Other assemblies can assign it, and the inputs leave that to them. */
  #hasOnlyDefault(field: FieldDefinition): boolean {
    const isVisible = field.declaringType.isPublic && /^(public|protected)/.test(field.access);
    if (!isVisible || hasFlag(field.flags, FieldAttributes.InitOnly)) return false;
    const isInitial = ({ method }: Store): boolean =>
      method.isConstructor && method.declaringType === field.declaringType;
    return this.#program.fields.stores.of(field, true).every(isInitial);
  }

  #linksOf(definition: MethodDefinition): DelegateLinks | undefined {
    if (!this.#links.has(definition)) {
      const flow = analyseFlow(this.#program.system.method(definition), { fold: true });
      this.#links.set(definition, flow && new DelegateLinks(flow, this));
    }
    return this.#links.get(definition);
  }

  /** Each holder that may hand a delegate to `start`, or `undefined` if they cannot all be known. */
  #behind(start: Holder, passesFields: boolean): Set<Holder> | undefined {
    const holders = new Set([start]);
    const read = new Set<MethodDefinition>();
    for (const holder of holders) {
      const shared = this.#shared.get(holder);
      if (shared?.role === 'field' && !passesFields) continue;
      const users = shared?.users() ?? [];
      // What a method is handed is the caller's affair, and one that the inputs never call is there for other code.
      if (shared?.role === 'parameter' && (!passesFields || users.length === 0)) return undefined;
      for (const method of [...users, ...(shared?.bodies?.() ?? [])]) {
        if (read.add(method).size > MOST_METHODS) return undefined;
        this.#linksOf(method);
      }
      if (holder.isOpen) return undefined;
      for (const source of holder.sources) holders.add(source);
    }
    return holders;
  }

  #targetsOf(holder: Holder, type: Type): readonly DelegateTarget[] | undefined {
    const made = cached(this.#found, holder, () =>
      [...(this.#behind(holder, true) ?? [])].flatMap((one) => one.made ?? []),
    );
    const fitting = made.filter((one) =>
      one.type.isOpen || type.isOpen ? one.type.fullName === type.fullName : canCast(one.type, type) !== false,
    );
    if (fitting.length === 0 || fitting.length > MOST_TARGETS) return undefined;
    this.#program.libraries.note(ASSUMPTION);
    return fitting.filter((one, i) => fitting.findIndex((other) => isSameTarget(one, other)) === i);
  }
}
