/** The user's methods that a library can call, given the delegates, objects and types that a call hands to it. */
import { cached } from '../../../binary/maps.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import { dispatch } from '../../../dotnet/types/system/dispatch.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import { definedLineage } from '../../../dotnet/types/system/overrides.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';
import { type Handed as HandedNode, withoutRepeats } from '../handed.ts';
import { isDelegateType } from './allocations.ts';
import type { Use } from './effects.ts';
import type { Program } from './program.ts';
import { having, instanceOf, UNKNOWN, type Value } from './value.ts';

/** How far objects are looked into: for what they were made with, and for what their methods return. */
const DEEPEST = 3;

type Handed = HandedNode<Use>;

/** A method of the user's, and the type of a library's through which it is called. */
interface Override {
  readonly through: Type;
  readonly method: Method;
}

function asMeant({ target }: Handed): Handed {
  return { target, isMeant: true };
}

function isInterface(type: Type): boolean {
  return type.kind === 'defined' && type.isInterface;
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

export class Callbacks {
  readonly #program: Program;
  readonly #byType = new Map<string, readonly Handed[]>();
  readonly #overrides = new Map<Type, readonly Override[]>();

  constructor(program: Program) {
    this.#program = program;
  }

  at(use: Use, offsets: ReadonlySet<number>): (Handed & { readonly offset: number })[] {
    const program = this.#program;
    const passed = [...(program.aside(() => program.evaluateAfresh(use))?.passed ?? [])];
    let elements: Value[] = [];
    return passed.flatMap(([step, args]) => {
      if (step.subject?.kind !== 'method') {
        elements.push(having(args[0], { bound: args[0].bound ?? step.before?.type }));
        return [];
      }
      const listed = step.subject.signature.parameters.some(holdsObjects) ? elements : [];
      if (listed === elements) elements = [];
      const handed = offsets.has(step.offset) ? program.aside(() => this.#ofCall(step, args, listed)) : undefined;
      return (handed ?? []).map(({ target, isMeant }) => ({ target, isMeant, offset: step.offset }));
    });
  }

  #ofCall(step: Step, args: readonly Value[], elements: readonly Value[]): Handed[] {
    const callee = step.subject as Method;
    const { owner, methodArguments, signature } = callee;
    // To make or combine delegates calls none.
    if (this.#isUsers(owner) || owner.fullName === 'System.Delegate') return [];
    if (callee.name === '.ctor' && isDelegateType(owner)) return [];
    const types = step.form.family === 'newobj' ? signature.parameters : callee.argumentTypes;
    // A query does its work later, under a call that need not name these types.
    const isDeferred = isInterface(signature.returnType);
    const deferred = isDeferred ? methodArguments.filter((type) => !this.#mentions(signature.returnType, type)) : [];
    const keys = sortKeysOf(owner).flatMap((type) => this.#ofType(type));
    return [
      ...args.flatMap((value, i) => this.#ofValue(value, types[i], DEEPEST)),
      ...elements.flatMap((value) => this.#ofValue(value, undefined, DEEPEST)),
      ...[...typeArgumentsOf(owner), ...methodArguments].flatMap((type) => this.#ofType(type)),
      ...deferred.flatMap((type) => this.#ofType(type)).map(asMeant),
      ...keys.filter(({ target }) => target.method.name.endsWith('CompareTo')).map(asMeant),
    ];
  }

  #mentions(type: Type, part: Type): boolean {
    return type === part || typeArgumentsOf(type).some((inner) => this.#mentions(inner, part));
  }

  /** `parameter` is the type that the library takes it as. */
  #ofValue(given: Value, parameter: Type | undefined, depth: number): Handed[] {
    if (depth === 0 || given.constant !== undefined) return [];
    const { fields, receivers } = this.#program;
    const { targets = [], exact, bound = parameter, madeBy } = fields.sharpen(given);
    const called = targets.flatMap(({ method, isVirtual }) =>
      isVirtual && !method.isStatic
        ? receivers.classesOf(method.owner).classes.flatMap((type) => dispatch(type, method).method ?? [])
        : method,
    );
    const isWrapper = madeBy !== undefined && !this.#isUsers(madeBy.method.owner);
    const wrapped = isWrapper ? madeBy.args.slice(1) : [];
    return [
      ...called.filter((method) => this.#hasUsersCode(method)).map((method) => this.#handed(method, [], true)),
      ...(exact ?? (bound ? [bound] : [])).flatMap((type) => this.#ofType(type, parameter, depth, exact !== undefined)),
      ...wrapped.flatMap((value, i) => this.#ofValue(value, madeBy?.method.signature.parameters[i], depth - 1)),
    ];
  }

  #ofType(type: Type, parameter?: Type, depth = DEEPEST, isExact = false): readonly Handed[] {
    const key = `${type.id} ${parameter?.id} ${depth} ${isExact}`;
    return cached(this.#byType, key, () => withoutRepeats(this.#findOfType(type, parameter, depth, isExact)));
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
        const further = this.#ofValue(result ?? UNKNOWN, returnType, result === undefined ? 0 : depth - 1);
        return [own, ...further.map(({ target, isMeant }) => ({ target, isMeant: isMeant && own.isMeant }))];
      }),
    );
  }

  #handed(method: Method, args: readonly Value[], isMeant: boolean): Handed {
    return { target: this.#program.use(method, args), isMeant };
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
