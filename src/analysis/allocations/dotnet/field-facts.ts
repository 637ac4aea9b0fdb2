/** What a field can hold, from all the code that can write it. */
import { hasFlag } from '../../../binary/flags.ts';
import { cached } from '../../../binary/maps.ts';
import { FieldAttributes } from '../../../dotnet/metadata/flags.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { Field, Method } from '../../../dotnet/types/system/members.ts';
import type { DefinedType } from '../../../dotnet/types/system/types.ts';
import { isDelegateType } from './allocations.ts';
import type { Use } from './effects.ts';
import type { Evaluation } from './evaluation.ts';
import { FieldStores, invitesSerialiser, NEW_OBJECTS, type Store } from './field-stores.ts';
import type { Program } from './program.ts';
import { having, join, UNKNOWN, type Value, withoutOrigin, ZERO } from './value.ts';

const MOST_STORES = 16;

export class FieldFacts {
  readonly stores = new FieldStores();
  readonly #program: Program;
  readonly #contents = new Map<Field, Value>();
  readonly #writers = new Map<Method, Evaluation | undefined>();

  constructor(program: Program) {
    this.#program = program;
  }

  /** Adds what is known of the field that the value was read from. */
  sharpen(value: Value): Value {
    const { field } = value;
    if (field === undefined || value.isMeasure || value.exact !== undefined) return value;
    let held = this.#contents.get(field);
    if (held === undefined) {
      this.#contents.set(field, UNKNOWN);
      held = this.#program.aside(() => this.#contentsOf(field)) ?? UNKNOWN;
      this.#contents.set(field, held);
    }
    const { constant, exact, targets, madeBy, isCompleted } = held;
    return held === UNKNOWN
      ? value
      : having(value, { constant, exact, targets, madeBy, isCompleted, bound: value.bound ?? held.bound });
  }

  /** What a field of the object that `madeBy` made holds, if only its constructors can have written it. */
  givenTo(madeBy: Use, field: Field): Value | undefined {
    const { definition } = field;
    if (definition === undefined || field.type.isReferenceType !== true) return undefined;
    // Only a subclass can write a protected field, and this object is of none.
    const isGuarded = definition.access === 'protected' && field.owner === madeBy.method.owner;
    if (!isGuarded && !this.#isClosed(definition)) return undefined;
    const isInitial = ({ method, from }: Store): boolean => method.isConstructor && from !== 'address';
    if (!this.stores.of(definition, !isGuarded).every(isInitial) && !this.#keepsOutput(field)) return undefined;
    let held: Value | undefined;
    const constructors = new Set([madeBy]);
    for (const use of constructors) {
      const evaluation = this.#program.aside(() => this.#program.evaluate(use));
      if (evaluation === undefined) return undefined;
      for (const [step, stored] of evaluation.stored ?? []) {
        if (step.subject !== field) continue;
        const value = withoutOrigin(this.sharpen(stored));
        held = held === undefined ? value : join(held, value);
      }
      for (const { step, effect } of evaluation.live.flatMap((one) => one?.acts ?? [])) {
        const isChained =
          effect.is === 'invocation' && step.form.family === 'call' && effect.use.method.name === '.ctor';
        if (isChained) constructors.add(effect.use);
      }
    }
    return held ?? (this.#keepsOutput(field) ? ZERO : undefined);
  }

  /** Only `Reset` gives a JSON writer of the application's another output than its constructor did. */
  #keepsOutput({ owner: { fullName }, name }: Field): boolean {
    if (fullName !== 'System.Text.Json.Utf8JsonWriter' || (name !== '_output' && name !== '_stream')) return false;
    return !this.#program.mentions.calls(fullName, 'Reset', ({ signature }) => signature.parameters.length > 0);
  }

  /** It is read-only, and each constructor starts by giving it a new object. */
  isNeverNull({ definition }: Field): boolean {
    if (definition === undefined || !hasFlag(definition.flags, FieldAttributes.InitOnly)) return false;
    const { declaringType, isStatic, module } = definition;
    if (this.#program.libraries.isFramework(module) || (declaringType.isValueType && !isStatic)) return false;
    const stores = this.stores.of(definition, false);
    const isFilled = (ctor: MethodDefinition): boolean =>
      stores.some(({ method, isAtStart }) => method === ctor && isAtStart);
    const isNew = stores.length > 0 && stores.every(({ from }) => NEW_OBJECTS.includes(from));
    return isNew && declaringType.methodsNamed(isStatic ? '.cctor' : '.ctor').every(isFilled);
  }

  /** No code can write it but what `stores` finds. */
  #isClosed(field: FieldDefinition): boolean {
    const { module, declaringType, access } = field;
    if (invitesSerialiser(field)) return false;
    if (FieldStores.isEnclosed(field)) return true;
    const hasFriends = module.assembly?.hasAttribute('System.Runtime.CompilerServices.InternalsVisibleToAttribute');
    return this.#program.libraries.isInput(module) && !hasFriends && (access === 'internal' || !declaringType.isPublic);
  }

  #contentsOf(field: Field): Value {
    const held = this.#assignedTo(field);
    const isSought = held.targets === undefined && this.#program.follows && isDelegateType(field.type);
    const targets = isSought ? this.#program.delegates.inField(field) : undefined;
    return targets === undefined ? held : having(UNKNOWN, { targets });
  }

  #assignedTo(field: Field): Value {
    const { definition } = field;
    if (definition === undefined || !this.#isClosed(definition)) return UNKNOWN;
    const stores = this.stores.of(definition, true);
    const isOpen = stores.some(({ from }) => from === 'address' || from.startsWith('ldarg'));
    if (isOpen || stores.length === 0 || stores.length > MOST_STORES) return UNKNOWN;
    let held: Value | undefined;
    for (const store of stores) {
      const value = this.#stored(field, store);
      held = held === undefined ? value : join(held, value);
      if (held === UNKNOWN) break;
    }
    // Until a store has run, the field is zero. Only a plain initialiser is sure to have.
    const [{ from, method }] = stores;
    const isFixed =
      stores.length === 1 && method.name === '.cctor' && hasFlag(definition.flags, FieldAttributes.InitOnly);
    const isLiteral =
      isFixed && from.startsWith('ldc') && this.#writers.get(this.#writerOf(field, stores[0]))?.live.length === 1;
    return having(held as Value, { constant: isLiteral ? held?.constant : undefined });
  }

  #writerOf({ owner, definition }: Field, { method }: Store): Method {
    const isOwn = method.declaringType === definition?.declaringType;
    return isOwn ? (owner as DefinedType).method(method) : this.#program.system.method(method);
  }

  #stored(field: Field, store: Store): Value {
    const writer = this.#writerOf(field, store);
    const evaluation = cached(this.#writers, writer, () => this.#program.evaluateAfresh(this.#program.use(writer)));
    for (const [step, value] of evaluation?.stored ?? []) {
      if (step.offset !== store.offset || step.subject !== field) continue;
      const sharp = withoutOrigin(this.sharpen(value));
      return sharp.constant === 0 ? sharp : having(sharp, { bound: sharp.bound ?? step.before?.type });
    }
    return UNKNOWN;
  }
}
