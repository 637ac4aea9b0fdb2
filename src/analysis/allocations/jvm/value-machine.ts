/* What each instruction does to the values in a frame. Most rules follow from the stack effect in the opcode table. */
import type { InstructionCursor } from '../../../jvm/bytecode/instruction-cursor.ts';
import { ARRAY_TYPES, OPCODES, type Opcode } from '../../../jvm/bytecode/opcodes.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import { type PoolIndex, Tag } from '../../../jvm/classfile/pool-tags.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { arrayName, componentName, isArrayName, OBJECT } from '../../../jvm/types/class-names.ts';
import { callShape, isPrimitive } from '../../source/jvm/descriptors.ts';
import { type DynamicCall, dynamicCall } from '../../source/jvm/dynamic-calls.ts';
import { integerRule, sum } from './arithmetic.ts';
import { dynamicResult } from './declared-values.ts';
import { derived, holding, type Origin, type Slot } from './slot.ts';
import type { ValueFrame } from './value-frame.ts';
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
  notNull,
  onlyShape,
  pointingAt,
  type Reference,
  type Shape,
  UNKNOWN,
  type Value,
  withElement,
} from './values.ts';

export interface Invocation {
  readonly caller: ClassDefinition;
  readonly kind: 'static' | 'special' | 'virtual';
  readonly reference: MemberReference;
  /** The receiver first. */
  readonly args: readonly Value[];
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
  readonly followsCalls: boolean;
  /** Room for what each entry of a class's pool names, so that each is one object. */
  referencesOf(user: ClassDefinition): (MemberReference | undefined)[];
  field(user: ClassDefinition, reference: MemberReference): FieldUse;
  returned(invocation: Invocation): Value;
  /** What a constructor puts in final fields. */
  constructed(invocation: Invocation): ReadonlyMap<string, Value>;
  onlyThrows(invocation: Invocation): boolean;
  /** Undefined where it depends on the object, or on a class that is missing. */
  isInstance(user: ClassDefinition, shape: Shape, type: string): boolean | undefined;
}

/** What an instruction was last seen to do, which covers all that it can do. */
export type Step =
  | { readonly kind: 'object'; readonly name: string }
  | { readonly kind: 'array'; readonly name: string; readonly lengths: readonly Slot[] }
  | { readonly kind: 'call'; readonly invocation: Invocation; readonly operands: readonly Slot[] }
  | { readonly kind: 'dynamic'; readonly call: DynamicCall; readonly operands: readonly Slot[] }
  /** `isOwnFinal`: it is a final field of `this` that holds an object. */
  | { readonly kind: 'store'; readonly field: string; readonly slot: Slot; readonly isOwnFinal: boolean }
  | { readonly kind: 'throw'; readonly exception: Slot };

/** False if control cannot go on. */
type Rule = (machine: ValueMachine, frame: ValueFrame, cursor: InstructionCursor) => unknown;

/** The key of a field in which one of the JDK's collections keeps its elements. */
const COLLECTION_ARRAY =
  /^java\/util\/(ArrayList|ArrayDeque|PriorityQueue|Vector|Arrays\$ArrayList)\.\w+:\[Ljava\/lang\/Object;$/;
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
  frame.push(holding(value), info.mnemonic === 'ldc2_w' ? 'J' : 'I');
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
    const lengths = frame.popAll('I'.repeat(hasDimensions ? cursor.value : 1));
    const array = (): Value => pointingAt({ name, isExact: true, length: constantOf(lengths[0]?.value ?? UNKNOWN) });
    steps.set(offset, { kind: 'array', name, lengths });
    frame.push(derived(lengths, array, { kind: 'new', offset }));
  };
}

function fieldValue(use: FieldUse, holder: Slot | undefined): Value {
  if (holder !== undefined && COLLECTION_ARRAY.test(use.key))
    return withElement(use.value(), onlyShape(holder.value)?.element);
  const shapes = holder === undefined || !use.isFinal ? [] : asReference(holder.value).shapes;
  const known = shapes.flatMap(({ fields }) => fields?.get(use.key) ?? []);
  return known.length > 0 && known.length === shapes.length ? known.reduce(join) : use.value();
}

function getField(isStatic: boolean): Rule {
  return (machine, frame, { poolIndex }) => {
    const { owner, surroundings } = machine;
    const reference = machine.member(poolIndex);
    const use = surroundings.field(owner, reference);
    const holders = isStatic ? [] : [frame.pop()];
    const origin = { kind: 'field', field: use.key, isOwn: isStatic || holders[0].origin?.kind === 'this' } as const;
    frame.push(
      derived(holders, () => fieldValue(use, holders[0]), origin),
      reference.descriptor,
    );
  };
}

function putField(isStatic: boolean): Rule {
  return (machine, frame, { poolIndex, offset }) => {
    const { owner, surroundings, steps } = machine;
    const reference = machine.member(poolIndex);
    const { key, isFinal } = surroundings.field(owner, reference);
    const slot = frame.pop(reference.descriptor);
    const isOwn = !isStatic && frame.pop().origin?.kind === 'this';
    steps.set(offset, {
      kind: 'store',
      field: key,
      slot,
      isOwnFinal: isOwn && isFinal && !isPrimitive(reference.descriptor),
    });
  };
}

/** Gives the copies of a new object on the stack what its constructor has set. */
function construct(
  surroundings: Surroundings,
  frame: ValueFrame,
  invocation: Invocation,
  operands: readonly Slot[],
): void {
  const { origin } = operands[0];
  if (origin?.kind !== 'new') return;
  const built = derived(operands, () => {
    const fields = surroundings.constructed(invocation);
    return coarse(
      pointingAt({ name: invocation.reference.owner, isExact: true, fields: fields.size > 0 ? fields : undefined }),
    );
  });
  frame.stack = frame.stack.map((slot) =>
    slot.origin?.kind === 'new' && slot.origin.offset === origin.offset ? built : slot,
  );
}

/** Reads the values of its operands only when they are asked for. */
class FrameInvocation implements Invocation {
  declare readonly caller: ClassDefinition;
  declare readonly kind: Invocation['kind'];
  declare readonly reference: MemberReference;
  readonly #operands: readonly Slot[];

  constructor(
    caller: ClassDefinition,
    kind: Invocation['kind'],
    reference: MemberReference,
    operands: readonly Slot[],
  ) {
    this.caller = caller;
    this.kind = kind;
    this.reference = reference;
    this.#operands = operands;
  }

  get args(): Value[] {
    return this.#operands.map(({ value }) => value);
  }
}

function originOfResult({ name, descriptor }: MemberReference): Origin | undefined {
  if (descriptor[1] !== ')') return undefined;
  if (name === 'size' || name === 'isEmpty') return { kind: name };
  return name === 'poll' || name === 'pollFirst' || name === 'pollLast' ? { kind: 'poll' } : undefined;
}

function invoke(kind: Invocation['kind']): Rule {
  return (machine, frame, { poolIndex, offset }) => {
    const { owner, surroundings, steps } = machine;
    const reference = machine.member(poolIndex);
    const { parameters, result } = callShape(reference.descriptor);
    const operands = frame.popAll(parameters, kind !== 'static');
    const invocation = new FrameInvocation(owner, kind, reference, operands);
    steps.set(offset, { kind: 'call', invocation, operands });
    if (reference.name === '<init>' && kind === 'special') construct(surroundings, frame, invocation, operands);
    else if (surroundings.onlyThrows(invocation)) return false;
    if (
      reference.name === 'checkNotNullParameter' &&
      reference.owner === 'kotlin/jvm/internal/Intrinsics' &&
      operands.length > 0
    )
      frame.refine(operands[0], notNull(operands[0].value));
    if (result !== 'V')
      frame.push(
        derived(operands, () => surroundings.returned(invocation), originOfResult(reference)),
        result,
      );
    return true;
  };
}

/** For an instruction that makes one value of one or two others. */
function computing(pops: string, pushes: string, compute: (a: Value, b: Value) => Value): Rule {
  return (_, frame) => {
    const operands = frame.popAll(pops);
    const a = operands[0];
    const b = operands[operands.length - 1];
    frame.push(
      derived(operands, () => compute(a.value, b.value)),
      pushes,
    );
  };
}

type InstanceTest = (shape: Shape) => boolean | undefined;

function testingType(
  compute: (value: Reference, name: string, test: InstanceTest) => Value,
  keepsOrigin: boolean,
): Rule {
  return ({ owner, surroundings }, frame, cursor) => {
    const slot = frame.pop();
    const name = operandClass(cursor);
    const test: InstanceTest = (shape) => surroundings.isInstance(owner, shape, name);
    frame.push(
      derived([slot], () => compute(asReference(slot.value), name, test), keepsOrigin ? slot.origin : undefined),
    );
  };
}

function cast({ shapes, mayBeNull }: Reference, name: string, test: InstanceTest): Value {
  const passing = shapes.flatMap((shape): Value | [] => {
    const passes = test(shape);
    return passes === false ? [] : pointingAt(passes || shape.isExact ? shape : { name, isExact: false }, mayBeNull);
  });
  // A cast that seems bound to fail shows that less was known than it seemed.
  return passing.length > 0 ? passing.reduce(join) : shapes.length === 0 ? NULL : anyOf(name);
}

function instanceOf({ shapes, mayBeNull }: Reference, _: string, test: InstanceTest): Value {
  const answers = new Set([...shapes.map(test), ...(mayBeNull ? [false] : [])]);
  const [answer] = answers;
  return answers.size === 1 && answer !== undefined ? literal(Number(answer)) : BOOLEAN;
}

function lengthOf(array: Value): Value {
  const length = onlyShape(array)?.length;
  return length === undefined ? ANY_LENGTH : literal(length);
}

function elementOf({ name, element }: Shape): Value {
  return anyOf(element ?? (isArrayName(name) ? componentName(name) : undefined) ?? OBJECT);
}

const NAMED_RULES: Readonly<Record<string, Rule>> = {
  aconst_null: (_, frame) => frame.push(holding(NULL)),
  bipush: (_, frame, { value }) => frame.push(holding(literal(value))),
  sipush: (_, frame, { value }) => frame.push(holding(literal(value))),
  ldc: loadConstant,
  ldc_w: loadConstant,
  ldc2_w: loadConstant,
  iinc(_, frame, { local, value }) {
    frame.store(local, holding(sum(asRange(frame.load(local).value), literal(value))));
  },
  aaload: computing('AI', 'A', (array) => asReference(array).shapes.map(elementOf).reduce(join, NULL)),
  aastore({ elements }, frame, { offset }) {
    const slot = frame.pop();
    frame.popAll('AI');
    elements?.set(offset, slot);
  },
  arraylength(_, frame) {
    const array = frame.pop();
    const origin =
      array.origin?.kind === 'field' ? ({ kind: 'length', field: array.origin.field } as const) : undefined;
    frame.push(derived([array], () => lengthOf(array.value), origin));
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
    const operands = frame.popAll(call.parameters);
    const result = (): Value => dynamicResult(call, () => operands.map(({ value }) => value));
    steps.set(offset, { kind: 'dynamic', call, operands });
    if (call.result !== 'V') frame.push(derived(operands, result), call.result);
  },
  new({ steps }, frame, cursor) {
    const { offset } = cursor;
    const name = operandClass(cursor);
    steps.set(offset, { kind: 'object', name });
    frame.push(holding(exactly(name), { kind: 'new', offset }));
  },
  newarray: newArray(({ arrayType }) => `[${ARRAY_LETTERS[ARRAY_TYPES.indexOf(arrayType)]}`),
  anewarray: newArray((cursor) => arrayName(operandClass(cursor))),
  multianewarray: newArray(operandClass, true),
  athrow: ({ steps }, frame, { offset }) => steps.set(offset, { kind: 'throw', exception: frame.pop() }),
  checkcast: testingType(cast, true),
  instanceof: testingType(instanceOf, false),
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
    const [first, second = first] = [...pops].map((type) => asRange(declared(type)));
    return computing(pops, pushes, (a, b) => compute(asRange(a, first), asRange(b, second)));
  }
  const [, constant] = /^[il]const_(.+)/.exec(mnemonic) ?? [];
  const result = constant ? literal(Number(constant.replace('m', '-'))) : declared(NARROW_ELEMENTS[mnemonic] ?? pushes);
  const slot = holding(result);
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
  /** What each `aastore` stores, by offset, if calls are followed. */
  readonly elements: Map<number, Slot> | undefined;
  readonly #references: (MemberReference | undefined)[];

  constructor(owner: ClassDefinition, surroundings: Surroundings) {
    this.owner = owner;
    this.surroundings = surroundings;
    this.elements = surroundings.followsCalls ? new Map() : undefined;
    this.#references = surroundings.referencesOf(owner);
  }

  member(index: PoolIndex): MemberReference {
    this.#references[index] ??= this.owner.classFile.pool.member(index);
    return this.#references[index];
  }

  /** False if control cannot go on. */
  execute(frame: ValueFrame, cursor: InstructionCursor): boolean {
    const { opcode } = cursor;
    RULES[opcode] ??= ruleFor(OPCODES[opcode]);
    return RULES[opcode](this, frame, cursor) !== false;
  }
}
