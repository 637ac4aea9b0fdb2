/** Unmanaged pointers. The high half of one numbers a block of memory, and the low half is an offset in it. */
import { type ByteMemory, type Memory, SlotMemory } from './memory.ts';
import type { Runtime } from './runtime.ts';
import { CHAR, type Shape } from './shape.ts';
import { Stop } from './stop.ts';
import { type Base, type GuestString, INTS, type Key } from './values.ts';

/** As much as the main thread's stack on Linux. Pages that are never touched cost nothing. */
const STACK_BYTES = 8 * 2 ** 20;
const STACK_ALIGNMENT = 16;
/** Up to this many bytes a loop is faster than a call of `fill`. */
const SHORT_FILL = 256;
/** `RuntimeHelpers.OffsetToStringData` */
const STRING_HEADER = 12;

export class Blocks {
  /** To be undone as methods return: a pinned memory, or the top of the stack before a `localloc`. */
  readonly held: (Memory | number)[] = [];
  readonly #runtime: Runtime;
  readonly #blocks: (Memory | undefined)[];
  readonly #unused: number[] = [];
  /** By base, so that pinning one twice gives addresses that can be compared. */
  readonly #pinnedSlots = new Map<Base, SlotMemory[]>();
  readonly #writtenStrings = new Set<GuestString>();
  #stack: ByteMemory | undefined;
  #stackTop = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#blocks = [runtime.pointers.nullMemory];
  }

  at(high: number): Memory {
    return this.#blocks[high] ?? this.#runtime.pointers.badMemory;
  }

  /** Returns as a native int does. Unless it `isKept`, the address lasts until `release`. */
  pin(shape: Shape, base: Base, key: Key, isKept: boolean): number {
    const { pointers } = this.#runtime;
    let memory = pointers.locate(shape, base, key);
    const offset = INTS[1];
    if (memory instanceof SlotMemory) memory = this.#firstPinned(memory);
    if (memory !== pointers.nullMemory) this.#number(memory, isKept);
    INTS[1] = memory.block;
    return offset;
  }

  /** The characters of a string that `fixed` may write to. */
  pinnable(string: GuestString): Uint16Array {
    const chars = this.#runtime.heap.charsOf(string);
    const memory = this.#runtime.pointers.memoryOf(chars);
    memory.writableEnd = 0;
    memory.onWrite ??= () => this.#writtenStrings.add(string);
    return chars;
  }

  /** The address of the string object, whose characters follow its header. */
  pinString(string: GuestString | null): number {
    if (string !== null) this.pin(CHAR, this.pinnable(string), 0, false);
    INTS[1] = string === null ? 0 : INTS[1] - 1;
    return string === null ? 0 : -STRING_HEADER;
  }

  allocate(size: number): number {
    const memory = this.#runtime.pointers.memoryOf(new Uint8Array(size));
    this.#runtime.heap.reserve(size);
    this.#number(memory, true);
    INTS[1] = memory.block;
    return 0;
  }

  free(high: number): void {
    const memory = this.#blocks[high];
    if (high !== 0 && memory !== undefined && memory !== this.#stack) this.#forget(memory);
  }

  /** `localloc` */
  allocateOnStack(size: number): number {
    if (this.#stack === undefined) {
      this.#stack = this.#runtime.pointers.memoryOf(new Uint8Array(STACK_BYTES));
      this.#number(this.#stack, true);
    }
    const start = this.#stackTop;
    if (size < 0 || size > STACK_BYTES - start) throw new Stop({ kind: 'stackOverflow' });
    this.held.push(start);
    this.#stackTop = (start + size + STACK_ALIGNMENT - 1) & -STACK_ALIGNMENT;
    const { bytes, data } = this.#stack;
    if (size > SHORT_FILL) bytes.fill(0, start, start + size);
    else for (let at = start; at < start + size; at += 8) data.setFloat64(at, 0);
    INTS[1] = size === 0 ? 0 : this.#stack.block;
    return size === 0 ? 0 : start;
  }

  /** At the end of a `fixed` statement. */
  sealStrings(): void {
    if (this.#writtenStrings.size === 0) return;
    for (const string of this.#writtenStrings) this.#runtime.heap.seal(string);
    this.#writtenStrings.clear();
  }

  /** Undoes what was done since `held` had this length. */
  release(length: number): void {
    this.sealStrings();
    while (this.held.length > length) {
      const held = this.held.pop() as Memory | number;
      if (typeof held === 'number') this.#stackTop = held;
      else if (!held.isKept && held.block !== 0) this.#forget(held);
    }
  }

  #firstPinned(memory: SlotMemory): SlotMemory {
    const pinned = this.#pinnedSlots.get(memory.base) ?? [];
    const first = pinned.find(({ shape, origin }) => shape === memory.shape && origin === memory.origin);
    if (first === undefined) this.#pinnedSlots.set(memory.base, [...pinned, memory]);
    return first ?? memory;
  }

  #number(memory: Memory, isKept: boolean): void {
    memory.isKept ||= isKept;
    if (memory.block !== 0) return;
    memory.block = this.#unused.pop() ?? this.#blocks.length;
    this.#blocks[memory.block] = memory;
    if (!isKept) this.held.push(memory);
  }

  #forget(memory: Memory): void {
    this.#blocks[memory.block] = undefined;
    this.#unused.push(memory.block);
    memory.block = 0;
    memory.isKept = false;
    if (memory instanceof SlotMemory) {
      const others = this.#pinnedSlots.get(memory.base)?.filter((other) => other !== memory) ?? [];
      if (others.length === 0) this.#pinnedSlots.delete(memory.base);
      else this.#pinnedSlots.set(memory.base, others);
    }
  }
}
