/** What each instruction that does not end a block becomes. */
import type { MethodBody } from '../../dotnet/cil/method-body.ts';
import type { Family, Relation } from '../../dotnet/flow/forms.ts';
import type { Step } from '../../dotnet/flow/steps.ts';
import type { UserStringOffset } from '../../dotnet/metadata/heaps.ts';
import type { Field } from '../../dotnet/types/system/members.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { longSlots } from '../runtime/values.ts';
import { binary, compare, shift, truth, unary } from './arithmetic.ts';
import { elementAddress, newVector, storeElement, vectorElement } from './arrays.ts';
import { argumentCount, call, callCompiled, functionPointer, newObject } from './calls.ts';
import { coerce } from './coercion.ts';
import { convert } from './conversions.ts';
import type { Frame } from './frame.ts';
import {
  box,
  cast,
  countAllocation,
  ensureInitialized,
  fieldAddress,
  fieldPlace,
  loadField,
  loadStatic,
  staticPlace,
  unbox,
} from './objects.ts';
import { addressOf, load, placeAt, store, zeroOf } from './places.ts';
import { allocateOnStack, copyBlock, fillBlock } from './pointers.ts';
import type { Value, Writer } from './writer.ts';

/** The parameter that holds a vararg method's extra arguments. */
export const EXTRA_ARGUMENTS = 'a_';

/** Unoptimised code on .NET makes an object for a field's handle, as for the initial values of an array. */
const FIELD_HANDLE_BYTES = 72;

/** It pops what it needs, and gives what is to be pushed. */
// biome-ignore lint/suspicious/noConfusingVoidType: most of the rules that push nothing are one call
type Rule = (w: Writer, step: Step, frame: Frame) => Value | undefined | void;

function subjectType(w: Writer, { subject }: Step): RuntimeType {
  return w.typeOf(subject as Type);
}

function resultType(w: Writer, { after }: Step): RuntimeType {
  return w.typeOf(after?.type as Type);
}

/** For a load, the type that the flow analysis has made more exact than `object`. */
function loadedType(w: Writer, step: Step): RuntimeType {
  return step.form.primitive === 'object' ? resultType(w, step) : subjectType(w, step);
}

/** Before any operand is popped, because an initialiser may change what they read. */
function fieldOf(w: Writer, { subject }: Step): RuntimeField {
  const field = w.runtime.fieldOf(subject as Field);
  if (field.definition.isStatic) ensureInitialized(w, field.owner);
  return field;
}

/** JavaScript's literal has no sign, and .NET's own NaN is negative, so it is read from its bytes. */
function notANumber(w: Writer, { offset, opcode }: Step, { bytes, codeOffset }: MethodBody): string {
  const Floats = opcode.operand === 'float32' ? Float32Array : Float64Array;
  const start = codeOffset + offset + 1;
  const { buffer } = Uint8Array.from(bytes.subarray(start, start + Floats.BYTES_PER_ELEMENT));
  return w.temp(`${w.constant(new Floats(buffer))}[0]`);
}

function constant(w: Writer, step: Step, { ir }: Frame): Value {
  const { operand, int64 } = step;
  if (Number.isNaN(operand)) return { type: resultType(w, step), slots: [notANumber(w, step, ir.flow.body)] };
  const slots = (int64 === undefined ? [operand] : longSlots(int64)).map((slot) => w.constant(slot));
  return { type: resultType(w, step), slots };
}

function token(w: Writer, step: Step, frame: Frame): Value {
  const { runtime } = w;
  const subject = step.subject as NonNullable<Step['subject']>;
  if (subject.kind === 'field' && !frame.method.isInFramework) {
    countAllocation(w, runtime.coreType('System.RuntimeFieldInfoStub'), FIELD_HANDLE_BYTES);
  }
  const member =
    subject.kind === 'method'
      ? runtime.methodOf(subject)
      : subject.kind === 'field'
        ? runtime.fieldOf(subject)
        : undefined;
  return { type: resultType(w, step), slots: [w.constant(runtime.handleOf(member ?? subjectType(w, step)))] };
}

function withTwo(emit: (w: Writer, step: Step, a: Value, b: Value) => ReturnType<Rule>): Rule {
  return (w, step) => {
    const [a, b] = w.popMany(2);
    return emit(w, step, a, b);
  };
}

/** What folding has decided needs no code, since its operands have no side effects left. */
function unlessKnown(count: (step: Step) => number, rule: Rule): Rule {
  return (w, step, frame) => {
    const known = step.after?.known;
    const isVoid = step.signature?.returnType.primitive === 'void';
    if (typeof known !== 'number' || isVoid) return rule(w, step, frame);
    w.popMany(count(step));
    return w.value('bool', `${known}`);
  };
}

function unlessRemoved(rule: Rule): Rule {
  return (w, step, frame) => (step.removal === 'always' ? undefined : rule(w, step, frame));
}

/** A box that .NET does not make is not counted, and is left out too if the next instruction can do without. */
function boxing(w: Writer, step: Step, frame: Frame): Value | undefined {
  const { removal } = step;
  if (removal === 'always') {
    const { steps, decided, last } = frame.block;
    const next = steps[steps.indexOf(step) + 1];
    if (next.removal === 'always' || (next === last && decided !== undefined)) return undefined;
  }
  return box(
    w,
    subjectType(w, step),
    w.pop(),
    removal === undefined || (removal === 'optimised' && !frame.method.isInFramework),
  );
}

/** `conv.r.un; conv.r4` rounds once. */
function conversion(w: Writer, step: Step, { block: { steps } }: Frame): Value {
  const isToSingle =
    step.opcode.mnemonic === 'conv.r.un' && steps[steps.indexOf(step) + 1]?.opcode.mnemonic === 'conv.r4';
  return convert(w, step.form, isToSingle ? w.primitive('float32') : resultType(w, step), w.pop());
}

const nothing: Rule = () => undefined;
const arithmetic = withTwo((w, step, a, b) => binary(w, step.form, resultType(w, step), a, b));
const shifting = withTwo((w, step, a, b) => shift(w, step.form, resultType(w, step), a, b));
const negation: Rule = (w, step) => unary(w, step.form, resultType(w, step), w.pop());
const calling = unlessKnown(argumentCount, (w, step, frame) => call(frame, step, w.popMany(argumentCount(step))));

const RULES: Readonly<Partial<Record<Family, Rule>>> = {
  nop: nothing,
  break: nothing,
  prefix: nothing,
  dup: (w) => {
    w.push(w.atoms(w.pop()));
    return w.stack.at(-1);
  },
  pop: (w) => {
    // A load through a null pointer throws even when its value is not wanted.
    const [first] = w.pop().slots;
    if (first.includes('[')) w.line(`${first};`);
  },
  ldc: constant,
  ldnull: (w) => w.value('object', 'null'),
  ldstr: (w, { operand }, { method }) => {
    const { module } = method.closed.scope;
    const text = module.read(() => module.metadata.userStrings.get((operand & 0xffffff) as UserStringOffset));
    return w.value('string', w.constant(w.runtime.heap.intern(text)));
  },
  ldtoken: token,
  sizeof: (w, step) => w.value('int32', `${subjectType(w, step).size}`),

  ldarg: (_, { operand }, frame) => frame.load(operand),
  ldarga: (_, { operand }, frame) => frame.address(operand),
  starg: (w, { operand }, frame) => frame.store(operand, w.pop()),
  ldloc: (_, { operand }, frame) => frame.load(frame.local(operand)),
  ldloca: (_, { operand }, frame) => frame.address(frame.local(operand)),
  stloc: (w, { operand }, frame) => {
    frame.store(frame.local(operand), w.pop());
    if (w.holdsBlocks && frame.ir.pinnedLocals.includes(operand))
      w.effect(`${w.invoke(w.runtime.blocks, 'sealStrings')};`);
  },
  arglist: (w, step) => ({ type: resultType(w, step), slots: [EXTRA_ARGUMENTS] }),

  add: arithmetic,
  sub: arithmetic,
  mul: arithmetic,
  div: arithmetic,
  rem: arithmetic,
  and: arithmetic,
  or: arithmetic,
  xor: arithmetic,
  shl: shifting,
  shr: shifting,
  neg: negation,
  not: negation,
  conv: conversion,
  ckfinite: (w) => {
    const value = w.atoms(w.pop());
    w.faultIf(`!Number.isFinite(${value.slots[0]})`, 'overflow');
    return value;
  },
  compare: unlessKnown(
    () => 2,
    withTwo((w, { form }, a, b) => truth(w, compare(w, form.relation as Relation, form.isUnsigned, a, b))),
  ),

  call: calling,
  callvirt: calling,
  calli: calling,
  newobj: (w, step, frame) => newObject(frame, step, w.popMany(argumentCount(step))),
  ldftn: functionPointer,
  ldvirtftn: functionPointer,

  ldobj: (w, step) => load(w, placeAt(w, w.pop(), loadedType(w, step))),
  stobj: withTwo((w, step, address, value) => {
    // `stind.i1` serves both signs, so the pointer says how to cut the value.
    const { element } = address.type;
    const type = subjectType(w, step);
    const isOwnSize = element?.kind === 'int32' && type.kind === 'int32' && element.size === type.size;
    const isOwn = isOwnSize || (element?.kind === 'object' && type.kind === 'object');
    store(w, placeAt(w, address, isOwn ? (element as RuntimeType) : type), value);
  }),
  cpobj: withTwo((w, step, to, from) => {
    const type = subjectType(w, step);
    const value = load(w, placeAt(w, from, type));
    store(w, placeAt(w, to, type), value);
  }),
  initobj: (w, step) => store(w, placeAt(w, w.pop(), subjectType(w, step)), zeroOf(w, subjectType(w, step))),
  localloc: (w) => allocateOnStack(w, w.pop()),
  cpblk: (w) => copyBlock(w, w.popMany(3)),
  initblk: (w) => fillBlock(w, w.popMany(3)),

  ldfld: (w, step) => {
    const field = fieldOf(w, step);
    const holder = w.pop();
    return field.definition.isStatic ? loadStatic(w, field) : loadField(w, holder, field);
  },
  ldflda: (w, step) => {
    const field = fieldOf(w, step);
    return fieldAddress(w, w.pop(), field, resultType(w, step));
  },
  stfld: (w, step) => {
    const field = fieldOf(w, step);
    const [holder, value] = w.popMany(2);
    store(w, fieldPlace(w, holder, field), value, field);
  },
  ldsfld: (w, step) => loadStatic(w, fieldOf(w, step)),
  ldsflda: (w, step) => addressOf(w, staticPlace(w, fieldOf(w, step))),
  stsfld: (w, step) => {
    const field = fieldOf(w, step);
    store(w, staticPlace(w, field), w.pop(), field);
  },

  newarr: (w, step) => newVector(w, subjectType(w, step), w.pop()),
  ldlen: (w) => w.value('native uint', `${w.nonNull(w.pop())}.length`, '0'),
  ldelem: withTwo((w, step, array, index) => load(w, vectorElement(w, array, index, loadedType(w, step)).place)),
  ldelema: withTwo((w, step, array, index) =>
    elementAddress(w, vectorElement(w, array, index, subjectType(w, step)), step.prefixed('readonly.') !== undefined),
  ),
  stelem: (w, step) => {
    const [array, index, value] = w.popMany(3);
    const { element } = array.type;
    const type = subjectType(w, step);
    const isOwn = element?.kind === type.kind && element.size === type.size;
    storeElement(w, vectorElement(w, array, index, isOwn ? element : type), value);
  },

  box: boxing,
  unbox: (w, step) => addressOf(w, unbox(w, subjectType(w, step), w.pop())),
  'unbox.any': unlessRemoved((w, step) => {
    const type = subjectType(w, step);
    return type.kind === 'object' ? cast(w, type, w.pop(), false) : load(w, unbox(w, type, w.pop()));
  }),
  castclass: (w, step) => cast(w, subjectType(w, step), w.pop(), false),
  isinst: unlessRemoved((w, step) => cast(w, subjectType(w, step), w.pop(), true)),

  mkrefany: (w, step) => {
    const type = subjectType(w, step);
    return typedReference(w, coerce(w, w.pop(), type.byrefType).slots, w.constant(type.typeObject));
  },
  refanyval: (w, step) => {
    const type = subjectType(w, step);
    const { pointer, typeObject } = partsOfTypedReference(w.atoms(w.pop()));
    w.throwIf(`${typeObject}!==${w.constant(type.typeObject)}`, w.exception('System.InvalidCastException'));
    return { type: type.byrefType, slots: pointer };
  },
  refanytype: (w, step) => ({ type: resultType(w, step), slots: [partsOfTypedReference(w.pop()).typeObject] }),
};

function typedReference(w: Writer, pointer: readonly string[], typeObject: string): Value {
  const type = w.primitive('typedref');
  return { type, slots: pointer.toSpliced(type.field('_type').slot, 0, typeObject) };
}

function partsOfTypedReference({ type, slots }: Value): { pointer: string[]; typeObject: string } {
  const { slot } = type.field('_type');
  return { pointer: slots.toSpliced(slot, 1), typeObject: slots[slot] };
}

export function endsBlock({ form }: Step): boolean {
  return RULES[form.family] === undefined;
}

/** A loop of the program's that reads a volatile field may be waiting for another thread, which must then get to run. */
function pollIfSpinning(frame: Frame, step: Step): void {
  const { w } = frame;
  if (!w.loops.isInside || step.prefixed('volatile.') === undefined || frame.method.isInFramework) return;
  callCompiled(w, w.runtime.coreType('System.Threading.Scheduler').method('Poll'), [w.value('bool', '1')]);
}

export function emitInstruction(frame: Frame, step: Step): void {
  if (step.form.family === 'ldfld' || step.form.family === 'ldsfld') pollIfSpinning(frame, step);
  const value = (RULES[step.form.family] as Rule)(frame.w, step, frame);
  if (value === undefined) return;
  frame.w.push(value);
  frame.rootLists?.notePushed(step);
}
