/** Compiled code reads a static field from one cell, so a change of thread changes what the cells of `[ThreadStatic]` hold. */
import { stepKey } from './memory.ts';
import type { RuntimeField } from './runtime-field.ts';
import type { Slot } from './values.ts';

export class ThreadStatics {
  /** By field, then by the id of a thread that is not running. */
  readonly #saved = new Map<RuntimeField, Map<number, readonly Slot[]>>();

  add(field: RuntimeField): void {
    this.#saved.set(field, new Map());
  }

  /** Of the threads that are not running. */
  get saved(): (readonly Slot[])[] {
    return [...this.#saved.values()].flatMap((byThread) => [...byThread.values()]);
  }

  switch(from: number, to: number): void {
    for (const [{ cell, cellKey, type }, byThread] of this.#saved) {
      const { zeros } = type.shape;
      byThread.set(
        from,
        zeros.map((_, i) => cell[stepKey(cellKey, i)]),
      );
      (byThread.get(to) ?? zeros).forEach((slot, i) => {
        cell[stepKey(cellKey, i)] = slot;
      });
    }
  }
}
