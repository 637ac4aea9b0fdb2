/** The user's methods that a library can call, given the delegates, objects and types that it is handed, then or earlier. */
import { cached } from '../../../binary/maps.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import { dispatch } from '../../../dotnet/types/system/dispatch.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import { definedLineage } from '../../../dotnet/types/system/overrides.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';
import type { Place } from '../../source/place.ts';
import { type Handed as HandedNode, withoutRepeats } from '../handed.ts';
import type { Callbacks } from '../platform.ts';
import { isDelegateType } from './allocations.ts';
import { Candidates } from './candidates.ts';
import type { Use } from './effects.ts';
import type { Evaluation } from './evaluation.ts';
import type { Program } from './program.ts';
import { isPolymorphic } from './receivers.ts';
import { isInterface, type Registration, Registrations } from './registrations.ts';
import { type DelegateTarget, having, instanceOf, UNKNOWN, type Value } from './value.ts';

/** How far objects are looked into: for what they were made with, and for what their methods return. */
const DEEPEST = 3;

type Handed = HandedNode<Use>;
/** Lists that many calls share are not copied for each. */
type Lists = (readonly Handed[])[];

/** A method of the user's, and the type of a library's through which it is called. */
interface Override {
  readonly through: Type;
  readonly method: Method;
}

function asMeant({ target }: Handed): Handed {
  return { target, isMeant: true };
}

/** As a `params` argument is. */
function holdsObjects(type: Type): boolean {
  const element = type.kind === 'array' ? type.element : type.fullName.includes('Span`') && typeArgumentsOf(type)[0];
  return element !== false && element?.primitive === 'object';
}

/** A sorted collection may compare its keys through a comparer of its own, which the search takes for the default. */
function sortKeysOf(type: Type): Type[] {
  if (type.kind !== 'defined') return [];
  const parameters = type.definition.methodsNamed('.ctor').flatMap((ctor) => type.method(ctor).signature.parameters);
  const comparers = parameters.filter(({ fullName }) => fullName === 'System.Collections.Generic.IComparer`1');
  return [...new Set(comparers.flatMap(typeArgumentsOf))];
}

/** One call in a method, with what it passes. */
interface Passing {
  readonly step: Step;
  readonly args: readonly Value[];
  /** What is in its `params` argument. */
  readonly elements: readonly Value[];
}

function passingsIn({ passed }: Evaluation): Passing[] {
  let elements: Value[] = [];
  return [...(passed ?? [])].flatMap(([step, args]) => {
    if (step.subject?.kind !== 'method') {
      elements.push(having(args[0], { bound: args[0].bound ?? step.before?.type }));
      return [];
    }
    const listed = step.subject.signature.parameters.some(holdsObjects) ? elements : [];
    if (listed === elements) elements = [];
    return { step, args, elements: listed };
  });
}

function typesPassedAt({ subject, form }: Step): readonly Type[] {
  return form.family === 'newobj' ? (subject as Method).signature.parameters : (subject as Method).argumentTypes;
}

export class CallbackFinder {
  readonly #program: Program;
  readonly #candidates: Candidates;
  readonly #registrations: Registrations;
  readonly #known = new Map<string, readonly Handed[]>();
  readonly #registered = new Map<Registration, readonly Handed[]>();
  readonly #overrides = new Map<Type, readonly Override[]>();

  constructor(program: Program) {
    this.#program = program;
    this.#candidates = new Candidates(program);
    this.#registrations = new Registrations(program);
  }

  at(use: Use, offsets: ReadonlySet<number>, placeAt: (offset: number) => Place): Callbacks<Use>[] {
    const program = this.#program;
    const atOffset = (offset: number, find: () => Lists): Callbacks<Use>[] =>
      (program.aside(find) ?? []).map((handed) => ({ offset, handed, place: () => placeAt(offset) }));
    if (!this.#isUsers(use.method.owner))
      return [...offsets].flatMap((offset) => atOffset(offset, () => this.#inLibrary(use.method, offset)));
    const evaluation = program.aside(() => program.evaluateAfresh(use));
    return (evaluation === undefined ? [] : passingsIn(evaluation)).flatMap((passing) => {
      const { offset } = passing.step;
      return offsets.has(offset) ? atOffset(offset, () => [...this.#handedBy(passing), ...this.#keptFor(passing)]) : [];
    });
  }

  /** For a delegate that a library calls. Its virtual calls go to the user's classes anyway. */
  #inLibrary({ definition, scope, owner }: Method, offset: number): Lists {
    const cursor = definition?.body?.cursor();
    while (cursor?.next() && cursor.offset < offset);
    const callee = cursor?.opcode.mnemonic === 'callvirt' ? scope.method(cursor.token) : undefined;
    if (callee === undefined || !isDelegateType(callee.owner)) return [];
    return this.#registrations.near(owner, callee.owner).map((one) => this.#leftBy(one));
  }

  /** What other code has left with the objects that the call works on. */
  #keptFor({ step, args }: Passing): Lists {
    const { owner, isStatic } = step.subject as Method;
    if (this.#isUsers(owner) || step.form.family === 'newobj') return [];
    const types = typesPassedAt(step);
    const objects = args.flatMap((value, i) => {
      const { constant, exact, bound = types[i] } = this.#program.fields.sharpen(value);
      const isQuery = isInterface(bound) && this.#calleeBehind(value)?.owner.fullName.startsWith('System.Linq.');
      return constant !== undefined || isQuery ? [] : (exact ?? (bound.kind === 'byref' ? bound.element : bound));
    });
    const kept = [...(isStatic ? [owner] : []), ...objects].flatMap((type) => this.#registrations.keptBy(type));
    return [...new Set(kept)].map((one) => this.#leftBy(one));
  }

  /** What such a call hands over in order to be called. */
  #leftBy(registration: Registration): readonly Handed[] {
    const program = this.#program;
    const { callee, user, isQuery } = registration;
    const find = (): Handed[] => {
      const evaluation = program.evaluateAfresh(program.use(program.system.method(user))) as Evaluation;
      const isOfQuery = ({ subject }: Step): boolean => (subject as Method).owner === callee.owner;
      const kept = [evaluation.returned, ...(evaluation.stored?.values() ?? [])];
      const isKept = (value: Value | undefined): boolean =>
        value?.source?.subject === callee ||
        (value === evaluation.returned && isInterface(evaluation.flow.method.signature.returnType));
      if (isQuery && !kept.some(isKept)) return [];
      // The stages before it are in the same query.
      const passings = passingsIn(evaluation).filter(({ step }) =>
        isQuery ? isOfQuery(step) : step.subject === callee,
      );
      return passings.flatMap((passing) => this.#handedBy(passing).flat());
    };
    return cached(this.#registered, registration, () =>
      withoutRepeats(program.aside(find) ?? []).flatMap(({ target, isMeant }) =>
        isMeant ? { target, isMeant: false } : [],
      ),
    );
  }

  #handedBy({ step, args, elements }: Passing): Lists {
    const callee = step.subject as Method;
    const { owner, name, methodArguments, signature } = callee;
    const types = typesPassedAt(step);
    const isOfAny =
      step.form.family === 'callvirt' && (owner.primitive === 'object' || step.constraint?.isOpen === true);
    if (isOfAny && this.#program.fields.sharpen(args[0]).exact === undefined)
      return [this.#overridesOf(callee, args[0])];
    // To make or combine delegates calls none.
    if (owner.fullName === 'System.Delegate' && name !== 'DynamicInvoke') return [];
    if (isDelegateType(owner) ? name === '.ctor' : this.#isUsers(owner)) return [];
    // A query does its work later, under a call that need not name these types.
    const isDeferred = isInterface(signature.returnType);
    const deferred = isDeferred ? methodArguments.filter((type) => !this.#mentions(signature.returnType, type)) : [];
    const keys = sortKeysOf(owner).flatMap((type) => this.#ofType(type));
    const isListed = (i: number): boolean => elements.length > 0 && holdsObjects(types[i]);
    // Only the delegate itself is known to get the arguments of its call.
    const given = isDelegateType(owner) && name === 'Invoke' && this.#isUsers(owner) ? args.slice(0, 1) : args;
    return [
      ...given.flatMap((value, i) => (isListed(i) ? [] : this.#ofValue(value, types[i], DEEPEST))),
      ...elements.flatMap((value) => this.#ofValue(value, undefined, DEEPEST)),
      ...[...typeArgumentsOf(owner), ...methodArguments].map((type) => this.#ofType(type)),
      deferred.flatMap((type) => this.#ofType(type)).map(asMeant),
      keys.filter(({ target }) => target.method.name.endsWith('CompareTo')).map(asMeant),
    ];
  }

  /** For a call on any `object`, or on a type parameter. */
  #overridesOf(callee: Method, { bound = callee.owner }: Value): readonly Handed[] {
    return this.#once(`${callee.id} on ${bound.id}`, () => {
      const isAny = bound.primitive === 'object' || bound.kind !== 'defined';
      const methods =
        isAny && callee.owner.primitive === 'object'
          ? this.#candidates.ofObjects(callee.name)
          : this.#runBy({ method: callee, isVirtual: true }, isAny ? callee.owner : bound);
      return this.#handedAll(methods, true);
    });
  }

  #once(key: string, find: () => readonly Handed[]): readonly Handed[] {
    return cached(this.#known, key, () => withoutRepeats(find()));
  }

  /** The library's method that gave the value. */
  #calleeBehind({ source }: Value): Method | undefined {
    const callee = source?.subject;
    return callee?.kind === 'method' && !this.#isUsers(callee.owner) ? callee : undefined;
  }

  #mentions(type: Type, part: Type): boolean {
    return type === part || typeArgumentsOf(type).some((inner) => this.#mentions(inner, part));
  }

  /** `parameter` is the type that the library takes it as. */
  #ofValue(given: Value, parameter: Type | undefined, depth: number): Lists {
    if (depth === 0 || given.constant !== undefined) return [];
    const { targets, exact, bound = parameter, madeBy } = this.#program.fields.sharpen(given);
    const isWrapper = madeBy !== undefined && !this.#isUsers(madeBy.method.owner);
    const wrapped = isWrapper ? madeBy.args.slice(1) : [];
    const types = exact?.length ? exact : bound ? [bound] : [];
    // What a library has just made, such as a query or an empty array, has only what it was handed.
    const maker = this.#calleeBehind(given);
    const isFresh = maker !== undefined && /^(System\.Linq\.|System\.Array$|<Private)/.test(maker.owner.fullName);
    const unknown = targets !== undefined || (isFresh && bound?.primitive !== 'object') ? [] : types;
    return [
      this.#handedAll(
        (targets ?? []).flatMap((target) => this.#runBy(target)),
        true,
      ),
      ...types.map((type) => this.#ofType(type, parameter, depth, types === exact)),
      ...unknown.map((type) => this.#behindAny(type, parameter, depth, types === exact)),
      ...wrapped.flatMap((value, i) => this.#ofValue(value, madeBy?.method.signature.parameters[i], depth - 1)),
    ];
  }

  #runBy({ method, isVirtual }: DelegateTarget, receiver = method.owner): Method[] {
    if (!isVirtual || method.isStatic) return [method];
    if (receiver.primitive === 'object') return this.#candidates.ofObjects(method.name);
    return this.#program.receivers.classesOf(receiver).classes.flatMap((type) => dispatch(type, method).method ?? []);
  }

  /** What may be behind or inside a value of which only the type is known. */
  #behindAny(type: Type, parameter: Type | undefined, depth: number, isExact = false): readonly Handed[] {
    return this.#once(`any ${type.id} ${parameter?.id} ${depth} ${isExact}`, () => {
      if (type.primitive === 'object') return isExact ? [] : this.#handedAll(this.#candidates.ofObjects(), false);
      if (isDelegateType(type) || type.fullName === 'System.Delegate') {
        const methods = this.#candidates.ofDelegates(type).flatMap((target) => this.#runBy(target));
        return this.#handedAll(methods, parameter !== undefined);
      }
      const parts = type.kind === 'array' || type.kind === 'byref' ? [type.element] : typeArgumentsOf(type);
      const inside = parts.flatMap((part) => (isDelegateType(part) ? [] : this.#behindAny(part, undefined, depth)));
      if (isExact || this.#isUsers(type) || !isPolymorphic(type)) return inside;
      const classes = this.#program.receivers.classesOf(type).classes.filter((one) => this.#isUsers(one));
      return [...inside, ...classes.flatMap((one) => this.#ofType(one, parameter, depth, true))];
    });
  }

  #ofType(type: Type, parameter?: Type, depth = DEEPEST, isExact = false): readonly Handed[] {
    const key = `${type.id} ${parameter?.id} ${depth} ${isExact}`;
    return this.#once(key, () => this.#findOfType(type, parameter, depth, isExact));
  }

  #findOfType(type: Type, parameter: Type | undefined, depth: number, isExact: boolean): readonly Handed[] {
    if (type.kind === 'array' || type.kind === 'byref') return this.#ofType(type.element, undefined, depth);
    if (type.kind !== 'defined' || !this.#isUsers(type))
      return typeArgumentsOf(type).flatMap((part) => this.#ofType(part, undefined, depth));
    const classes = isExact ? [type] : this.#program.receivers.classesOf(type).classes;
    return classes.flatMap((one) =>
      this.#overridesIn(one as DefinedType).flatMap(({ through, method }) => {
        const isRole = parameter !== undefined && isInterface(through) && canCast(parameter, through) === true;
        const own = this.#handed(method, one.isValueType ? [] : [instanceOf(one)], isRole && !this.#isUsers(parameter));
        // Such as the enumerator of a collection.
        const { returnType } = method.signature;
        const result = isInterface(returnType) ? this.#program.resultOf(own.target) : undefined;
        const further = this.#ofValue(result ?? UNKNOWN, returnType, result === undefined ? 0 : depth - 1).flat();
        return [own, ...further.map(({ target, isMeant }) => ({ target, isMeant: isMeant && own.isMeant }))];
      }),
    );
  }

  #handed(method: Method, args: readonly Value[], isMeant: boolean): Handed {
    return { target: this.#program.use(method, args), isMeant };
  }

  #handedAll(methods: readonly Method[], isMeant: boolean): Handed[] {
    return methods.filter((method) => this.#hasUsersCode(method)).map((method) => this.#handed(method, [], isMeant));
  }

  #overridesIn(type: DefinedType): readonly Override[] {
    return cached(this.#overrides, type, () =>
      [...definedLineage(type), ...type.interfaces].flatMap((through) => {
        if (through.kind !== 'defined' || this.#isUsers(through)) return [];
        return through.methods.flatMap((slot) => {
          const isCallable = slot.definition?.isVirtual && !slot.isStatic && slot.name !== 'Finalize';
          const method = isCallable ? dispatch(type, slot).method : undefined;
          return method !== undefined && this.#hasUsersCode(method) ? { through, method } : [];
        });
      }),
    );
  }

  #hasUsersCode({ owner, definition }: Method): boolean {
    return this.#isUsers(owner) && definition?.body !== undefined;
  }

  #isUsers(type: Type): boolean {
    return type.kind === 'defined' && this.#program.libraries.isUsers(type.definition.module);
  }
}
