/** What the verifiability rules ask of the values on the stack. ECMA-335 III.1.8.1.2 */
import { InvalidIlError } from '../flow/invalid-il.ts';
import type { MethodFlow } from '../flow/method-flow.ts';
import { type Stack, type StackKind, stackKindOf } from '../flow/stack.ts';
import type { Step } from '../flow/steps.ts';
import { canCast, isAssignable } from '../types/system/casting.ts';
import type { CallSignature, Type } from '../types/system/types.ts';

/** The kinds that go together in arithmetic, comparisons and stores. III.1.5 */
// biome-ignore format: a small table
export const GROUPS: Readonly<Record<StackKind, string>> = {
  int32: 'word', 'native int': 'word', int64: 'long', float32: 'float', float64: 'float',
  object: 'object', byref: 'byref', value: 'value', unknown: 'unknown',
};

/** A missing value type may be an enum. */
export function isMissing({ kind, type }: Stack): boolean {
  return kind === 'unknown' && type?.kind === 'unresolved';
}

/** In memory, `bool` passes for `int8` and `char` for `int16`. I.8.7 */
export function sameLocation(a: Type, b: Type): boolean {
  const address = (type: Type): Type => {
    const { system, underlyingPrimitive: name } = type;
    return system.byref(
      name === 'bool' || name === 'char' ? system.primitive(name === 'bool' ? 'int8' : 'int16') : type,
    );
  };
  return isAssignable(address(a), address(b)) !== false;
}

/** One method's instructions, one at a time. A `position` counts down from the top of the stack before `step`. */
export class Proof {
  readonly flow: MethodFlow;
  step!: Step;
  /** In the same block. */
  previous: Step | undefined;
  readonly #hasMissing: boolean;
  /** The instruction that pushed each value. A value whose type two paths had to agree on has none. */
  readonly #sources = new Map<Stack, Step>();

  constructor(flow: MethodFlow, hasMissing: boolean) {
    this.flow = flow;
    this.#hasMissing = hasMissing;
    for (const step of flow.blocks.flatMap(({ steps }) => steps)) {
      const { before, after, form } = step;
      if (before === undefined || after === undefined || !isPush(before, after)) continue;
      const source = form.family === 'dup' ? this.#sources.get(before) : step;
      if (source !== undefined) this.#sources.set(after, source);
    }
  }

  refuse(expected: string, found: string | Stack = this.step.before as Stack, wanted?: string[]): never {
    const { offset, opcode } = this.step;
    throw new InvalidIlError(this.flow.body, offset, `${expected} for ${opcode.mnemonic}`, found, wanted);
  }

  refuseValue(position: number, wanted: string): never {
    const before = this.step.before as Stack;
    this.refuse(wanted, before, before.namesWith(position, wanted));
  }

  refusePointer(type: Type | undefined): void {
    if (type?.kind === 'pointer' || type?.kind === 'functionPointer') this.refuse('no unmanaged pointer', `${type}`);
  }

  value(position: number): Stack {
    let value = this.step.before as Stack;
    for (let i = 0; i < position; i++) value = value.below;
    return value;
  }

  sourceOf(value: Stack): Step | undefined {
    return this.#sources.get(value);
  }

  isThis(value: Stack): boolean {
    const source = this.sourceOf(value);
    return source?.form.family === 'ldarg' && source.operand === 0 && !this.flow.method.isStatic;
  }

  expect(position: number, type: Type, value = this.value(position)): void {
    this.refusePointer(type);
    if (!this.#isAssignable(value, type)) this.refuseValue(position, type.toString('short'));
  }

  expectAddress(position: number, type: Type): void {
    this.expect(position, type.system.byref(type));
  }

  /** The `this` of a call, or the holder of a field. */
  expectReceiver(position: number, owner: Type): void {
    if (owner.isValueType) this.expectAddress(position, owner);
    else if (owner.isValueType === false) this.expect(position, owner);
  }

  expectArguments(): void {
    const { parameters } = this.step.signature as CallSignature;
    let value = this.step.before as Stack;
    for (let i = 0; i < parameters.length; i++, value = value.below) {
      this.expect(i, parameters[parameters.length - 1 - i], value);
    }
  }

  /** What an address or an array holds; `undefined` for an array that is null or unknown. */
  element(position: number, kind: 'byref' | 'array'): Type | undefined {
    const value = this.value(position);
    const { type } = value;
    if (type?.kind === kind && (type.kind !== 'array' || type.isVector)) return type.element;
    if (kind === 'array' && (type === undefined || this.#isGuess(value))) return undefined;
    this.refuseValue(position, kind === 'array' ? 'an array' : 'a managed pointer');
  }

  /** Where paths meet, two missing classes have only `object` in common. */
  #isGuess(value: Stack): boolean {
    return isMissing(value) || (this.#hasMissing && value.type?.primitive === 'object' && !this.#sources.has(value));
  }

  #isAssignable(value: Stack, type: Type): boolean {
    const wanted = stackKindOf(type);
    if (this.#isGuess(value) || (wanted === 'unknown' && type.kind === 'unresolved')) return true;
    if (GROUPS[value.kind] !== GROUPS[wanted]) return false;
    if (value.type === undefined || value.type === type) return true;
    if (wanted === 'object') return canCast(value.type, type) !== false;
    if ('element' in value.type && type.kind === 'byref') return sameLocation(value.type.element, type.element);
    return wanted !== 'value' && wanted !== 'unknown';
  }
}

/** Whether the top of `after` is new, and not a value of `before` that was uncovered. */
export function isPush(before: Stack, after: Stack): boolean {
  let value = before;
  while (value.depth > after.depth) value = value.below;
  return after.depth > 0 && value !== after;
}
