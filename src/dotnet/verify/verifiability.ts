/**
 * Whether valid IL can also be proved type-safe: ECMA-335 III.1.8, and the "Verifiability" of each instruction. Runtimes
 * do not ask for it, and compilers give it up for pointers, `stackalloc` and much of `Span<T>`.
 */
import type { FormatError } from '../../binary/errors.ts';
import { hasFlag } from '../../binary/flags.ts';
import type { Family } from '../flow/forms.ts';
import { InvalidIlError } from '../flow/invalid-il.ts';
import type { MethodFlow } from '../flow/method-flow.ts';
import { type Stack, type StackKind, stackKindOf } from '../flow/stack.ts';
import type { Block, Step } from '../flow/steps.ts';
import { FieldAttributes } from '../metadata/flags.ts';
import { canCast, isAssignable } from '../types/system/casting.ts';
import type { Field, Method } from '../types/system/members.ts';
import type { CallSignature, Type } from '../types/system/types.ts';
import type { ModuleCheck } from './module-check.ts';

const NEVER_VERIFIABLE: readonly Family[] = ['localloc', 'calli', 'cpblk', 'initblk', 'jmp'];

/** The kinds that go together in arithmetic, comparisons and stores. III.1.5 */
// biome-ignore format: a small table
const GROUPS: Readonly<Record<StackKind, string>> = {
  int32: 'word', 'native int': 'word', int64: 'long', float32: 'float', float64: 'float',
  object: 'object', byref: 'byref', value: 'value', unknown: 'unknown',
};

function isPointer(type: Type | undefined): boolean {
  return type?.kind === 'pointer' || type?.kind === 'functionPointer';
}

/** A missing value type may be an enum. */
function isMissing({ kind, type }: Stack): boolean {
  return kind === 'unknown' && type?.kind === 'unresolved';
}

/** In memory, `bool` passes for `int8` and `char` for `int16`. I.8.7 */
function sameLocation(a: Type, b: Type): boolean {
  const stored = (type: Type): Type => {
    const name = type.underlyingPrimitive;
    return name === 'bool' || name === 'char' ? type.system.primitive(name === 'bool' ? 'int8' : 'int16') : type;
  };
  return isAssignable(a.system.byref(stored(a)), a.system.byref(stored(b))) !== false;
}

/** Follows one method's instructions, and throws at the first that is not verifiable. */
class Proof {
  readonly #flow: MethodFlow;
  readonly #hasMissing: boolean;
  /** The instruction that pushed each value. A value that two paths agreed on has none. */
  readonly #sources = new Map<Stack, Step>();
  #step!: Step;
  #previous: Step | undefined;

  constructor(flow: MethodFlow, hasMissing: boolean) {
    this.#flow = flow;
    this.#hasMissing = hasMissing;
  }

  run(): void {
    const { blocks, body, localTypes } = this.#flow;
    if (localTypes.length > 0 && !body.initLocals) {
      throw new InvalidIlError(body, 0, 'locals that start as zeros', '.locals with no init');
    }
    for (const { steps, entry } of blocks) {
      this.#previous = undefined;
      for (const step of entry === undefined ? [] : steps) {
        this.#step = step;
        this.#check(step);
        this.#noteSource(step);
        this.#previous = step;
      }
    }
    this.#checkConstruction();
  }

  #noteSource(step: Step): void {
    const [before, after] = [step.before, step.after] as Stack[];
    const { family } = step.form;
    const origin = family === 'dup' ? this.#sources.get(before) : step;
    if (origin !== undefined && after.depth > 0 && !this.#sources.has(after)) this.#sources.set(after, origin);
  }

  #fault(expected: string, found: string | Stack = this.#step.before as Stack, wanted?: string[]): FormatError {
    const { offset, opcode } = this.#step;
    return new InvalidIlError(this.#flow.body, offset, `${expected} for ${opcode.mnemonic}`, found, wanted);
  }

  #value(position: number): Stack {
    let value = this.#step.before as Stack;
    for (let i = 0; i < position; i++) value = value.below;
    return value;
  }

  #refuseValue(position: number, wanted: string): never {
    const before = this.#step.before as Stack;
    throw this.#fault(wanted, before, before.namesWith(position, wanted));
  }

  #isThis(value: Stack): boolean {
    const source = this.#sources.get(value);
    return source?.form.family === 'ldarg' && source.operand === 0 && !this.#flow.method.isStatic;
  }

  #isAssignable(value: Stack, type: Type): boolean {
    const wanted = stackKindOf(type);
    if (isMissing(value) || (wanted === 'unknown' && type.kind === 'unresolved')) return true;
    if (GROUPS[value.kind] !== GROUPS[wanted]) return false;
    if (value.type === undefined || value.type === type) return true;
    if (wanted === 'byref' && 'element' in value.type && 'element' in type) {
      return sameLocation(value.type.element, type.element);
    }
    // Where paths meet, two missing classes have only `object` in common.
    const isGuess = this.#hasMissing && value.type.primitive === 'object' && this.#previous === undefined;
    if (wanted === 'object') return isGuess || canCast(value.type, type) !== false;
    return wanted !== 'value' && wanted !== 'unknown';
  }

  #expect(position: number, type: Type, value = this.#value(position)): void {
    if (isPointer(type)) throw this.#fault('no unmanaged pointer', `${type}`);
    if (!this.#isAssignable(value, type)) this.#refuseValue(position, type.toString('short'));
  }

  #expectAddress(position: number, type: Type): void {
    this.#expect(position, type.system.byref(type));
  }

  /** The `this` of a call, or the holder of a field. */
  #expectReceiver(position: number, owner: Type): void {
    if (owner.isValueType) this.#expectAddress(position, owner);
    else if (owner.isValueType === false) this.#expect(position, owner);
  }

  /** What the address or the array at `position` holds; `undefined` for null. */
  #element(position: number, kind: 'byref' | 'array'): Type | undefined {
    const value = this.#value(position);
    const { type } = value;
    if (type?.kind === kind && (type.kind !== 'array' || type.isVector)) return type.element;
    if (kind === 'array' && (type === undefined || isMissing(value))) return undefined;
    this.#refuseValue(position, kind === 'array' ? 'an array' : 'a managed pointer');
  }

  /** For a load or a store, through an address or in an array. */
  #access(position: number, kind: 'byref' | 'array', isStore: boolean): void {
    const held = this.#element(position, kind);
    const named = this.#step.subject as Type;
    if (held === undefined) return;
    if (named.isReferenceType && held.isReferenceType !== false) {
      const isRef = this.#step.form.primitive === 'object';
      // The runtime checks each store in an array of references.
      if (isStore && kind === 'byref') this.#expect(0, held);
      if (isRef || isStore || canCast(held, named) !== false) return;
    } else if (sameLocation(held, named)) {
      if (isStore) this.#expect(0, named);
      return;
    }
    this.#refuseValue(position, named.system[kind](named).toString('short'));
  }

  #binary(allowsReferences: boolean): void {
    const [a, b] = [this.#value(1), this.#value(0)];
    if (isMissing(a) || isMissing(b)) return;
    const isReference = a.kind === 'object' || a.kind === 'byref' || a.kind === 'unknown';
    if (GROUPS[a.kind] !== GROUPS[b.kind] || (isReference && (!allowsReferences || a.kind === 'unknown'))) {
      throw this.#fault(allowsReferences ? 'two values of one kind' : 'two numbers of one kind');
    }
  }

  #arguments({ parameters }: CallSignature): void {
    let value = this.#step.before as Stack;
    for (let i = 0; i < parameters.length; i++, value = value.below) {
      this.#expect(i, parameters[parameters.length - 1 - i], value);
    }
  }

  #call({ form, subject, signature, constraint }: Step): void {
    const { owner, definition, name } = subject as Method;
    const { hasThis, parameters } = signature as CallSignature;
    this.#arguments(signature as CallSignature);
    if (!hasThis) return;
    const position = parameters.length;
    if (constraint !== undefined) {
      this.#expectAddress(position, constraint);
      if (canCast(constraint, owner) === false) throw this.#fault(`a type that converts to ${owner}`, `${constraint}`);
      return;
    }
    this.#expectReceiver(position, owner);
    if (form.family !== 'call' || owner.isValueType !== false) return;
    const receiver = this.#value(position);
    const canBeOverridden = definition?.isVirtual && !definition.isFinal && !definition.declaringType.isSealed;
    const isBoxed = receiver.type?.isValueType === true;
    if (((canBeOverridden && !isBoxed) || name === '.ctor') && !this.#isThis(receiver)) {
      throw this.#fault(`this as the receiver of ${name}`);
    }
  }

  /** Only the two sequences of III.1.8.1.5 prove that a delegate's pointer fits it. */
  #newObject({ subject, signature }: Step): void {
    const { owner } = subject as Method;
    this.#arguments(signature as CallSignature);
    if (owner.kind !== 'defined' || owner.definition.typeKind !== 'delegate') return;
    const family = this.#previous?.form.family;
    if (family !== 'ldftn' && family !== 'ldvirtftn') throw this.#fault('ldftn or ldvirtftn just before');
    const target = this.#previous?.subject as Method;
    const [invoke] = owner.definition.methodsNamed('Invoke');
    const { parameters, returnType } = owner.method(invoke).signature;
    const taken = target.argumentTypes.slice(target.argumentTypes.length - parameters.length);
    const fits = (from: Type, to: Type | undefined): boolean => to !== undefined && isAssignable(from, to) !== false;
    if (!fits(target.signature.returnType, returnType) || !parameters.every((type, i) => fits(type, taken[i]))) {
      throw this.#fault(`a method that fits ${owner}`, `${target}`);
    }
  }

  #storeField({ definition, type }: Field): void {
    this.#expect(0, type);
    if (definition === undefined || !hasFlag(definition.flags, FieldAttributes.InitOnly)) return;
    const { name, source, declaredSignature } = this.#flow.method;
    // An `init` accessor is marked by a modifier on its result.
    const isInitialiser = definition.isStatic
      ? name === '.cctor'
      : name === '.ctor' || declaredSignature.returnType.kind === 'modified';
    if (!isInitialiser || source.declaringType !== definition.declaringType) {
      throw this.#fault(`a constructor of its own type, to write the readonly ${definition.name}`, name);
    }
  }

  #check(step: Step): void {
    const { method, argumentTypes, localTypes } = this.#flow;
    const { family } = step.form;
    const field = step.subject as Field;
    if (NEVER_VERIFIABLE.includes(family) || step.opcode.mnemonic === 'no.') {
      throw new InvalidIlError(
        this.#flow.body,
        step.offset,
        'an instruction that can be verified',
        step.opcode.mnemonic,
      );
    }
    const pushed = step.after === step.before ? undefined : step.after?.type;
    if (isPointer(pushed)) throw this.#fault('no unmanaged pointer', `${pushed}`);
    // biome-ignore format: one line a rule
    switch (family) {
      case 'starg': return this.#expect(0, argumentTypes[step.operand]);
      case 'stloc': return this.#expect(0, localTypes[step.operand]);
      case 'add': case 'sub': case 'mul': case 'div': case 'rem': case 'and': case 'or': case 'xor':
        return this.#binary(false);
      case 'compare': case 'branchIf': return this.#binary(true);
      case 'conv': return this.#convert();
      case 'ret': return this.#return(method.signature.returnType);
      case 'call': case 'callvirt': return this.#call(step);
      case 'newobj': return this.#newObject(step);
      case 'ldvirtftn': return this.#expect(0, (step.subject as Method).owner);
      case 'ldobj': return this.#access(0, 'byref', false);
      case 'stobj': return this.#access(1, 'byref', true);
      case 'initobj': case 'mkrefany': return this.#expectAddress(0, step.subject as Type);
      case 'cpobj': this.#access(0, 'byref', false); return this.#expectAddress(1, step.subject as Type);
      case 'ldfld': return this.#value(0).type === field.owner ? undefined : this.#expectReceiver(0, field.owner);
      case 'ldflda': return this.#expectReceiver(0, field.owner);
      case 'stfld': this.#expectReceiver(1, field.owner); return this.#storeField(field);
      case 'stsfld': return this.#storeField(field);
      case 'ldlen': return void this.#element(0, 'array');
      case 'ldelem': case 'ldelema': return this.#access(1, 'array', false);
      case 'stelem': return this.#access(2, 'array', true);
      case 'box': return this.#expect(0, step.subject as Type);
    }
  }

  #convert(): void {
    const { kind } = this.#value(0);
    if (kind === 'object' || kind === 'byref') this.#refuseValue(0, 'a number');
  }

  #return(type: Type): void {
    if (type.primitive === 'void') return;
    this.#expect(0, type);
    const family = this.#sources.get(this.#value(0))?.form.family;
    if (family === 'ldloca' || family === 'ldarga') throw this.#fault('an address that outlives the method');
  }

  /** Until a constructor has called another on `this`, it may only reach its own fields. III.1.8.1.4 */
  #checkConstruction(): void {
    const { method, blocks } = this.#flow;
    if (method.name !== '.ctor' || method.owner.isValueType || method.owner.baseType === undefined) return;
    const early = new Set<Block>([blocks[0]]);
    for (const block of early) {
      if (!block.steps.some((step) => this.#constructs(step))) for (const next of block.successors) early.add(next);
    }
  }

  #constructs(step: Step): boolean {
    this.#step = step;
    const { family } = step.form;
    if (family === 'ret') throw this.#fault('a call of a base constructor first', 'none');
    const count = step.signature?.parameters.length ?? 0;
    if (family === 'call' && (step.subject as Method).name === '.ctor' && this.#isThis(this.#value(count))) return true;
    const reachesField = family === 'ldfld' || family === 'ldflda' || family === 'pop' || family === 'dup';
    const { depth } = step.after as Stack;
    const kept = this.#sources.get(step.after as Stack) === step ? depth - 1 : depth;
    const taken = reachesField ? 0 : family === 'stfld' ? 1 : (step.before as Stack).depth - kept;
    for (let i = 0, value = step.before as Stack; i < taken; i++, value = value.below) {
      if (this.#isThis(value)) throw this.#fault('a call of a base constructor before this is used');
    }
    return false;
  }
}

export function checkVerifiable({ missing }: ModuleCheck, flow: MethodFlow): void {
  new Proof(flow, missing.size > 0).run();
}
