/* What a call may do, given what is known of its receiver. */

import { addTo, cached, keep, oncePer } from '../../../binary/maps.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { isArrayName, OBJECT } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { resolveCall } from '../../../jvm/types/resolution.ts';
import { selectMethod, selectSpecialMethod } from '../../../jvm/types/selection.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { classText, methodText } from '../../source/jvm/descriptors.ts';
import { anyArguments } from './declared-values.ts';
import type { InputClasses } from './input-classes.ts';
import { lambdaTargets } from './lambda-calls.ts';
import { factFor, isFree, isFreeNative, mayHaveFact } from './library-facts.ts';
import { receiversOf } from './receivers.ts';
import type { Target } from './target.ts';
import type { Invocation } from './value-machine.ts';
import { asReference, join, pointingAt, type Shape, UNKNOWN, type Value } from './values.ts';

const RECEIVERS_ASSUMPTION =
  "JVM: a virtual call runs a method of the objects that the inputs put there, or else of the declared class and the inputs' subclasses and lambdas.";
const NO_JDK = 'no JDK was found: set JAVA_HOME, or pass the lib/modules of one with --ref';
/** Their methods cannot be overridden, and so the facts about them need no JDK. */
const FINAL_CLASSES = /^(\[|java\/lang\/(String\w*|Class|Boolean|Byte|Character|Short|Integer|Long|Float|Double)$)/;
/** A method reference may lead to another, and in a damaged file to itself. */
const DEEPEST_REFERENCE = 4;
/** With more receivers for one method, it is analysed for their supertype. */
const MOST_RECEIVERS = 4;
/** More targets than this are a crowd, or each call of them would multiply the graph. */
const MOST_APART = 32;

const UNSEEN: Target = { unknown: { callee: 'a method of another class', reason: 'calls are not followed' } };

function unknown({ owner, name, descriptor }: MemberReference, reason: string): Target {
  return { unknown: { callee: methodText(owner, name, descriptor), reason } };
}

function hasCode({ owner, member }: MethodDefinition): boolean {
  return owner.read(() => member.findAttribute('Code')) !== undefined;
}

/** No fact is about it. A call in a large hierarchy asks this of hundreds of methods. */
const isOnlyCode = oncePer((method: MethodDefinition): boolean => {
  const { owner, member } = method;
  const reference = { owner: owner.name, name: member.name, descriptor: member.descriptor };
  return !mayHaveFact(reference) && !isFree(reference) && hasCode(method);
});

/** Whether nothing can override the method. */
export function isFinal({ owner, member }: MethodDefinition): boolean {
  return (member.accessFlags & (Access.final | Access.private) || owner.classFile.accessFlags & Access.final) !== 0;
}

/** The whole program, or one class by itself. */
export interface Scope {
  /** Where the calls of a class are resolved. */
  classPathOf(user: ClassDefinition): ClassPath;
  /** Where sizes and facts are looked up. */
  readonly library: ClassPath;
  /** Undefined for a class by itself, which anything may extend and whose fields anything may write. */
  readonly inputs: InputClasses | undefined;
}

export class Dispatcher {
  readonly #scope: Scope;
  readonly #resolved = new Map<MemberReference, MethodDefinition | Unresolved>();
  readonly #selected = new Map<MethodDefinition, Map<string, MethodDefinition | Unresolved>>();
  readonly #crowds = new Map<MethodDefinition, Map<string, Target | undefined>>();
  readonly #receivers = new Map<string, Shape[] | undefined>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** None if the call can only throw. */
  targets(given: Invocation, depth = 0): Target[] {
    const { caller, kind, reference } = given;
    // A class by itself can resolve only its own methods, and what the others do is not reported.
    const isForeign = this.#scope.inputs === undefined && reference.owner !== caller.name;
    if (isForeign && !mayHaveFact(reference)) return [UNSEEN];
    const { args } = given;
    const invocation = { caller, kind, reference, args };
    const classPath = this.#scope.classPathOf(caller);
    const isFixed = kind !== 'virtual' || FINAL_CLASSES.test(reference.owner) || reference.name === 'getClass';
    const fact = isFixed ? factFor(reference, args, this.#scope.library) : undefined;
    if (fact !== undefined) return [fact];
    const resolved = this.resolve(caller, reference);
    if (resolved instanceof Unresolved) return [this.#unresolved(reference, resolved)];
    if (kind === 'special')
      return [this.#running(invocation, selectSpecialMethod(classPath, caller, reference.owner, resolved))];
    if (kind === 'static' || isFinal(resolved)) return [this.#running(invocation, resolved)];
    return asReference(args[0] ?? UNKNOWN).shapes.flatMap((shape) => this.#onShape(invocation, resolved, shape, depth));
  }

  resolve(caller: ClassDefinition, reference: MemberReference): MethodDefinition | Unresolved {
    return (
      this.#resolved.get(reference) ??
      keep(this.#resolved, reference, resolveCall(this.#scope.classPathOf(caller), reference))
    );
  }

  #onShape(invocation: Invocation, resolved: MethodDefinition, shape: Shape, depth: number): Target[] {
    const { caller, reference } = invocation;
    const classPath = this.#scope.classPathOf(caller);
    if (shape.isExact || isArrayName(shape.name)) return this.#onReceivers(invocation, resolved, [shape], shape, depth);
    const isNarrower = shape.name !== OBJECT && isSubtype(classPath, shape.name, reference.owner) === true;
    const name = isNarrower ? shape.name : reference.owner;
    const crowd = this.#crowdOf(invocation, resolved, name, depth);
    if (crowd !== undefined) return [crowd];
    const { element } = shape;
    const receivers = this.#receiversOf(classPath, name)?.map((receiver) =>
      element ? { ...receiver, element } : receiver,
    );
    if (receivers === undefined) {
      const reason = `the receiver may be any ${classText(name)}: give it a concrete type, or keep it in a field that the inputs assign`;
      return [{ ...unknown(reference, reason), open: { type: name, invocation } }];
    }
    const targets = this.#onReceivers(invocation, resolved, receivers, { name, isExact: false }, depth);
    return targets.map((target) => ({ assumption: RECEIVERS_ASSUMPTION, ...target }));
  }

  #crowdOf(invocation: Invocation, method: MethodDefinition, name: string, depth: number): Target | undefined {
    const receivers = this.#receiversOf(this.#scope.classPathOf(invocation.caller), name);
    if (receivers === undefined || receivers.length <= MOST_APART) return undefined;
    const known = cached(this.#crowds, method, () => new Map<string, Target | undefined>());
    if (!known.has(name)) {
      // A reference to this very method may be among them, and is then a call of the crowd. If a damaged class stops
      // the search, the crowd stays unknown.
      const crowd = { method, targets: [unknown(invocation.reference, 'a class that it may run is damaged')] };
      known.set(name, { crowd, assumption: RECEIVERS_ASSUMPTION });
      const args = method.owner.read(() => anyArguments(name, method.member));
      crowd.targets = this.#onReceivers({ ...invocation, args }, method, receivers, { name, isExact: false }, depth);
      if (crowd.targets.length <= MOST_APART) known.set(name, undefined);
    }
    return known.get(name);
  }

  #receiversOf(classPath: ClassPath, name: string): Shape[] | undefined {
    const { inputs } = this.#scope;
    if (!this.#receivers.has(name)) this.#receivers.set(name, inputs && receiversOf(classPath, inputs, name));
    return this.#receivers.get(name);
  }

  #onReceivers(
    invocation: Invocation,
    resolved: MethodDefinition,
    receivers: readonly Shape[],
    bound: Shape,
    depth: number,
  ): Target[] {
    const { caller, reference, args } = invocation;
    const classPath = this.#scope.classPathOf(caller);
    const targets: Target[] = [];
    const byMethod = new Map<MethodDefinition | Unresolved, Value[]>();
    for (const shape of receivers) {
      const { lambda } = shape;
      const isEntry = lambda?.name === reference.name && lambda.entries.includes(reference.descriptor);
      if (isEntry && depth >= DEEPEST_REFERENCE)
        targets.push(unknown(reference, 'it is a long chain of method references'));
      else if (isEntry)
        targets.push(
          ...lambdaTargets(lambda, args.slice(1), this.#scope.library, (inner) => this.targets(inner, depth + 1)),
        );
      else {
        addTo(byMethod, this.#select(classPath, shape.name, resolved), pointingAt(shape));
      }
    }
    for (const [method, group] of byMethod) {
      const receiver = group.length > MOST_RECEIVERS ? pointingAt(bound) : group.reduce(join);
      targets.push(this.#running({ ...invocation, args: [receiver, ...args.slice(1)] }, method));
    }
    return targets;
  }

  #select(classPath: ClassPath, receiver: string, resolved: MethodDefinition): MethodDefinition | Unresolved {
    const known = this.#selected.get(resolved) ?? new Map<string, MethodDefinition | Unresolved>();
    const selected = known.get(receiver) ?? selectMethod(classPath, receiver, resolved);
    this.#selected.set(resolved, known.set(receiver, selected));
    return selected;
  }

  #running({ caller, reference, args }: Invocation, method: MethodDefinition | Unresolved): Target {
    if (method instanceof Unresolved) return this.#unresolved(reference, method);
    if (isOnlyCode(method)) return { runs: { method, args } };
    const selected = { ...reference, owner: method.owner.name };
    const fact = factFor(selected, args, this.#scope.library);
    if (fact !== undefined) return fact;
    if (hasCode(method)) return { runs: { method, args } };
    if (isFreeNative(selected, args, this.#scope.inputs?.has(caller.name) ?? true)) return {};
    return unknown(selected, method.member.accessFlags & Access.native ? 'it is native' : 'it has no code');
  }

  #unresolved(reference: MemberReference, { reason, message }: Unresolved): Target {
    if (reason !== 'missing-class' || this.#scope.inputs === undefined) return unknown(reference, message);
    const hasJdk = this.#scope.library.find(OBJECT) !== undefined;
    return unknown(reference, `${message}: ${hasJdk ? 'pass the jar or folder that has it with --ref' : NO_JDK}`);
  }
}
