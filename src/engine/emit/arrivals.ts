/** What every jump to a block has in common, which its code can then rely on. Blocks are written after the jumps to them. */
import type { Stack } from '../../dotnet/flow/stack.ts';
import type { Block } from '../../dotnet/flow/steps.ts';
import { coerce } from './coercion.ts';
import type { Frame } from './frame.ts';
import { slotsOf, type Value, type Writer } from './writer.ts';

type Objects = Writer['objects'];

/** Where jumps to a block come from: only from code that is written, also from its own loop, or from a dispatch loop. */
type Origin = 'above' | 'loop' | 'anywhere';

interface Arrival {
  objects: Objects;
  /** By depth: the pointer that all the jumps have there, and the lines on which they assign it. */
  readonly pointers: ({ readonly value: Value; readonly lines: number[] } | undefined)[];
}

function kept(objects: Objects, keeps: (name: string) => boolean): Objects {
  const result: Objects = new Map();
  objects.forEach((type, name) => {
    if (keeps(name)) result.set(name, type);
  });
  return result;
}

function assignment(variable: Value, value: Value): string {
  return variable.slots.map((name, i) => `${name}=${value.slots[i]};`).join('');
}

export class Arrivals {
  readonly #frame: Frame;
  readonly #byBlock = new Map<Block, Arrival>();
  /** What was known of the callers' objects, which nothing in this frame can change. */
  readonly #inherited: Objects;

  constructor(frame: Frame) {
    const { w } = frame;
    this.#frame = frame;
    // A temporary that is free now may be assigned by this frame.
    this.#inherited = kept(w.objects, (name) => name[0] !== 't' || Number(name.slice(1)) < w.nextTemp);
  }

  /** Before a jump: moves the stack to the target's variables. */
  depart(target: Block): void {
    const frame = this.#frame;
    const { w } = frame;
    const earlier = this.#byBlock.get(target);
    const arrival = earlier ?? { objects: w.objects, pointers: [] };
    // On the way out of a `try`, its `finally` may assign variables.
    const crossesRegions = target.region !== frame.block.region;
    arrival.objects = kept(arrival.objects, (name) => {
      const isLasting = crossesRegions
        ? frame.isSettled(name)
        : name[0] === 'a' || name[0] === 'l' || frame.isSettled(name);
      return isLasting && w.objects.has(name);
    });
    arrival.objects.forEach((type, name, objects) => {
      if (type !== w.objects.get(name)) objects.set(name, undefined);
    });
    this.#byBlock.set(target, arrival);

    const variables = frame.stackVariables(target.entry as Stack);
    if (variables.length === 0) return;
    const values = variables.map(({ type }, i) => coerce(w, w.stack[frame.stackBase + i], type));
    const isShared = values.map((value, i) => {
      if (earlier === undefined && value.type.kind === 'byref' && value.slots.every((slot) => frame.isFixed(slot))) {
        arrival.pointers[i] = { value, lines: [] };
      }
      if (`${arrival.pointers[i]?.value.slots}` !== `${value.slots}`) arrival.pointers[i] = undefined;
      return arrival.pointers[i] !== undefined;
    });
    const others = (all: Value[]): string[] => slotsOf(all.filter((_, i) => !isShared[i]));
    w.assign(others(variables), others(values));
    arrival.pointers.forEach((pointer, i) => {
      pointer?.lines.push(w.line(assignment(variables[i], pointer.value)));
    });
  }

  /**
   * Sets the writer's stack and objects for the start of a block. A pointer that all the jumps share needs no variables,
   * and so what it points to need not escape.
   */
  arrive(block: Block, origin: Origin): void {
    const frame = this.#frame;
    const { w } = frame;
    const arrival = origin === 'anywhere' ? undefined : this.#byBlock.get(block);
    const isRevisited = origin === 'loop';
    w.objects = new Map(this.#inherited);
    arrival?.objects.forEach((type, name) => {
      if (!isRevisited || frame.isSettled(name)) w.objects.set(name, type ?? w.objects.get(name));
    });
    frame.stackVariables(block.entry as Stack).forEach((variable, i) => {
      const pointer = isRevisited ? undefined : arrival?.pointers[i];
      pointer?.lines.forEach((line) => void w.replace(line, assignment(variable, pointer.value), ''));
      w.stack.push(pointer === undefined ? variable : { type: variable.type, slots: pointer.value.slots });
    });
  }

  /** After an inlined frame. */
  restore(): void {
    this.#frame.w.objects = this.#inherited;
  }
}
