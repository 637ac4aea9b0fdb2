/**
 * V8 keeps a typed array of up to 64 bytes inside its heap. A longer one needs a buffer from the system, which takes
 * fifty times as long, so those of middling length are cut from shared buffers.
 */
import type { Storage } from './shape.ts';
import type { Numbers } from './values.ts';

export const MOST_BYTES_IN_HEAP = 64;
const MOST_BYTES_SHARED = 4096;
const SLAB_BYTES = 32_768;
const ALIGNMENT = 8;

export class Slabs {
  /** One live array keeps its whole slab alive, so the heap turns this off when memory matters. */
  isSharing = true;
  readonly #all = new WeakSet<ArrayBufferLike>();
  #slab = new ArrayBuffer(0);
  #used = SLAB_BYTES;

  /** Zeroed. */
  take(Storage: Storage, length: number): Numbers {
    const bytes = length * Storage.BYTES_PER_ELEMENT;
    if (bytes <= MOST_BYTES_IN_HEAP || bytes > MOST_BYTES_SHARED || !this.isSharing) return new Storage(length);
    const room = (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    if (this.#used + room > SLAB_BYTES) {
      this.#slab = new ArrayBuffer(SLAB_BYTES);
      this.#used = 0;
      this.#all.add(this.#slab);
    }
    this.#used += room;
    return new Storage(this.#slab, this.#used - room, length);
  }

  has(buffer: ArrayBufferLike): boolean {
    return this.#all.has(buffer);
  }
}
