/**
 * The ways that one method moves delegates between variables, fields, collections and other methods, in any order.
 * A collection is one holder together with its elements, and shares them with every holder that it is copied to.
 */
import { cached } from '../../../binary/maps.ts';
import type { MethodFlow } from '../../../dotnet/flow/method-flow.ts';
import type { Stack } from '../../../dotnet/flow/stack.ts';
import type { Block, Step } from '../../../dotnet/flow/steps.ts';
import { type Field, type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { isDelegateConstructor, isDelegateType } from './allocations.ts';
import type { DelegateTarget } from './value.ts';
import { variableOf } from './variables.ts';

/** The framework's methods that only move what they are given between their operands and their result. */
const MOVERS =
  /^System\.(Collections\.(Generic|Concurrent|Immutable|Frozen)\.|(ReadOnly)?Span`1|ValueTuple|Array::|MemoryExtensions::|Collections\.IEnumerator::(MoveNext|Reset)|IDisposable::|Delegate::(Combine|Remove|GetInvocationList|op_)|Linq\.Enumerable::To(Array|List)$|Threading\.(Interlocked|Volatile|Monitor)::|Runtime\.InteropServices\.CollectionsMarshal::)/;

/** Those of them that keep no delegate that they are given. */
const SEARCHES = /^(Remove|Contains|IndexOf)$/;

/** A variable, a field, a parameter, a result or a value on the stack. */
export class Holder {
  /** `delegate` is one itself, and `store` has them inside it or behind it. */
  readonly kind: 'delegate' | 'store' | 'null' | 'other';
  readonly sources: Holder[] = [];
  /** It may get a delegate by a way that is not followed. */
  isOpen = false;
  made: (DelegateTarget & { readonly type: Type }) | undefined;

  constructor(kind: Holder['kind']) {
    this.kind = kind;
  }
}

const NULL = new Holder('null');
const OTHER = new Holder('other');

function kindOf(type: Type): Holder['kind'] {
  if (isDelegateType(type) || type.fullName === 'System.Delegate' || type.fullName === 'System.MulticastDelegate')
    return 'delegate';
  const parts = type.kind === 'array' || type.kind === 'byref' ? [type.element] : typeArgumentsOf(type);
  return parts.some((part) => kindOf(part) !== 'other') ? 'store' : 'other';
}

/** A collection of delegates can be had back from a value of this type by a cast. */
function isErased(type: Type): boolean {
  if (type.kind === 'array' || type.kind === 'byref') return isErased(type.element);
  const isUntyped = type.primitive === 'object' || type.fullName === 'System.Collections.IEnumerator';
  return isUntyped || typeArgumentsOf(type).some(isErased);
}

/** Its code sees only a type parameter where this instance has a delegate. */
function isOverDelegates({ owner, methodArguments }: Method): boolean {
  return [...typeArgumentsOf(owner), ...methodArguments].some((type) => kindOf(type) !== 'other');
}

export function holderFor(type: Type | undefined): Holder {
  const kind = type === undefined ? 'null' : kindOf(type);
  return kind === 'null' ? NULL : kind === 'other' ? OTHER : new Holder(kind);
}

function link(from: Holder, to: Holder): void {
  if (from === NULL || to === NULL || from === to) return;
  if (to === OTHER) from.isOpen ||= from.kind === 'store';
  else if (from === OTHER) to.isOpen = true;
  else {
    to.sources.push(from);
    if (from.kind === 'store' && to.kind === 'store') from.sources.push(to);
  }
}

/** The holders that methods share. They are `undefined` for a member whose uses cannot all be seen. */
export interface SharedHolders {
  isInput(method: Method): boolean;
  /** It overrides or implements a method of a library, which may then call it with anything. */
  isCalledByLibrary(method: Method): boolean;
  ofField(field: Field): Holder | undefined;
  /** One for each argument, `this` first, and then one for the result. */
  ofMethod(method: Method): readonly Holder[] | undefined;
}

export class DelegateLinks {
  /** By the offset of each call of `Invoke`: the delegate. */
  readonly invoked = new Map<number, Holder>();
  readonly #flow: MethodFlow;
  readonly #shared: SharedHolders;
  readonly #variables: readonly Holder[];
  readonly #result: Holder;
  readonly #entries = new Map<Block, readonly Holder[]>();

  constructor(flow: MethodFlow, shared: SharedHolders) {
    this.#flow = flow;
    this.#shared = shared;
    this.#variables = [...flow.argumentTypes, ...flow.localTypes].map(holderFor);
    const own = shared.ofMethod(flow.method);
    for (const i of flow.argumentTypes.keys()) link(own?.[i] ?? OTHER, this.#variables[i]);
    if (shared.isCalledByLibrary(flow.method))
      for (const i of flow.argumentTypes.keys()) link(OTHER, this.#variables[i]);
    this.#result = own?.at(-1) ?? OTHER;
    for (const block of flow.blocks) if (block.entry !== undefined) this.#walk(block);
  }

  #entryOf(block: Block): readonly Holder[] {
    return cached(this.#entries, block, () => (block.entry as Stack).values.map(({ type }) => holderFor(type)));
  }

  #walk(block: Block): void {
    const stack = [...this.#entryOf(block)];
    for (const [index, step] of block.steps.entries()) {
      const { form, signature } = step;
      const after = step.after as Stack;
      if (form.family === 'dup') {
        stack.push(stack[stack.length - 1]);
        continue;
      }
      const pushes = form.pushes > 0 || (signature !== undefined && signature.returnType.primitive !== 'void');
      const operands = stack.splice(after.depth - Number(pushes));
      const result = pushes ? holderFor(after.type) : OTHER;
      this.#apply(step, block.steps[index - 1], operands, result);
      if (pushes) stack.push(result);
    }
    for (const next of block.liveSuccessors) for (const [i, to] of this.#entryOf(next).entries()) link(stack[i], to);
  }

  #apply(step: Step, previous: Step | undefined, operands: readonly Holder[], result: Holder): void {
    const [first] = operands;
    const last = operands[operands.length - 1];
    switch (step.form.family) {
      case 'ldarg':
      case 'ldarga':
      case 'ldloc':
      case 'ldloca':
        this.#load(step, this.#variables[variableOf(step, this.#flow)], result);
        break;
      case 'starg':
      case 'stloc':
        link(first, this.#variables[variableOf(step, this.#flow)]);
        break;
      case 'ldfld':
      case 'ldflda':
      case 'ldsfld':
      case 'ldsflda':
        this.#load(step, this.#fieldOf(step, first), result);
        break;
      case 'stfld':
      case 'stsfld':
        link(last, this.#fieldOf(step, first));
        break;
      case 'stelem':
      case 'stobj':
      case 'cpobj':
        link(last, first);
        break;
      case 'ret':
        link(first ?? NULL, this.#result);
        break;
      case 'call':
      case 'callvirt':
      case 'newobj':
        this.#call(step, previous, operands, result);
        break;
      case 'ldftn':
      case 'ldvirtftn':
        this.#lose(this.#shared.ofMethod(step.subject as Method) ?? []);
        break;
      case 'calli':
        this.#pass(operands, undefined, result);
        break;
      case 'newarr':
      case 'ldlen':
      case 'compare':
        break;
      default:
        if (first !== undefined && step.form.pushes > 0) link(first, result);
        else link(OTHER, result);
    }
  }

  /** What is written through an address goes back to the delegate that it points at. */
  #load({ after }: Step, from: Holder, result: Holder): void {
    link(from, result);
    if (after?.kind === 'byref' && from.kind === 'delegate') link(result, from);
  }

  /** A tuple is one holder with its fields. */
  #fieldOf(step: Step, object: Holder): Holder {
    const field = step.subject as Field;
    const isItem = field.owner.fullName.startsWith('System.ValueTuple') && holderFor(field.type) !== OTHER;
    return isItem ? object : (this.#shared.ofField(field) ?? OTHER);
  }

  #call(step: Step, previous: Step | undefined, operands: readonly Holder[], result: Holder): void {
    const callee = step.subject as Method;
    const isNew = step.form.family === 'newobj';
    if (isNew && isDelegateConstructor(callee) && result !== OTHER) {
      const family = previous?.form.family;
      const isVirtual = family === 'ldvirtftn' || previous?.prefix !== undefined;
      if (family !== 'ldftn' && family !== 'ldvirtftn') result.isOpen = true;
      else result.made = { method: previous?.subject as Method, isVirtual, type: callee.owner };
      link(operands[0], OTHER);
    } else if (this.#moves(callee, operands, isNew)) {
      const store = new Holder('store');
      const isKept = ({ kind }: Holder, i: number): boolean =>
        kind === 'store' || i === 0 || !SEARCHES.test(callee.name);
      for (const [i, operand] of operands.entries()) if (operand !== OTHER && isKept(operand, i)) link(operand, store);
      if (result !== OTHER || isErased(callee.signature.returnType)) link(store, result);
    } else {
      if (callee.name === 'Invoke' && !callee.isStatic) this.invoked.set(step.offset, operands[0]);
      const holders = this.#shared.ofMethod(callee);
      this.#pass(isNew ? [OTHER, ...operands] : operands, holders, result);
      // A virtual method of a library may be the one that runs.
      if (!this.#shared.isInput(callee) || isOverDelegates(callee)) this.#pass(operands, undefined, result);
    }
  }

  #moves(callee: Method, operands: readonly Holder[], isNew: boolean): boolean {
    const { owner, name, signature, isStatic } = callee;
    if (!MOVERS.test(`${owner.fullName}::${name}`) && callee.arrayMethod === undefined) return false;
    if (!isStatic && !isNew && operands[0] === OTHER) return false;
    const first = operands.length - signature.parameters.length;
    const isUntyped = (type: Type): boolean =>
      type.fullName === 'System.Array' || (owner.fullName === 'System.Array' && type.primitive === 'object');
    // What is not typed as a delegate may still be one, and a callback may give or keep any.
    const hides = (type: Type, i: number): boolean => {
      if (operands[first + i] === OTHER) return isUntyped(type) || kindOf(type) !== 'other';
      if (type.primitive === 'object')
        return operands[first + i].kind === 'store' && !owner.fullName.endsWith('.Monitor');
      return kindOf(type) === 'delegate' && typeArgumentsOf(type).some((part) => kindOf(part) !== 'other');
    };
    return !signature.parameters.some(hides);
  }

  #pass(operands: readonly Holder[], holders: readonly Holder[] | undefined, result: Holder): void {
    for (const [i, operand] of operands.entries()) link(operand, holders?.[i] ?? OTHER);
    link(holders?.at(-1) ?? OTHER, result);
  }

  /** Anything may call a method through its address. */
  #lose(holders: readonly Holder[]): void {
    for (const holder of holders.slice(0, -1)) link(OTHER, holder);
    link(holders.at(-1) ?? NULL, OTHER);
  }
}
