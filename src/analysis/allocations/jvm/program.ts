import { cached, keep, memoized } from '../../../binary/maps.ts';
import { opcodeNamed } from '../../../jvm/bytecode/opcodes.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import type { Field, Method } from '../../../jvm/classfile/members.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import type { Supertype } from '../../../jvm/types/class-path.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import { placesIn } from '../../source/jvm/source-places.ts';
import { Recent } from '../recent.ts';
import { anyArguments } from './declared-values.ts';
import { Dispatcher, isFinal, type Scope } from './dispatch.ts';
import { FieldValues, isWrapped } from './field-values.ts';
import { InertMethods } from './inert.ts';
import { Memo } from './memo.ts';
import type { Crowd, MethodUse, Target } from './target.ts';
import { ValueFlow } from './value-flow.ts';
import type { FieldUse, Invocation, Surroundings } from './value-machine.ts';
import { asReference, coarse, declared, isAnything, join, keyOf, type Shape, UNKNOWN, type Value } from './values.ts';

/** A use of a method, of which there is one for each set of arguments. */
export interface Node extends MethodUse {
  readonly id: number;
  /** It has no code of its own, and stands for a call that does any one of these. */
  readonly targets?: readonly Target[];
}

/** Past this many sets of arguments, a method is analysed for any. */
const MOST_USES = 128;
/** In bytes of code, for an input and for a library by what it gives. What a longer method gives is not worked out. */
const LONGEST_SUMMARISED = { input: 2000, fields: 400, object: 160, number: 40 };
const MOST_SUMMARISED_TARGETS = 4;
/** How many flows wait for the scan of their node, which may never come. */
const MOST_SPARE_FLOWS = 200;
const NO_FIELDS: ReadonlyMap<string, Value> = new Map();

const ATHROW = opcodeNamed('athrow')?.code;

function endsInThrow({ code, pool }: Method): boolean {
  return code !== undefined && pool.bytes[code.start + code.length - 1] === ATHROW;
}

function hasFinalReference(type: Supertype): boolean {
  if (type instanceof Unresolved) return false;
  const isOne = ({ accessFlags, name, descriptor }: Field): boolean =>
    descriptor[0] === 'L' &&
    ((accessFlags & (Access.final | Access.static)) === Access.final || isWrapped(type.name, name));
  return type.read(({ fields }) => fields.some(isOne));
}

/** What is known of a set of classes: where calls go, what they return, and what fields hold. */
export class Program implements Surroundings {
  readonly scope: Scope;
  readonly followsCalls: boolean;
  readonly dispatcher: Dispatcher;
  readonly fields: FieldValues;
  /** One for all the uses of a method. */
  readonly placesIn = memoized(placesIn);
  readonly nodeOfCrowd = memoized(
    ({ method, targets }: Crowd): Node => ({ id: this.#nodeCount++, method, args: [], targets }),
  );
  readonly #memo = new Memo();
  readonly #nodes = new Map<MethodDefinition, Map<string, Node>>();
  readonly #references = new WeakMap<ClassDefinition, (MemberReference | undefined)[]>();
  /** A call with many targets asks for each of them again. */
  readonly #forAnyArguments = memoized(
    (method: MethodDefinition) =>
      this.#nodeFor(
        method,
        method.owner.read(() => anyArguments(method.owner.name, method.member)),
        Infinity,
      ) as Node,
  );
  readonly #spareFlows = new Recent<Node, ValueFlow>(MOST_SPARE_FLOWS);
  #inert: InertMethods | undefined;
  #nodeCount = 0;

  constructor(scope: Scope) {
    this.scope = scope;
    this.followsCalls = scope.inputs !== undefined;
    this.dispatcher = new Dispatcher(scope);
    this.fields = new FieldValues(scope, this.#memo, (method, field) => this.stored(method, field));
  }

  /** Without `given`, for any arguments. */
  node(method: MethodDefinition, given?: readonly Value[]): Node {
    const args = given?.map((value) => coarse(value));
    return (args && this.#nodeFor(method, args, MOST_USES)) ?? this.#forAnyArguments(method);
  }

  #nodeFor(method: MethodDefinition, args: readonly Value[], mostUses: number): Node | undefined {
    const uses = this.#nodes.get(method) ?? keep(this.#nodes, method, new Map<string, Node>());
    const key = args.map(keyOf).join();
    const known = uses.get(key);
    return known !== undefined || uses.size >= mostUses
      ? known
      : keep(uses, key, { id: this.#nodeCount++, method, args });
  }

  /** Undefined for a method without code. */
  flow({ method, args }: MethodUse): ValueFlow | undefined {
    return method.owner.read(() => {
      const { code } = method.member;
      return code && new ValueFlow(method, code, args, this);
    });
  }

  /** For its last reader. */
  takeFlow(node: Node): ValueFlow | undefined {
    const spare = this.#spareFlows.get(node);
    if (spare !== undefined) this.#spareFlows.delete(node);
    return spare ?? this.flow(node);
  }

  /** Reads a flow, and leaves it for the scan unless it rests on a guess. */
  lookAt<Result>(node: Node, read: (flow: ValueFlow | undefined) => Result): Result {
    const { guesses } = this.#memo;
    const flow = this.flow(node);
    const result = read(flow);
    if (flow !== undefined && this.followsCalls && guesses === this.#memo.guesses) this.#spareFlows.set(node, flow);
    return result;
  }

  isInert(method: MethodDefinition): boolean {
    this.#inert ??= new InertMethods(this.dispatcher);
    return this.#inert.has(method);
  }

  /** What the method may put in a field; undefined for nothing. */
  stored(method: MethodDefinition, field: string): Value | undefined {
    const node = this.node(method);
    // One field at a time is more exact, since its value may come from another's. A long method would be run too often.
    if (this.#isShort(method, 'input'))
      return this.#memo.get(`${node.id} stores ${field}`, UNKNOWN, () => this.#storesOf(node, field).get(field));
    const all = this.#memo.get(`${node.id} stores`, undefined, () => this.#storesOf(node));
    return all === undefined ? UNKNOWN : all.get(field);
  }

  referencesOf(user: ClassDefinition): (MemberReference | undefined)[] {
    return cached(this.#references, user, () => new Array(user.classFile.pool.count));
  }

  field(user: ClassDefinition, reference: MemberReference): FieldUse {
    return this.fields.use(user, reference);
  }

  returned(invocation: Invocation): Value {
    const any = declared(callShape(invocation.reference.descriptor).result);
    if (any.kind === 'unknown') return any;
    const targets = this.dispatcher.targets(invocation);
    if (targets.length > MOST_SUMMARISED_TARGETS) return any;
    const values = targets.map(({ runs, result }) => result ?? (runs ? this.#resultOf(runs, any) : any));
    return values.length === 0 ? any : values.reduce(join);
  }

  constructed(invocation: Invocation): ReadonlyMap<string, Value> {
    const { caller, reference } = invocation;
    const isKnown = this.scope.inputs !== undefined && reference.owner !== OBJECT;
    const method = isKnown ? this.dispatcher.resolve(caller, reference) : undefined;
    if (method === undefined || method instanceof Unresolved || !this.#isShort(method, 'fields')) return NO_FIELDS;
    if (!this.scope.classPathOf(caller).lineage(method.owner).some(hasFinalReference)) return NO_FIELDS;
    const node = this.node(method, invocation.args);
    return this.#memo.get(
      `${node.id} constructs`,
      NO_FIELDS,
      () => this.lookAt(node, (flow) => flow?.finalFields) ?? NO_FIELDS,
    );
  }

  /** Only for the helpers of the caller's own class and of the inputs, so that no other class is opened for it. */
  onlyThrows({ caller, kind, reference }: Invocation): boolean {
    if (reference.owner !== caller.name && !this.scope.inputs?.has(reference.owner)) return false;
    const method = this.dispatcher.resolve(caller, reference);
    if (method instanceof Unresolved || (kind === 'virtual' && !isFinal(method))) return false;
    if (!method.owner.read(() => endsInThrow(method.member))) return false;
    const node = this.node(method);
    return this.#memo.get(`${node.id} throws`, false, () => this.flow(node)?.paths.when[0] === 'throw');
  }

  isInstance(user: ClassDefinition, { name, isExact, lambda }: Shape, type: string): boolean | undefined {
    const classPath = this.scope.classPathOf(user);
    const answer = isSubtype(classPath, name, type);
    if (answer !== false) return answer === true || undefined;
    // A lambda may have marker interfaces too.
    if (isExact) return lambda === undefined || classPath.find(type)?.isInterface === false ? false : undefined;
    return (classPath.find(name)?.classFile.accessFlags ?? 0) & Access.final ? false : undefined;
  }

  /** By field: of one, or of all. */
  #storesOf(node: Node, only?: string): Map<string, Value> {
    const stores = new Map<string, Value>();
    for (const step of this.flow(node)?.steps.values() ?? []) {
      if (step.kind !== 'store' || (only ?? step.field) !== step.field) continue;
      const earlier = stores.get(step.field);
      stores.set(step.field, earlier === undefined ? step.slot.value : join(earlier, step.slot.value));
    }
    return stores;
  }

  #resultOf({ method, args }: MethodUse, any: Value): Value {
    if (!this.#isShort(method, any.kind === 'range' ? 'number' : 'object')) return any;
    const node = this.node(method, args);
    return this.#memo.get(`${node.id} returns`, any, () => {
      const value = this.lookAt(node, (flow) => flow?.result) ?? any;
      // A method may declare a narrower result than its code shows.
      return value.kind === 'unknown' || (asReference(value).shapes.some(isAnything) && any.kind === 'reference')
        ? any
        : value;
    });
  }

  #isShort({ owner, member }: MethodDefinition, result: keyof typeof LONGEST_SUMMARISED): boolean {
    const isInput = this.scope.inputs?.has(owner.name) ?? false;
    return (owner.read(() => member.code?.length) ?? 0) <= LONGEST_SUMMARISED[isInput ? 'input' : result];
  }
}
