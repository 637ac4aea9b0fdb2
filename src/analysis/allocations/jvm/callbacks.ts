/* The methods of the inputs that a library can call, given the lambdas and objects that it is handed, then or earlier. */
import { unlessDamaged } from '../../../binary/errors.ts';
import { cached, oncePer } from '../../../binary/maps.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { methodsOf } from '../../source/jvm/class-uses.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import { placesIn } from '../../source/jvm/source-places.ts';
import { type Handed as HandedNode, withoutRepeats } from '../handed.ts';
import type { Callbacks } from '../platform.ts';
import { Candidates } from './candidates.ts';
import type { InputClasses } from './input-classes.ts';
import { choicesOf } from './instruction-effects.ts';
import type { Node, Program } from './program.ts';
import { type Registration, Registrations } from './registrations.ts';
import type { Target } from './target.ts';
import type { ValueFlow } from './value-flow.ts';
import type { Invocation, Step } from './value-machine.ts';
import { anyOf, declared, type Lambda, onlyShape, pointingAt, type Shape, type Value } from './values.ts';

/** How far objects are looked into: for what they hold, and for what their methods return. */
const DEEPEST = 4;
const NOT_OVERRIDDEN = Access.static | Access.private | Access.final;

type Handed = HandedNode<Node>;
/** Lists that many calls share are not copied for each. */
type Lists = (readonly Handed[])[];

/** Types that serve every purpose, so that to implement one says nothing of who will call. */
const GENERAL = /^(java\/(lang|util|io|util\/(function|concurrent))\/[^/]+$|kotlin\/|scala\/)/;

const asUnmeant = oncePer((list: readonly Handed[]): Handed[] =>
  list.map(({ target }) => ({ target, isMeant: false })),
);

export class CallbackFinder {
  readonly #program: Program;
  readonly #candidates: Candidates;
  readonly #registrations: Registrations;
  readonly #known = new Map<string, readonly Handed[]>();
  readonly #registered = new Map<Registration, readonly Handed[]>();
  readonly #slots = new Map<string, readonly MemberReference[]>();
  /** Each class has slots of its own. */
  readonly #slotCalls = new Map<MemberReference, Map<string, Lists>>();

  constructor(program: Program, inputs: InputClasses) {
    this.#program = program;
    this.#candidates = new Candidates(program.scope.library, inputs);
    this.#registrations = new Registrations(program, inputs, this.#candidates);
  }

  at(node: Node, offsets: ReadonlySet<number>): Callbacks<Node>[] {
    const { method, targets } = node;
    const flow = targets === undefined && this.#isInput(method.owner.name) ? this.#program.flow(node) : undefined;
    const placeAt = placesIn(method);
    return [...offsets].flatMap((offset) => {
      const find = (): Lists => {
        if (targets !== undefined) return this.#behind(targets, DEEPEST);
        return flow === undefined ? this.#inLibrary(method, offset) : this.#inInput(method.owner, flow, offset);
      };
      return unlessDamaged(find)?.map((handed) => ({ offset, handed, place: () => placeAt(offset) })) ?? [];
    });
  }

  #inInput(caller: ClassDefinition, flow: ValueFlow, offset: number): Lists {
    const step = flow.steps.get(offset);
    if (step === undefined) return [];
    const behind = choicesOf(this.#program, caller, step, false).flatMap((targets) => this.#behind(targets, DEEPEST));
    if (step.kind !== 'call' || !this.#leavesInputs(step.invocation)) return behind;
    const { kind, reference, args } = step.invocation;
    const owner = kind === 'static' ? [{ name: reference.owner, isExact: true }] : [];
    const objects = [...owner, ...args.flatMap((value) => (value.kind === 'reference' ? value.shapes : []))];
    const kept = objects.flatMap((shape) => this.#registrations.keptBy(shape));
    return [...behind, ...this.#handedAt(flow, offset, step), ...kept.map((one) => this.#leftBy(one))];
  }

  /** For a call of a library's own whose receiver is not known. */
  #inLibrary({ owner, member }: MethodDefinition, offset: number): Lists {
    const cursor = member.code?.cursor();
    cursor?.seek(offset);
    if (!cursor?.next() || !/^invoke(virtual|interface)$/.test(cursor.info.mnemonic)) return [];
    const reference = owner.classFile.pool.member(cursor.poolIndex);
    const type = reference.owner;
    if (GENERAL.test(type)) return this.#registrations.near(owner, type).map((one) => this.#leftBy(one));
    return this.#once(`${type}.${reference.name}${reference.descriptor}`, () =>
      this.#candidates.all(type).flatMap((shape) => this.#calling(owner, shape, reference, true, DEEPEST)),
    );
  }

  /** The methods of the inputs that the unknown ones among these targets may be. */
  #behind(targets: readonly Target[], depth: number): Lists {
    return targets.flatMap(({ open }) => {
      if (open === undefined || depth <= 0) return [];
      const { caller, reference } = open.invocation;
      return this.#once(`${open.type} ${reference.name}${reference.descriptor} ${depth}`, () =>
        this.#candidates
          .inCirculation(open.type)
          .flatMap((on) => this.#calling(caller, on, reference, true, depth - 1)),
      );
    });
  }

  #once(key: string, find: () => Lists): Lists {
    return [cached(this.#known, key, () => withoutRepeats([...new Set(find())].flat()))];
  }

  /** What these calls hand over in order to be called, wherever they are. */
  #leftBy(registration: Registration): readonly Handed[] {
    const { owner, name, descriptor } = registration.reference;
    const isIt = (callee: MemberReference): boolean =>
      callee.name === name && callee.descriptor === descriptor && callee.owner === owner;
    const makesIt = ({ member: { code, pool } }: MethodDefinition): boolean => {
      for (const cursor = code?.cursor(); cursor?.next(); )
        if (/^invoke[^d]/.test(cursor.info.mnemonic) && isIt(pool.member(cursor.poolIndex))) return true;
      return false;
    };
    const handedIn = (method: MethodDefinition): Handed[] => {
      const flow = this.#program.flow(this.#program.node(method)) as ValueFlow;
      return [...flow.steps].flatMap(([offset, step]) =>
        step.kind === 'call' && isIt(step.invocation.reference) ? this.#handedAt(flow, offset, step).flat() : [],
      );
    };
    return cached(this.#registered, registration, () => {
      const handed = registration.users.flatMap(
        (user) => unlessDamaged(() => methodsOf(user).filter(makesIt).flatMap(handedIn)) ?? [],
      );
      return withoutRepeats(handed).flatMap(({ target, isMeant }) => (isMeant ? { target, isMeant: false } : []));
    });
  }

  #leavesInputs({ caller, reference }: Invocation): boolean {
    const callee = this.#program.dispatcher.resolve(caller, reference);
    return !this.#isInput(callee instanceof Unresolved ? reference.owner : callee.owner.name);
  }

  #handedAt(flow: ValueFlow, offset: number, { invocation, operands }: Extract<Step, { kind: 'call' }>): Lists {
    const { caller, reference, args } = invocation;
    const origin = operands.at(-1)?.origin;
    const isVarargs = origin?.kind === 'new' && flow.steps.get(origin.offset)?.kind === 'array';
    const values = isVarargs ? [...args.slice(0, -1), ...flow.elementsBetween(origin.offset, offset)] : args;
    const { parameters } = callShape(reference.descriptor);
    const first = args.length - parameters.length;
    return values.flatMap((value, at) => {
      // The call itself is all that is known to happen to a receiver that may be anything.
      if (at < first && onlyShape(value)?.name === OBJECT) return [];
      const parameter = at < first ? undefined : parameters[Math.min(at - first, parameters.length - 1)];
      const type = isVarargs && at >= args.length - 1 ? parameter?.replace('[', '') : parameter;
      return this.#ofValue(caller, value, type && onlyShape(declared(type))?.name, DEEPEST);
    });
  }

  /** `parameter` is the type that the library takes it as. */
  #ofValue(caller: ClassDefinition, value: Value, parameter: string | undefined, depth: number): Lists {
    if (depth <= 0 || value.kind !== 'reference') return [];
    return value.shapes.flatMap((shape) => {
      const { name, isExact, lambda, fields, element } = shape;
      if (lambda !== undefined) return this.#ofLambda(caller, shape, depth);
      // For any object of its class, or a large family would be gone through again for each call.
      const key = `${name} ${isExact} ${parameter} ${depth}`;
      if (isExact && this.#isInput(name)) return this.#once(key, () => this.#ofObject(caller, name, parameter, depth));
      const inside = [...(fields?.values() ?? [])].filter((part) => onlyShape(part)?.name !== OBJECT);
      if (element !== undefined) inside.push(declared(`L${element};`));
      else if (parameter === OBJECT && /^java\/util\/\w*(Map|List|Set)$/.test(name)) inside.push(anyOf(OBJECT));
      if (name[0] === '[') inside.push(declared(name.slice(1)));
      const own = isExact || name[0] === '[' ? [] : this.#once(key, () => this.#ofAny(caller, name, parameter, depth));
      return [...own, ...inside.flatMap((part) => this.#ofValue(caller, part, undefined, depth - 1))];
    });
  }

  #ofLambda(caller: ClassDefinition, shape: Shape, depth: number): Lists {
    const { name, entries } = shape.lambda as Lambda;
    const reference = { kind: 'InterfaceMethodref', owner: shape.name, name, descriptor: entries[0] } as const;
    return this.#calling(caller, shape, reference, true, depth);
  }

  /** An object that is known only by a supertype. */
  #ofAny(caller: ClassDefinition, type: string, parameter: string | undefined, depth: number): Lists {
    return this.#candidates.inCirculation(type).flatMap((shape) => {
      if (shape.lambda === undefined) return this.#ofObject(caller, shape.name, parameter, depth, type);
      return parameter === OBJECT ? [] : this.#ofLambda(caller, shape, depth);
    });
  }

  /** Of a class that may only be behind a library's type, it takes the methods of that type, and `compareTo`. */
  #ofObject(caller: ClassDefinition, name: string, parameter: string | undefined, depth: number, seenAs = name): Lists {
    const { library } = this.#program.scope;
    const isSeen = ({ owner }: MemberReference): boolean =>
      this.#isInput(seenAs) || owner === 'java/lang/Comparable' || isSubtype(library, seenAs, owner) === true;
    return this.#slotsOf(name)
      .filter(isSeen)
      .flatMap((slot) => {
        const isMeant = slot.owner !== OBJECT && isSubtype(library, parameter ?? OBJECT, slot.owner) === true;
        const calls = cached(this.#slotCalls, slot, () => new Map<string, Lists>());
        return cached(calls, `${isMeant} ${depth}`, () =>
          this.#calling(caller, { name, isExact: true }, slot, isMeant, depth),
        );
      });
  }

  #calling(caller: ClassDefinition, on: Shape, reference: MemberReference, isMeant: boolean, depth: number): Lists {
    const program = this.#program;
    const { parameters, result } = callShape(reference.descriptor);
    const args = [pointingAt(on), ...parameters.map(declared)];
    const invocation = { caller, kind: 'virtual', reference, args } as const;
    const targets = program.dispatcher.targets(invocation);
    const own = targets.flatMap(({ runs, crowd }) => {
      if (crowd !== undefined) return program.nodeOfCrowd(crowd);
      return runs && this.#isInput(runs.method.owner.name) ? program.node(runs.method, runs.args) : [];
    });
    // A reference to a library's method, such as `Runnable::run`, may lead back.
    if (own.length === 0) return this.#behind(targets, Math.min(depth, 1));
    // Such as the iterator of a collection, or the key that a function gives.
    const returned = result[0] === 'L' ? program.returned(invocation) : undefined;
    const further =
      returned === undefined || onlyShape(returned)?.name === OBJECT
        ? []
        : this.#ofValue(caller, returned, result.slice(1, -1), Math.min(depth - 1, 2));
    return [own.map((target) => ({ target, isMeant })), ...(isMeant ? further : further.map(asUnmeant))];
  }

  /** The methods that libraries declare for a class of the inputs, and that it or another such class overrides. */
  #slotsOf(name: string): readonly MemberReference[] {
    return cached(this.#slots, name, () => {
      const { library } = this.#program.scope;
      const type = library.find(name);
      if (type === undefined || type.classFile.accessFlags & (Access.abstract | Access.interface)) return [];
      const ancestry = library.ancestry(type).flatMap((one) => (one instanceof Unresolved ? [] : one));
      const own = ancestry.filter((one) => this.#isInput(one.name));
      return ancestry.flatMap((one) =>
        (own.includes(one) ? [] : one.classFile.methods).flatMap(({ name, descriptor, accessFlags }) => {
          const isCallable = !(accessFlags & NOT_OVERRIDDEN) && name !== '<init>' && name !== 'finalize';
          if (!isCallable || !own.some((heir) => heir.declaredMethod(name, descriptor))) return [];
          return {
            kind: one.isInterface ? 'InterfaceMethodref' : 'Methodref',
            owner: one.name,
            name,
            descriptor,
          } as const;
        }),
      );
    });
  }

  #isInput(name: string): boolean {
    return this.#program.scope.inputs?.has(name) ?? false;
  }
}
