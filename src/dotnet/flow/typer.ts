/** The machine that the rules of `typing.ts` run on: a stack of types, and one method's variables and tokens. */
import type { MethodBody } from '../cil/method-body.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { PrimitiveName } from '../signatures/type-signature.ts';
import type { Field, Method } from '../types/system/members.ts';
import { returnedType } from '../types/system/runtime-async.ts';
import type { TypeSystem } from '../types/system/type-system.ts';
import type { CallSignature, Type } from '../types/system/types.ts';
import type { Family } from './forms.ts';
import { InvalidIlError } from './invalid-il.ts';
import type { Region } from './regions.ts';
import { EMPTY_STACK, fits, isFloat, isInteger, Stack, type StackKind, stackKindOf } from './stack.ts';
import type { Step } from './steps.ts';

/** A set of kinds, and what an error calls it. */
export interface Wanted {
  readonly text: string;
  readonly has: (kind: StackKind) => boolean;
}

export type Rule = (t: Typer, step: Step) => void;

/** The instructions that each prefix may stand before. */
const PREFIXABLE: Readonly<Record<string, readonly Family[]>> = {
  'constrained.': ['callvirt', 'call', 'ldftn'],
  'tail.': ['call', 'callvirt', 'calli'],
  'readonly.': ['ldelema', 'call', 'callvirt'],
  'volatile.': ['ldobj', 'stobj', 'ldfld', 'stfld', 'ldsfld', 'stsfld', 'cpblk', 'initblk'],
  'unaligned.': ['ldobj', 'stobj', 'ldfld', 'stfld', 'cpblk', 'initblk'],
  'no.': ['castclass', 'unbox', 'ldelem', 'ldelema', 'stelem', 'ldfld', 'stfld', 'callvirt', 'ldvirtftn'],
};

/** Runs one method's instructions on types. */
export class Typer {
  readonly method: Method;
  readonly system: TypeSystem;
  readonly argumentTypes: readonly Type[];
  readonly localTypes: readonly Type[];
  readonly returnedType: Type;
  readonly #body: MethodBody;
  stack = EMPTY_STACK;
  step!: Step;
  region!: Region;

  constructor(method: Method, body: MethodBody) {
    const { localSignature } = body;
    this.method = method;
    this.system = method.owner.system;
    this.argumentTypes = method.argumentTypes;
    this.localTypes = localSignature === NIL ? [] : method.scope.locals(localSignature);
    this.returnedType = returnedType(method);
    this.#body = body;
  }

  checkPrefixes(): void {
    const { step } = this;
    const { family } = step.form;
    if (family === 'prefix') return;
    for (let { prefix } = step; prefix !== undefined; prefix = prefix.prefix) {
      const { mnemonic } = prefix.opcode;
      if (!PREFIXABLE[mnemonic].includes(family)) this.refuse('a prefix that is allowed', mnemonic);
    }
  }

  refuse(expected: string, found: string | Stack = this.step.before as Stack, wanted?: readonly string[]): never {
    const { offset, opcode } = this.step;
    throw new InvalidIlError(this.#body, offset, `${expected} for ${opcode.mnemonic}`, found, wanted);
  }

  pop(wanted: Wanted): Stack {
    const top = this.stack;
    if (top.depth === 0 || !(wanted.has(top.kind) || top.kind === 'unknown')) this.#refuseValue(wanted.text);
    this.stack = top.below;
    return top;
  }

  popAs(type: Type): void {
    const top = this.stack;
    const isSame = top.type === type && top.kind === type.knownStackKind;
    if (!isSame && (top.depth === 0 || !fits(top, type))) this.#refuseValue(type.toString('short'));
    this.stack = top.below;
  }

  push(type: Type): void {
    this.stack = new Stack(this.stack, (type.knownStackKind as StackKind | undefined) ?? stackKindOf(type), type);
  }

  pushAs(type: Type | undefined, kind: StackKind): void {
    this.stack = new Stack(this.stack, kind, type);
  }

  pushPrimitive(name: PrimitiveName): void {
    this.push(this.system.primitive(name));
  }

  pushAddress(type: Type): void {
    this.pushAs(this.system.byref(type), 'byref');
  }

  /** The result of arithmetic is a plain number, whatever enum or pointer went in. */
  pushLike({ kind, type }: Stack): void {
    if (isInteger(kind) || isFloat(kind)) this.pushPrimitive(kind as PrimitiveName);
    else this.pushAs(type, kind);
  }

  expectEmpty(): void {
    if (this.stack.depth === 0) return;
    const before = this.step.before as Stack;
    this.refuse('nothing more on the stack', before, before.names().slice(this.stack.depth));
  }

  expectInside(what: string, kind: Region['kind'], other = kind): void {
    const region = kind === 'catch' ? this.region.enclosingHandler : this.region;
    if (region.kind !== kind && region.kind !== other) this.refuse(`a place ${what}`, `one in ${region}`);
  }

  variable(types: readonly Type[], what: string): Type {
    return types[this.step.operand] ?? this.refuse(`one of ${types.length} ${what}`, `number ${this.step.operand}`);
  }

  /** The type that the token or the mnemonic names. */
  type(): Type {
    const { step } = this;
    const { primitive } = step.form;
    step.subject ??= primitive ? this.system.primitive(primitive) : this.method.scope.type(step.operand as Token);
    return step.subject as Type;
  }

  field(): Field {
    this.step.subject ??= this.method.scope.field(this.step.operand as Token);
    return this.step.subject as Field;
  }

  staticField(): Field {
    const field = this.field();
    return field.definition?.isStatic === false ? this.refuse('a static field', `${field}`) : field;
  }

  callee(): Method {
    this.step.subject ??= this.method.scope.method(this.step.operand as Token);
    return this.step.subject as Method;
  }

  popArguments(): CallSignature {
    const { step } = this;
    const plain = step.form.family === 'calli' ? undefined : this.callee().signature;
    step.signature ??= plain?.convention === 'default' ? plain : this.method.scope.callSignature(step.operand as Token);
    const { parameters } = step.signature;
    for (let i = parameters.length - 1; i >= 0; i--) this.popAs(parameters[i]);
    return step.signature;
  }

  #refuseValue(wanted: string): never {
    const before = this.step.before as Stack;
    const position = before.depth - this.stack.depth;
    const place = position === 0 ? 'on top of the stack' : `${position} below the top of the stack`;
    this.refuse(`${wanted} ${place}`, before, before.namesWith(position, wanted));
  }
}
