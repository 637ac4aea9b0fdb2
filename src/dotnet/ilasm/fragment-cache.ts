import { viewOf } from '../../binary/cursor.ts';
import { storeCopy } from '../../binary/phrase.ts';
import { type Listing, STRIDE } from './listing.ts';

/** Past this the cache starts again, so that no file can make it grow without bound. */
const MOST_BYTES = 1 << 25;
const FIRST_BYTES = 1 << 14;

/**
 * Pieces of text that were written once and will be wanted again, such as a method reference. They are kept as bytes
 * and copied straight into the listing, which is several times faster than spelling them again or holding strings.
 */
export class FragmentCache {
  readonly #listing: Listing;
  /** For each key: the epoch in which it was saved, where its text starts, and its length. */
  readonly #entries: Int32Array;
  #epoch = 1;
  #text: DataView;
  #capacity: number;
  #used = 0;

  /** Keys are below `keyCount`. There is room for `capacity` bytes at first. */
  constructor(listing: Listing, keyCount: number, capacity = FIRST_BYTES) {
    this.#listing = listing;
    this.#entries = new Int32Array(3 * keyCount);
    this.#capacity = Math.min(MOST_BYTES, capacity);
    this.#text = viewOf(new Uint8Array(this.#capacity + STRIDE));
  }

  /** Writes the piece again, if it is there. */
  replay(key: number): boolean {
    const entries = this.#entries;
    if (entries[3 * key] !== this.#epoch) return false;
    this.#listing.copy(this.#text, entries[3 * key + 1], entries[3 * key + 2]);
    return true;
  }

  /** Keeps what the listing has written since `start`. */
  save(key: number, start: number): void {
    const length = this.#listing.out.length - start;
    if (this.#used + length > this.#capacity && !this.#makeRoom(length)) return;
    storeCopy(this.#text, this.#used, this.#listing.room(0), start, length);
    this.#entries[3 * key] = this.#epoch;
    this.#entries[3 * key + 1] = this.#used;
    this.#entries[3 * key + 2] = length;
    this.#used += length;
  }

  clear(): void {
    this.#epoch++;
    this.#used = 0;
  }

  #makeRoom(length: number): boolean {
    if (this.#used + length > MOST_BYTES) {
      this.clear();
      return false;
    }
    this.#capacity = Math.min(MOST_BYTES, 8 * (this.#used + length));
    const larger = new Uint8Array(this.#capacity + STRIDE);
    larger.set(new Uint8Array(this.#text.buffer, 0, this.#used));
    this.#text = viewOf(larger);
    return true;
  }
}
