/**
 * Whether valid IL can also be proved type-safe: ECMA-335 III.1.8, and the "Verifiability" of each instruction. Runtimes
 * do not ask for it, and compilers give it up for pointers, `stackalloc` and much of `Span<T>`.
 */

import { hasFlag } from '../../binary/flags.ts';
import type { Family } from '../flow/forms.ts';
import { InvalidIlError } from '../flow/invalid-il.ts';
import type { MethodFlow } from '../flow/method-flow.ts';
import type { Stack } from '../flow/stack.ts';
import type { Block, Step } from '../flow/steps.ts';
import { FieldAttributes } from '../metadata/flags.ts';
import { canCast, isAssignable } from '../types/system/casting.ts';
import type { Field, Method } from '../types/system/members.ts';
import { returnedType } from '../types/system/runtime-async.ts';
import type { CallSignature, Type } from '../types/system/types.ts';
import type { ModuleCheck } from './module-check.ts';
import { GROUPS, isMissing, isPush, Proof, sameLocation } from './proof.ts';

type Rule = (proof: Proof, step: Step) => unknown;

function never({ flow }: Proof, { offset, opcode }: Step): never {
  throw new InvalidIlError(flow.body, offset, 'an instruction that can be verified', opcode.mnemonic);
}

function twoOfAKind(proof: Proof): void {
  const [a, b] = [proof.value(1), proof.value(0)];
  if (isMissing(a) || isMissing(b)) return;
  if (GROUPS[a.kind] !== GROUPS[b.kind] || a.kind === 'unknown') proof.refuse('two values of one kind');
}

function number(proof: Proof, position: number): void {
  const { kind } = proof.value(position);
  if (kind === 'object' || kind === 'byref') proof.refuseValue(position, 'a number');
}

function arithmetic(proof: Proof): void {
  number(proof, 0);
  number(proof, 1);
  twoOfAKind(proof);
}

/** A load or a store, through an address or in an array. */
function access(position: number, kind: 'byref' | 'array', isStore = false): Rule {
  return (proof, { subject, form }) => {
    const held = proof.element(position, kind);
    const named = subject as Type;
    if (held === undefined) return;
    const isReference = named.isReferenceType && held.isReferenceType !== false;
    const fits = isReference
      ? isStore || form.primitive === 'object' || canCast(held, named) !== false
      : sameLocation(held, named);
    if (!fits) proof.refuseValue(position, named.system[kind](named).toString('short'));
    // The runtime itself checks each store in an array of references.
    if (isStore) proof.expect(0, isReference && kind === 'byref' ? held : named);
  };
}

function call(proof: Proof, { form, subject, signature, constraint }: Step): void {
  const { owner, definition, name } = subject as Method;
  const { hasThis, parameters } = signature as CallSignature;
  const position = parameters.length;
  proof.expectArguments();
  if (!hasThis) return;
  if (constraint !== undefined) {
    proof.expectAddress(position, constraint);
    if (canCast(constraint, owner) === false) proof.refuse(`a type that converts to ${owner}`, `${constraint}`);
    return;
  }
  proof.expectReceiver(position, owner);
  if (form.family !== 'call' || owner.isValueType !== false) return;
  const receiver = proof.value(position);
  const isOpen = definition?.isVirtual && !definition.isFinal && !definition.declaringType.isSealed;
  const skipsOverride = isOpen && receiver.type?.isValueType !== true;
  if ((skipsOverride || name === '.ctor') && !proof.isThis(receiver)) proof.refuse(`this as the receiver of ${name}`);
}

/** Only the two sequences of III.1.8.1.5 prove that a delegate's pointer fits it. */
function newObject(proof: Proof, { subject }: Step): void {
  const { owner } = subject as Method;
  proof.expectArguments();
  if (owner.kind !== 'defined' || owner.definition.typeKind !== 'delegate') return;
  const family = proof.previous?.form.family;
  if (family !== 'ldftn' && family !== 'ldvirtftn') proof.refuse('ldftn or ldvirtftn just before');
  const target = proof.previous?.subject as Method;
  const fits = (from: Type, to: Type | undefined): boolean => to !== undefined && isAssignable(from, to) !== false;
  for (const invoke of owner.definition.methodsNamed('Invoke')) {
    const { parameters, returnType } = owner.method(invoke).signature;
    const taken = target.argumentTypes.slice(target.argumentTypes.length - parameters.length);
    if (fits(target.signature.returnType, returnType) && parameters.every((type, i) => fits(type, taken[i]))) return;
  }
  proof.refuse(`a method that fits ${owner}`, `${target}`);
}

function storeField(proof: Proof, { subject, form }: Step): void {
  const { definition, type, owner } = subject as Field;
  proof.expect(0, type);
  if (form.family === 'stfld') proof.expectReceiver(1, owner);
  if (definition === undefined || !hasFlag(definition.flags, FieldAttributes.InitOnly)) return;
  const { name, source, declaredSignature } = proof.flow.method;
  // An `init` accessor is marked by a modifier on its result.
  const isInitialiser = definition.isStatic
    ? name === '.cctor'
    : name === '.ctor' || declaredSignature.returnType.kind === 'modified';
  if (isInitialiser && source.declaringType === definition.declaringType) return;
  proof.refuse(`a constructor of its own type to write the readonly ${definition.name}`, name);
}

function loadField(proof: Proof, { subject, form }: Step): void {
  const { owner } = subject as Field;
  if (form.family === 'ldflda' || proof.value(0).type !== owner) proof.expectReceiver(0, owner);
}

function returnValue(proof: Proof): void {
  const returnType = returnedType(proof.flow.method);
  if (returnType.primitive === 'void') return;
  proof.expect(0, returnType);
  const family = proof.sourceOf(proof.value(0))?.form.family;
  if (family === 'ldloca' || family === 'ldarga') proof.refuse('an address that outlives the method');
}

function typedAddress(proof: Proof, { subject, form }: Step): void {
  proof.expectAddress(0, subject as Type);
  if (form.family === 'cpobj') proof.expectAddress(1, subject as Type);
}

// biome-ignore format: grouped by rule
const RULES: Readonly<Partial<Record<Family, Rule>>> = {
  localloc: never, calli: never, cpblk: never, initblk: never, jmp: never,
  prefix: (proof, step) => step.opcode.mnemonic === 'no.' && never(proof, step),
  starg: (proof, { operand }) => proof.expect(0, proof.flow.argumentTypes[operand]),
  stloc: (proof, { operand }) => proof.expect(0, proof.flow.localTypes[operand]),
  add: arithmetic, sub: arithmetic, mul: arithmetic, div: arithmetic, rem: arithmetic,
  and: arithmetic, or: arithmetic, xor: arithmetic,
  compare: twoOfAKind, branchIf: twoOfAKind,
  conv: (proof) => number(proof, 0),
  ret: returnValue, call, callvirt: call, newobj: newObject,
  ldvirtftn: (proof, { subject }) => proof.expect(0, (subject as Method).owner),
  ldobj: access(0, 'byref'), stobj: access(1, 'byref', true),
  initobj: typedAddress, cpobj: typedAddress, mkrefany: typedAddress,
  ldfld: loadField, ldflda: loadField, stfld: storeField, stsfld: storeField,
  ldlen: (proof) => proof.element(0, 'array'),
  ldelem: access(1, 'array'), ldelema: access(1, 'array'), stelem: access(2, 'array', true),
  box: (proof, { subject }) => proof.expect(0, subject as Type),
};

const SAFE_ON_RAW_THIS: readonly Family[] = ['ldfld', 'ldflda', 'pop', 'dup'];

/** Whether the step calls a constructor on `this`, which until then may only be used to reach its own fields. */
function constructs(proof: Proof, step: Step): boolean {
  const { family } = step.form;
  const [before, after] = [step.before, step.after] as Stack[];
  proof.step = step;
  if (family === 'ret') proof.refuse('a call of a base constructor first', 'none');
  // F# uses callvirt for it.
  if ((family === 'call' || family === 'callvirt') && (step.subject as Method).name === '.ctor') {
    if (proof.isThis(proof.value(step.signature?.parameters.length ?? 0))) return true;
  }
  if (SAFE_ON_RAW_THIS.includes(family)) return false;
  const kept = family === 'stfld' ? before.depth - 1 : after.depth - Number(isPush(before, after));
  for (let value = before; value.depth > kept; value = value.below) {
    if (proof.isThis(value)) proof.refuse('a call of a base constructor before this is used');
  }
  return false;
}

/** III.1.8.1.4 */
function checkConstruction(proof: Proof): void {
  const { method, blocks } = proof.flow;
  if (method.name !== '.ctor' || method.owner.isValueType || method.owner.baseType === undefined) return;
  const early = new Set<Block>([blocks[0]]);
  for (const block of early) {
    if (!block.steps.some((step) => constructs(proof, step))) for (const next of block.successors) early.add(next);
  }
}

/** Throws at the first instruction that is not verifiable. */
export function checkVerifiable({ missing }: ModuleCheck, flow: MethodFlow): void {
  const { blocks, body, localTypes } = flow;
  const proof = new Proof(flow, missing.size > 0);
  for (const { steps } of blocks.filter(({ entry }) => entry !== undefined)) {
    for (const [i, step] of steps.entries()) {
      proof.step = step;
      proof.previous = steps[i - 1];
      RULES[step.form.family]?.(proof, step);
      if (step.after !== step.before) proof.refusePointer(step.after?.type);
    }
  }
  checkConstruction(proof);
  if (localTypes.length > 0 && !body.initLocals) {
    throw new InvalidIlError(body, 0, 'locals that start as zeros', '.locals with no init');
  }
}
