/* What each instruction does to the values in a frame. Most rules follow from the stack effect in the opcode table. */
import type { InstructionCursor } from '../../../jvm/bytecode/instruction-cursor.ts';
import { ARRAY_TYPES, OPCODES, type Opcode } from '../../../jvm/bytecode/opcodes.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import { Tag } from '../../../jvm/classfile/pool-tags.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { arrayName, componentName, isArrayName, OBJECT } from '../../../jvm/types/class-names.ts';
import { integerRule } from './arithmetic.ts';
import { callShape, isPrimitive } from './descriptors.ts';
import { type DynamicCall, dynamicCall, dynamicResult } from './dynamic-calls.ts';
import { type Slot, UNKNOWN_SLOT, type ValueFrame } from './value-frame.ts';
import {
  ANY_LENGTH,
  ANY_LONG,
  anyOf,
  asRange,
  asReference,
  BOOLEAN,
  coarse,
  constantOf,
  declared,
  exactly,
  join,
  literal,
  NULL,
  onlyShape,
  pointingAt,
  range,
  type Shape,
  UNKNOWN,
  type Value,
} from './values.ts';

export interface Invocation {
  readonly caller: ClassDefinition;
  readonly kind: 'static' | 'special' | 'virtual';
  readonly reference: MemberReference;
  /** The receiver first. */
  readonly args: readonly Value[];
}

export interface Returned {
  readonly value: Value;
  /** What a constructor puts in final fields. */
  readonly finalFields?: ReadonlyMap<string, Value>;
}

export interface FieldUse {
  /** The same through whichever subclass the field is named. */
  readonly key: string;
  readonly isFinal: boolean;
  /** Whatever it may hold, in any object. */
  value(): Value;
}

/** What one method's flow needs to know of the rest of the program. */
export interface Surroundings {
  field(user: ClassDefinition, reference: MemberReference): FieldUse;
  /** Undefined if the call can only throw. */
  returned(invocation: Invocation): Returned | undefined;
  /** Undefined where it depends on the object, or on a class that is missing. */
  isInstance(user: ClassDefinition, shape: Shape, type: string): boolean | undefined;
}

/** What an instruction was last seen to do, which covers all that it can do. */
export type Step =
  | { readonly kind: 'object'; readonly name: string }
  | { readonly kind: 'array'; readonly name: string; readonly lengths: readonly (number | undefined)[] }
  | { readonly kind: 'call'; readonly invocation: Invocation; readonly operands: readonly Slot[] }
  | { readonly kind: 'dynamic'; readonly call: DynamicCall; readonly args: readonly Value[] }
  | { readonly kind: 'store'; readonly field: string; readonly value: Value }
  /** `isNew` is false for an exception that is kept in a field. */
  | { readonly kind: 'throw'; readonly exception: Value; readonly isNew: boolean };

/** False if control cannot go on. */
type Rule = (machine: ValueMachine, frame: ValueFrame, cursor: InstructionCursor) => unknown;

const ARRAY_LETTERS = 'ZCFDBSIJ';
const NARROW_ELEMENTS: Readonly<Record<string, string>> = { baload: 'B', caload: 'C', saload: 'S' };

function loadConstant(
  _: ValueMachine,
  frame: ValueFrame,
  { code: { pool }, poolIndex, info }: InstructionCursor,
): void {
  const tag = pool.tag(poolIndex);
  let value = UNKNOWN;
  if (tag === Tag.Integer || tag === Tag.Long) {
    const number = Number(pool.value(poolIndex));
    value = Number.isSafeInteger(number) ? literal(number) : ANY_LONG;
  } else if (tag === Tag.String) value = exactly('java/lang/String');
  else if (tag === Tag.Class) value = mirrorOf(pool.className(poolIndex));
  else if (tag === Tag.Dynamic) value = declared(pool.dynamic(poolIndex).descriptor);
  frame.push({ value }, info.mnemonic === 'ldc2_w' ? 'J' : 'I');
}

export function mirrorOf(name: string): Value {
  return pointingAt({ name: 'java/lang/Class', isExact: true, mirrors: name });
}

function operandClass({ code, poolIndex }: InstructionCursor): string {
  return code.pool.className(poolIndex);
}

function newArray(nameOf: (cursor: InstructionCursor) => string, hasDimensions = false): Rule {
  return ({ steps }, frame, cursor) => {
    const { offset } = cursor;
    const name = nameOf(cursor);
    const lengths = frame.popAll('I'.repeat(hasDimensions ? cursor.value : 1)).map(({ value }) => constantOf(value));
    steps.set(offset, { kind: 'array', name, lengths });
    frame.push({ value: pointingAt({ name, isExact: true, length: lengths[0] }), origin: { kind: 'new', offset } });
  };
}

function getField(isStatic: boolean): Rule {
  return ({ owner, surroundings, finalFields }, frame, { code, poolIndex }) => {
    const reference = code.pool.member(poolIndex);
    const use = surroundings.field(owner, reference);
    const holder = isStatic ? undefined : frame.pop();
    const isOwn = holder === undefined || holder.origin?.kind === 'this';
    const shapes = holder === undefined || !use.isFinal ? [] : asReference(holder.value).shapes;
    const known = shapes.flatMap(({ fields }) => fields?.get(use.key) ?? []);
    const isKnown = known.length > 0 && known.length === shapes.length;
    const value = (isOwn ? finalFields.get(use.key) : undefined) ?? (isKnown ? known.reduce(join) : use.value());
    frame.push({ value, origin: { kind: 'field', field: use.key, isOwn } }, reference.descriptor);
  };
}

function putField(isStatic: boolean): Rule {
  return (machine, frame, { code, poolIndex, offset }) => {
    const reference = code.pool.member(poolIndex);
    const { key, isFinal } = machine.surroundings.field(machine.owner, reference);
    const { value } = frame.pop(reference.descriptor);
    const isOwn = isStatic || frame.pop().origin?.kind === 'this';
    machine.steps.set(offset, { kind: 'store', field: key, value });
    if (isFinal && isOwn && (isStatic || !isPrimitive(reference.descriptor))) machine.setFinalField(key, value);
  };
}

/** Gives a new object, or `this`, what its constructor has set. */
function construct(machine: ValueMachine, frame: ValueFrame, { value, origin }: Slot, { finalFields }: Returned): void {
  const shape = onlyShape(value);
  if (finalFields === undefined || finalFields.size === 0 || shape === undefined) return;
  if (origin?.kind === 'this') for (const [key, field] of finalFields) machine.setFinalField(key, field);
  if (origin?.kind !== 'new') return;
  const built = { value: coarse(pointingAt({ ...shape, fields: finalFields })) };
  frame.stack = frame.stack.map((slot) =>
    slot.origin?.kind === 'new' && slot.origin.offset === origin.offset ? built : slot,
  );
}

function invoke(kind: Invocation['kind']): Rule {
  return (machine, frame, { code, poolIndex, offset }) => {
    const reference = code.pool.member(poolIndex);
    const { parameters, result } = callShape(reference.descriptor);
    const operands = frame.popAll(kind === 'static' ? parameters : ['A', ...parameters]);
    const invocation = { caller: machine.owner, kind, reference, args: operands.map(({ value }) => value) };
    machine.steps.set(offset, { kind: 'call', invocation, operands });
    const returned = machine.surroundings.returned(invocation);
    if (returned === undefined) return false;
    if (reference.name === '<init>') construct(machine, frame, operands[0] ?? UNKNOWN_SLOT, returned);
    if (result !== 'V') frame.push({ value: returned.value }, result);
    return true;
  };
}

function elementOf({ name }: Shape): Value {
  return anyOf((isArrayName(name) ? componentName(name) : undefined) ?? OBJECT);
}

const NAMED_RULES: Readonly<Record<string, Rule>> = {
  aconst_null: (_, frame) => frame.push({ value: NULL }),
  bipush: (_, frame, { value }) => frame.push({ value: literal(value) }),
  sipush: (_, frame, { value }) => frame.push({ value: literal(value) }),
  ldc: loadConstant,
  ldc_w: loadConstant,
  ldc2_w: loadConstant,
  iinc(_, frame, { local, value }) {
    frame.store(local, { value: integerRule('iadd')?.(asRange(frame.load(local).value), literal(value)) ?? UNKNOWN });
  },
  aaload(_, frame) {
    const [array] = frame.popAll('AI');
    frame.push({ value: asReference(array.value).shapes.map(elementOf).reduce(join, NULL) });
  },
  arraylength(_, frame) {
    const { value, origin } = frame.pop();
    const length = onlyShape(value)?.length;
    frame.push({
      value: length === undefined ? ANY_LENGTH : range(length, length),
      origin: origin?.kind === 'field' ? { kind: 'length', field: origin.field } : undefined,
    });
  },
  getstatic: getField(true),
  getfield: getField(false),
  putstatic: putField(true),
  putfield: putField(false),
  invokestatic: invoke('static'),
  invokespecial: invoke('special'),
  invokevirtual: invoke('virtual'),
  invokeinterface: invoke('virtual'),
  invokedynamic({ owner, steps }, frame, { poolIndex, offset }) {
    const call = dynamicCall(owner, poolIndex);
    const args = frame.popAll(call.parameters).map(({ value }) => value);
    steps.set(offset, { kind: 'dynamic', call, args });
    if (call.result !== 'V') frame.push({ value: dynamicResult(call, args) }, call.result);
  },
  new({ steps }, frame, cursor) {
    const { offset } = cursor;
    const name = operandClass(cursor);
    steps.set(offset, { kind: 'object', name });
    frame.push({ value: exactly(name), origin: { kind: 'new', offset } });
  },
  newarray: newArray(({ arrayType }) => `[${ARRAY_LETTERS[ARRAY_TYPES.indexOf(arrayType)]}`),
  anewarray: newArray((cursor) => arrayName(operandClass(cursor))),
  multianewarray: newArray(operandClass, true),
  athrow({ steps }, frame, { offset }) {
    const { value, origin } = frame.pop();
    steps.set(offset, { kind: 'throw', exception: value, isNew: origin?.kind !== 'field' });
  },
  checkcast({ owner, surroundings }, frame, cursor) {
    const { value, origin } = frame.pop();
    const { shapes, mayBeNull } = asReference(value);
    const name = operandClass(cursor);
    const [any] = anyOf(name).shapes;
    const passing = shapes.flatMap((shape) => {
      const passes = surroundings.isInstance(owner, shape, name);
      return passes === false ? [] : pointingAt(passes || shape.isExact ? shape : any, mayBeNull);
    });
    // A cast that seems bound to fail shows that less was known than it seemed.
    const otherwise = shapes.length === 0 ? NULL : anyOf(name);
    frame.push({ value: passing.length > 0 ? passing.reduce<Value>(join, passing[0]) : otherwise, origin });
  },
  instanceof({ owner, surroundings }, frame, cursor) {
    const { shapes, mayBeNull } = asReference(frame.pop().value);
    const name = operandClass(cursor);
    const answers = new Set(shapes.map((shape) => surroundings.isInstance(owner, shape, name)));
    if (mayBeNull) answers.add(false);
    const [answer] = answers;
    frame.push({ value: answers.size === 1 && answer !== undefined ? literal(Number(answer)) : BOOLEAN });
  },
};

function ruleFor({ mnemonic, pops, pushes, operand, implicitLocal }: Opcode): Rule {
  if (Object.hasOwn(NAMED_RULES, mnemonic)) return NAMED_RULES[mnemonic];
  if (operand === 'local' || implicitLocal >= 0) {
    if (pushes === '') return (_, frame, { local }) => frame.store(local, frame.pop(pops));
    return (_, frame, { local }) => frame.push(frame.load(local), pushes);
  }
  if (pops[0] === 'a') {
    const order = [...pushes].map((letter) => pops.indexOf(letter));
    return (_, frame) => {
      const slots = frame.popAll(pops);
      for (const position of order) frame.push(slots[position]);
    };
  }
  const compute = integerRule(mnemonic);
  if (compute !== undefined) {
    return (_, frame) => {
      const [a, b = a] = frame.popAll(pops).map(({ value }, at) => asRange(value, asRange(declared(pops[at]))));
      frame.push({ value: compute(a, b) }, pushes);
    };
  }
  const [, constant] = /^[il]const_(.+)/.exec(mnemonic) ?? [];
  const result = constant ? literal(Number(constant.replace('m', '-'))) : declared(NARROW_ELEMENTS[mnemonic] ?? pushes);
  const slot = { value: result };
  return (_, frame) => {
    frame.popAll(pops);
    if (pushes !== '') frame.push(slot, pushes);
  };
}

/** By opcode, each made when it is first met. */
const RULES = new Array<Rule | undefined>(OPCODES.length).fill(undefined);

/** Runs the instructions of one method that pass control straight on, and `athrow`. */
export class ValueMachine {
  readonly owner: ClassDefinition;
  readonly surroundings: Surroundings;
  readonly steps = new Map<number, Step>();
  readonly finalFields = new Map<string, Value>();

  constructor(owner: ClassDefinition, surroundings: Surroundings) {
    this.owner = owner;
    this.surroundings = surroundings;
  }

  /** False if control cannot go on. */
  execute(frame: ValueFrame, cursor: InstructionCursor): boolean {
    const { opcode } = cursor;
    RULES[opcode] ??= ruleFor(OPCODES[opcode]);
    return RULES[opcode](this, frame, cursor) !== false;
  }

  setFinalField(key: string, value: Value): void {
    this.finalFields.set(key, join(this.finalFields.get(key) ?? value, value));
  }
}
