import { opcodeNamed } from '../../../jvm/bytecode/opcodes.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { isArrayName } from '../../../jvm/types/class-names.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { anyArguments, callShape } from './descriptors.ts';
import { Dispatcher, type Scope } from './dispatch.ts';
import { FieldValues } from './field-values.ts';
import { Memo } from './memo.ts';
import type { MethodUse, Target } from './target.ts';
import { ValueFlow } from './value-flow.ts';
import type { FieldUse, Invocation, Returned, Surroundings } from './value-machine.ts';
import { coarse, declared, join, keyOf, type Shape, type Value } from './values.ts';

/** A use of a method, of which there is one for each set of arguments. */
export interface Node extends MethodUse {
  readonly id: number;
}

/** Past this many sets of arguments, a method is analysed for any. */
const MOST_USES = 256;
/** In bytes of code. What a longer method returns is not worked out. */
const LONGEST_SUMMARISED = { library: 160, input: 2000 };

/** What is known of a set of classes: where calls go, what they return, and what fields hold. */
export class Program implements Surroundings {
  readonly scope: Scope;
  readonly dispatcher: Dispatcher;
  readonly fields: FieldValues;
  readonly #memo = new Memo();
  readonly #nodes = new Map<MethodDefinition, Map<string, Node>>();
  #nodeCount = 0;

  constructor(scope: Scope) {
    this.scope = scope;
    this.dispatcher = new Dispatcher(scope);
    this.fields = new FieldValues(scope, this.#memo, (method) => this.stores(method));
  }

  /** Without `given`, for any arguments. */
  node(method: MethodDefinition, given?: readonly Value[]): Node {
    const uses = this.#nodes.get(method) ?? new Map<string, Node>();
    const args = given?.map((value) => coarse(value)) ?? anyArguments(method.owner.name, method.member);
    const key = args.map(keyOf).join();
    let node = uses.get(key);
    if (node !== undefined) return node;
    if (given !== undefined && uses.size >= MOST_USES) return this.node(method);
    node = { id: this.#nodeCount++, method, args };
    this.#nodes.set(method, uses.set(key, node));
    return node;
  }

  /** Undefined for a method without code. */
  flow({ method, args }: MethodUse): ValueFlow | undefined {
    return method.owner.read(() => {
      const { code } = method.member;
      return code && new ValueFlow(method, code, args, this);
    });
  }

  /** By field: what the method may put in it. Undefined while that is being worked out. */
  stores(method: MethodDefinition): ReadonlyMap<string, Value> | undefined {
    const node = this.node(method);
    return this.#memo.get(`stores ${node.id}`, undefined, () => {
      const stores = new Map<string, Value>();
      for (const step of this.flow(node)?.steps.values() ?? []) {
        if (step.kind === 'store') stores.set(step.field, join(stores.get(step.field) ?? step.value, step.value));
      }
      return stores;
    });
  }

  field(user: ClassDefinition, reference: MemberReference): FieldUse {
    return this.fields.use(user, reference);
  }

  returned(invocation: Invocation): Returned | undefined {
    const any = { value: declared(callShape(invocation.reference.descriptor).result) };
    const outcomes = this.dispatcher.targets(invocation).flatMap((target) => this.#returnedBy(target, any) ?? []);
    return outcomes.length > 1 ? { value: outcomes.map(({ value }) => value).reduce(join) } : outcomes[0];
  }

  isInstance(user: ClassDefinition, { name, isExact, lambda }: Shape, type: string): boolean | undefined {
    const classPath = this.scope.classPathOf(user);
    const answer = isSubtype(classPath, name, type);
    if (answer !== false) return answer === true || undefined;
    // A lambda may have marker interfaces too.
    if (isExact) return lambda === undefined ? false : undefined;
    const isFinal = !isArrayName(name) && (classPath.find(name)?.classFile.accessFlags ?? 0) & Access.final;
    return isFinal ? false : undefined;
  }

  #returnedBy({ runs, result }: Target, any: Returned): Returned | undefined {
    if (result !== undefined) return { value: result };
    if (runs === undefined || !this.#isWorthSummary(runs.method, any.value)) return any;
    const node = this.node(runs.method, runs.args);
    return this.#memo.get<Returned | undefined>(`${node.id}`, any, () => {
      const flow = this.flow(node);
      if (flow?.result === undefined) return flow?.paths.when[0] === 'throw' ? undefined : any;
      // A method may declare a narrower result than its code shows.
      const value = keyOf(flow.result) === keyOf(declared('Ljava/lang/Object;')) ? any.value : flow.result;
      return { value, finalFields: flow.finalFields };
    });
  }

  #isWorthSummary({ owner, member }: MethodDefinition, result: Value): boolean {
    const bytes = owner.read(() => member.code?.bytes) ?? new Uint8Array();
    const isInput = this.scope.inputs?.has(owner.name) ?? false;
    if (bytes.length > LONGEST_SUMMARISED[isInput ? 'input' : 'library']) return false;
    const mayOnlyThrow = bytes.at(-1) === opcodeNamed('athrow')?.code;
    return mayOnlyThrow || result.kind !== 'unknown' || (member.name === '<init>' && this.scope.inputs !== undefined);
  }
}
