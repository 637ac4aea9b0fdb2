/** One method's part in the function that is being written: the function's own method, or one that is inlined. */
import type { Stack } from '../../dotnet/flow/stack.ts';
import type { Block } from '../../dotnet/flow/steps.ts';
import type { MethodIr } from '../ir/method-ir.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { Site } from '../runtime/sites.ts';
import { coerce } from './coercion.ts';
import type { Charge } from './hooks.ts';
import { addressOf, load, type SlotPlace, store, zeroOf } from './places.ts';
import type { RootLists } from './roots.ts';
import type { TraceReaders } from './trace-readers.ts';
import { carriedSlots, slotsOf, type Value, type Writer } from './writer.ts';

/** What all the frames of one machine share. */
export interface Compiler {
  readonly traceReaders: TraceReaders;
  irOf(method: RuntimeMethod): MethodIr | undefined;
  /** Writes a frame's statements. */
  emitBody(frame: Frame): void;
}

/** In a cell, or in the variables or other atoms that are its slots. */
type Variable = SlotPlace | Value;

const FIXED = /^(?:[kav]\d+|\d+|"\w+")$/;

export class Frame {
  readonly compiler: Compiler;
  readonly w: Writer;
  readonly method: RuntimeMethod;
  readonly ir: MethodIr;
  readonly id: number;
  /** The frame that this one is inlined into, and where. */
  readonly caller: Frame | undefined;
  readonly callSite: Site | undefined;
  /** How much of the writer's stack belongs to callers. */
  readonly stackBase: number;
  /** The block that is being written. */
  block: Block;
  /** Of an inlined method: what it returns. With several `ret`s these are temporaries that each of them assigns. */
  result: Value | undefined;
  /** In metered code: where the steps of the current block are added up. */
  charge: Charge | undefined;
  /** Of the function's own method, where collections can be observed. */
  rootLists: RootLists | undefined;
  readonly #isTraced: boolean;
  readonly #argumentSlots: readonly string[];
  /** By the name of a variable that has been stored to. */
  readonly #storesLeft = new Map<string, number>();
  readonly #variables: (Variable | undefined)[] = [];
  /** A pointer that is only used in the block that stores it needs no variable, and so its target need not escape. */
  readonly #aliases: (Value | undefined)[] = [];
  /** Variables are declared when first used, by adding to this line, so a type that is missing stops no other path. */
  readonly #entryLine: number;

  /** `args` are atoms of the parameters' types. */
  constructor(
    compiler: Compiler,
    w: Writer,
    method: RuntimeMethod,
    ir: MethodIr,
    args: readonly Value[],
    caller?: Frame,
    isTraced = false,
  ) {
    this.#isTraced = isTraced;
    this.compiler = compiler;
    this.w = w;
    this.method = method;
    this.ir = ir;
    this.id = w.newId();
    this.caller = caller;
    this.callSite = caller && w.site;
    this.stackBase = w.stack.length;
    this.block = ir.flow.root.first;
    this.#argumentSlots = slotsOf(args);
    this.#entryLine = w.line('');
    args.forEach((value, i) => {
      if (this.#needsCell(i, value.type) || ir.storeCounts[i] > 0) this.#assign(i, value);
      else this.#variables[i] = value;
    });
    // What is known on entry is taken to hold in every block, which it does not for an argument that is assigned.
    this.#variables.forEach((variable, i) => {
      if (variable !== args[i] && variable !== undefined && 'slots' in variable) w.objects.delete(variable.slots[0]);
    });
  }

  get depth(): number {
    return this.caller === undefined ? 0 : this.caller.depth + 1;
  }

  /** What holds the arguments and the locals that have been used so far. */
  get variableNames(): string[] {
    return this.#variables.flatMap((variable) =>
      variable === undefined ? [] : 'slots' in variable ? variable.slots : variable.base,
    );
  }

  /** A local's number among the variables. */
  local(index: number): number {
    return this.ir.flow.argumentTypes.length + index;
  }

  typeOfVariable(index: number): RuntimeType {
    const { argumentTypes, localTypes } = this.ir.flow;
    return this.w.typeOf(argumentTypes[index] ?? localTypes[index - argumentTypes.length]);
  }

  load(index: number): Value {
    const variable = this.#aliases[index] ?? this.#variable(index);
    if (!('slots' in variable)) return load(this.w, this.#noted(variable));
    for (const name of variable.slots) this.w.loops.read(name);
    return variable;
  }

  /** An atom that has one value all through this frame. */
  isFixed(atom: string): boolean {
    return FIXED.test(atom) || this.#argumentSlots.includes(atom);
  }

  /** An atom that no code that is still to be written assigns. */
  isSettled(atom: string): boolean {
    return this.#storesLeft.get(atom) === 0 || this.isFixed(atom);
  }

  /** `stloc` or `starg` */
  store(index: number, value: Value): void {
    const isAlias = this.#canAlias(index, value);
    this.#aliases[index] = isAlias ? value : undefined;
    if (isAlias) return;
    this.#assign(index, value);
    const variable = this.#variable(index);
    if (!('slots' in variable)) return;
    const [name] = variable.slots;
    this.#storesLeft.set(name, (this.#storesLeft.get(name) ?? this.ir.storeCounts[index]) - 1);
  }

  #canAlias(index: number, { type, slots }: Value): boolean {
    if (type.kind !== 'byref' || index < this.local(0)) return false;
    if (this.ir.carried.has(index) || this.#needsCell(index, type)) return false;
    return type === this.typeOfVariable(index) && slots.every((slot) => this.isFixed(slot));
  }

  #assign(index: number, value: Value): void {
    const { w } = this;
    const variable = this.#variable(index);
    if (!('slots' in variable)) {
      store(w, variable, value);
      if (variable.type.shape.isPacked) return;
      variable.type.slots.forEach((kind, i) => void w.loops.write(`${variable.base}[${i}]`, kind));
      return;
    }
    const { slots } = coerce(w, value, variable.type);
    const [first] = slots;
    const object = variable.type.kind === 'object' && w.isNonNull(first) ? [w.exactTypeOf(value)] : [];
    for (const name of variable.slots) w.beforeAssigning(name);
    w.assign(variable.slots, slots);
    variable.slots.forEach((name, i) => void w.loops.write(name, variable.type.slots[i]));
    for (const exact of object) w.objects.set(variable.slots[0], exact);
  }

  address(index: number): Value {
    return addressOf(this.w, this.#noted(this.#variable(index) as SlotPlace));
  }

  /** The variables that hold a stack between blocks. */
  stackVariables(stack: Stack): Value[] {
    const { w } = this;
    if (stack.depth === 0) return [];
    let count = 0;
    return stack.values.map(({ kind, type: closed }) => {
      const isBox = closed === undefined || (kind === 'object' && closed.isValueType === true);
      const type = isBox ? w.runtime.object : w.typeOf(closed);
      return { type, slots: carriedSlots(type).map(() => w.declare(`s${this.id}_${count++}`)) };
    });
  }

  /** Writes through a pointer are not followed, so any float of a cell that a loop uses counts as written. */
  #noted(cell: SlotPlace): SlotPlace {
    const { loops } = this.w;
    const { slots, isPacked } = cell.type.shape;
    if (this.caller !== undefined || this.#isTraced || isPacked) return cell;
    slots.forEach((kind, i) => {
      if (kind[0] !== 'f') return;
      loops.read(`${cell.base}[${i}]`);
      loops.write(`${cell.base}[${i}]`, kind);
    });
    return cell;
  }

  /** Traced code keeps every variable where a hook can read it. What a filter assigns can change during any call. */
  #needsCell(index: number, type: RuntimeType): boolean {
    const isWritten = index >= this.ir.flow.argumentTypes.length || this.ir.storeCounts[index] > 0;
    const isShared = this.ir.addressed.has(index) || this.ir.storedByFilters.has(index);
    return isShared || this.#isTraced || (isWritten && type.shape.isPacked);
  }

  #variable(index: number): Variable {
    this.#variables[index] ??= this.#declare(index);
    return this.#variables[index];
  }

  #declare(index: number): Variable {
    const { w } = this;
    const type = this.typeOfVariable(index);
    // Zeros that are never read would only make the function too long for V8 to inline.
    const isFilled = index < this.local(0) || !(this.ir.carried.has(index) || this.ir.addressed.has(index));
    if (this.#needsCell(index, type)) {
      const { name, creation } = w.newCell(type.shape);
      w.append(this.#entryLine, creation);
      if (isFilled) w.noteFilled(name);
      return { type, base: name, key: '0' };
    }
    const zeros = zeroOf(w, type).slots;
    const slots = zeros.map(() => w.declare(`l${w.newId()}`));
    if (!isFilled) w.append(this.#entryLine, slots.map((name, i) => `${name}=${zeros[i]};`).join(''));
    return { type, slots };
  }
}
