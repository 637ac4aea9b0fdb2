/**
 * Rapid type analysis over the engine's own folded flow: a virtual call reaches an override only if some reachable code
 * makes an object of its type. It goes breadth first, so the chain that leads to a gap is a short one.
 */

import { hasFlag } from '../../binary/flags.ts';
import { InvalidIlError } from '../../dotnet/flow/invalid-il.ts';
import { analyseFlow } from '../../dotnet/flow/method-flow.ts';
import type { Step } from '../../dotnet/flow/steps.ts';
import { TypeAttributes } from '../../dotnet/metadata/flags.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import { brokenConstraint } from '../../dotnet/types/system/constraints.ts';
import { constrainedCall, dispatch } from '../../dotnet/types/system/dispatch.ts';
import { type Field, type Method, typeArgumentsOf } from '../../dotnet/types/system/members.ts';
import { isRuntimeAsync } from '../../dotnet/types/system/runtime-async.ts';
import { depthOf } from '../../dotnet/types/system/type-base.ts';
import { ExpansionError } from '../../dotnet/types/system/type-system.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import { unavoidableBlocks } from '../ir/unavoidable.ts';
import { accessorOf } from '../kernel/accessors.ts';
import type { Machine } from '../machine.ts';
import type { Kernel } from '../runtime/kernel.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { NO_RUNTIME_ASYNC } from '../runtime/stop.ts';
import { constantResults } from './constant-results.ts';
import { Gaps, isCertain, type Origin, type ReachedSite, uncertain } from './gaps.ts';
import { doorOf } from './outside-world.ts';
import { VirtualCalls } from './virtual-calls.ts';

/** Generic code can ask for ever deeper instances of itself, or for very many. Past these, it is read no more. */
const DEEPEST_INSTANCE = 6;
const MOST_INSTANCES = 1000;

/** The class library's way into methods that only data names. */
const REFLECTION = /^System\.(Reflection\.Members::(Call|Bind)|Activator::Construct)$/;

/** It works on primitives alone, yet seems to reach every conversion of every type, from any copy of an array. */
const WIDENING = 'System.Widening::Apply';

/** What the runtime makes with no instruction. */
const ALWAYS_MADE = ['System.String', 'System.RuntimeType', 'System.Exception'];

/** These need their member at once, where `ldftn` only names it. */
const USES = /^(call|callvirt|newobj|lds?flda?|sts?fld)$/;

export class Reach {
  readonly gaps: Gaps;
  /** In the order of their discovery. */
  readonly methods = new Map<Method, Origin>();
  usesReflection = false;
  isCutShort = false;
  readonly #runtime: Runtime;
  readonly #kernel: Kernel;
  readonly #resultOf = constantResults();
  /** Those of `methods` that are certain to be called. */
  readonly #certain = new Map<Method, Origin>();
  readonly #made = new Set<Type>();
  readonly #initialised = new Set<Type>();
  readonly #instanceCounts = new Map<object, number>();
  readonly #virtualCalls = new VirtualCalls<Origin>((type, method, site) => this.#dispatch(type, method, site));

  constructor({ runtime, kernel }: Machine) {
    this.#kernel = kernel;
    this.#runtime = runtime;
    this.gaps = new Gaps(runtime);
    for (const name of ALWAYS_MADE) this.make(runtime.types.core(name), undefined);
  }

  /** Reads every method that has been called, and all that they lead to. */
  finish(): void {
    for (const [method, origin] of this.#certain) this.#tryToRead(method, origin);
    for (const [method, origin] of this.methods) if (!this.#certain.has(method)) this.#tryToRead(method, origin);
  }

  call(method: Method, site: Origin): void {
    if (method.arrayMethod !== undefined) return;
    if (method.failure !== undefined) this.gaps.addMember(method, site);
    else if (this.methods.has(method) || this.#admit(method, site)) {
      if (isCertain(site) && !this.#certain.has(method)) this.#certain.set(method, site);
    } else this.isCutShort = true;
  }

  callVirtually(method: Method, site: Origin): void {
    const { definition } = method;
    const isOverridable = definition?.isVirtual && !definition.isFinal && !definition.declaringType.isSealed;
    if (isOverridable) this.#virtualCalls.addCall(method, uncertain(site));
    else this.call(method, site);
  }

  make(type: Type, site: Origin): void {
    if (this.#made.has(type)) return;
    this.#made.add(type);
    if (!this.gaps.checkLayout(type, site)) return;
    this.#virtualCalls.addReceiver(type);
    // A struct's inherited `Equals` and `GetHashCode` box its fields, and an array's untyped members its elements.
    if (type.kind === 'array') this.#box(type.element, site);
    if (type.kind !== 'defined' || !type.isValueType) return;
    for (const field of type.fields) if (!field.definition?.isStatic) this.#box(field.type, site);
  }

  construct(type: Type, site: Origin): void {
    if (type.kind !== 'defined') return;
    if (!type.isValueType) this.make(type, site);
    const plain = type.definition.methodsNamed('.ctor').find(({ signature }) => signature.parameters.length === 0);
    if (plain !== undefined) this.call(type.method(plain), site);
  }

  #box(type: Type, site: Origin): void {
    if (type.isValueType) this.make(type.nullableArgument ?? type, site);
  }

  /** False when it is past the limits. */
  #admit(method: Method, site: Origin): boolean {
    const { source, owner, methodArguments } = method;
    const count = this.#instanceCounts.get(source) ?? 0;
    const depth = depthOf([...typeArgumentsOf(owner), ...methodArguments]);
    if (count >= MOST_INSTANCES || (count > 0 && depth > DEEPEST_INSTANCE)) return false;
    this.#instanceCounts.set(source, count + 1);
    this.methods.set(method, site);
    return true;
  }

  #dispatch(type: Type, method: Method, site: Origin): void {
    const target = dispatch(type, method);
    if (target.method !== undefined) this.call(target.method, site);
    else if (target.outcome === 'notImplemented' && this.#runtime.methodOf(method).isInClassLibrary)
      this.gaps.add(`${method} for ${type}`, 'the class library has no such implementation', site);
  }

  #initialise(type: Type, site: Origin): void {
    if (type.kind !== 'defined' || this.#initialised.has(type)) return;
    this.#initialised.add(type);
    for (const initialiser of type.definition.methodsNamed('.cctor')) this.call(type.method(initialiser), site);
  }

  #tryToRead(method: Method, origin: Origin): void {
    try {
      this.#read(method, origin);
    } catch (error) {
      // Invalid IL is no gap: calling it throws in the guest, as on .NET.
      if (error instanceof ExpansionError) this.isCutShort = true;
      else if (!(error instanceof InvalidIlError)) throw error;
    }
  }

  #read(closed: Method, caller: Origin): void {
    const method = this.#runtime.methodOf(closed);
    if (method.isInClassLibrary && this.#readLibraryMethod(closed, caller)) return;
    const door = doorOf(closed.definition as MethodDefinition);
    if (door !== undefined) {
      this.gaps.add(door.name, door.reason, uncertain(caller));
      return;
    }
    if (isRuntimeAsync(closed)) {
      this.gaps.add(`${closed}`, NO_RUNTIME_ASYNC, caller);
      return;
    }
    const flow = analyseFlow(closed, { fold: true, resultOf: this.#resultOf });
    if (flow === undefined) {
      if (!method.isInClassLibrary) this.#followBodiless(closed, caller);
      return;
    }
    const { module, declaringType } = closed.definition as MethodDefinition;
    if (!method.isInClassLibrary) this.#initialise(this.#runtime.types.defined(module.globalType), caller);
    if (!hasFlag(declaringType.flags, TypeAttributes.BeforeFieldInit)) this.#initialise(closed.owner, caller);
    const unavoidable = isCertain(caller) ? unavoidableBlocks(flow) : undefined;
    for (const block of flow.blocks) {
      if (block.entry === undefined) continue;
      const isRun = unavoidable?.has(block) === true;
      for (const step of block.steps) {
        if (step.subject === undefined) continue;
        this.#follow(step, { method, offset: step.offset, caller, isCertain: isRun && USES.test(step.form.family) });
      }
    }
  }

  /** What the kernel does for a method. True if that is all there is to know of it. */
  #readLibraryMethod({ definition, name, methodArguments }: Method, caller: Origin): boolean {
    const fullName = `${definition?.declaringType.fullName}::${name}`;
    if (fullName === 'System.Activator::CreateInstance' && methodArguments.length === 1) {
      this.construct(methodArguments[0], caller);
      return true;
    }
    this.usesReflection ||= REFLECTION.test(fullName);
    return fullName === WIDENING;
  }

  #followBodiless(method: Method, site: Origin): void {
    const { target, kind } = accessorOf(this.#kernel, method) ?? {};
    if (kind === undefined) this.gaps.checkBodiless(method, site);
    if (target?.kind !== 'method') return;
    if (kind === 'constructor') this.make(target.owner, site);
    this.callVirtually(target, site);
  }

  #follow(step: Step, site: ReachedSite): void {
    const subject = step.subject as NonNullable<Step['subject']>;
    if (subject.kind === 'method') this.#followMethod(step, subject, site);
    else if (subject.kind === 'field') this.#followField(subject, site);
    else this.#followType(step, subject, site);
  }

  #followField(field: Field, site: ReachedSite): void {
    if (field.failure !== undefined) this.gaps.addMember(field, site);
    else if (field.definition?.isStatic) this.#initialise(field.owner, site);
    if (field.type.isValueType) this.gaps.checkLayout(field.type, site);
  }

  #followType({ form: { family }, removal }: Step, type: Type, site: ReachedSite): void {
    if (family === 'ldtoken' && site.method.isInClassLibrary) this.#followHelper(type, site);
    if (
      family === 'ldtoken' ||
      (family === 'isinst' && (type.isValueType || site.method.runtime.typeOf(type).hasNoInstances))
    )
      return;
    if (type.isValueType) this.gaps.checkLayout(type, site);
    if (family === 'newarr') this.make(type.system.array(type), site);
    else if (family === 'box' && removal !== 'always') this.#box(type, site);
    else if (family === 'castclass' || family === 'isinst' || family === 'unbox.any') this.gaps.checkFound(type, site);
  }

  /** The class library names a hidden class by `typeof`, such as a default comparer, for the kernel to make. */
  #followHelper(named: Type, site: ReachedSite): void {
    if (named.kind !== 'defined') return;
    const { definition, system } = named;
    if (!system.isCore(definition) || definition.isPublic || definition.isValueType || definition.isAbstract) return;
    const typeArguments = typeArgumentsOf(site.method.closed.owner).map((type) => type.nullableArgument ?? type);
    const isInstantiated = named.isOpen && typeArguments.length === named.typeArguments.length;
    const helper = isInstantiated ? system.defined(definition, typeArguments) : named;
    if (!helper.isOpen && brokenConstraint(helper) < 0) this.construct(helper, site);
  }

  #followMethod({ form: { family }, constraint }: Step, method: Method, site: ReachedSite): void {
    const { owner } = method;
    if (family === 'ldtoken') return;
    if (method.failure !== undefined) this.gaps.addMember(method, site);
    else if (constraint !== undefined) this.#callConstrained(constraint, method, site);
    else if (family === 'callvirt' || family === 'ldvirtftn') this.callVirtually(method, site);
    else {
      if (family === 'newobj' && !owner.isValueType) this.make(owner, site);
      this.call(method, site);
    }
  }

  #callConstrained(type: Type, method: Method, site: ReachedSite): void {
    if (!this.gaps.checkFound(type, site)) return;
    const { action } = constrainedCall(type, method);
    if (action === 'box') this.#box(type, site);
    if (action === 'dereference') this.callVirtually(method, site);
    else this.#dispatch(type, method, site);
  }
}
