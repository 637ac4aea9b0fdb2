/** Makes guest objects, counts them at .NET's sizes, and keeps the memory budget. */
import { liveBytes } from '#memory';
import { isLibraryException } from './estimates.ts';
import { stepKey } from './memory.ts';
import type { Runtime } from './runtime.ts';
import type { RuntimeType } from './runtime-type.ts';
import type { Shape } from './shape.ts';
import type { Site } from './sites.ts';
import { Slabs } from './slabs.ts';
import { Stop } from './stop.ts';
import type { ArrayData, Base, GuestArray, GuestObject, GuestString, Key } from './values.ts';

export const DEFAULT_MEMORY_BUDGET = 2 ** 31;
/** `Array.MaxLength` */
const LONGEST_ARRAY = 0x7fffffc7;
/** No JavaScript engine that we know refuses a plain array of this length, and V8 dies on a longer one. */
const LONGEST_PLAIN_ARRAY = 2 ** 27 - 16;
/** A guest byte can take several of the host's, so memory is looked at well before the count could reach the budget. */
const REVIEWS_PER_BUDGET = 16;
/** Arrays share buffers only while less than this part of the budget is in use. */
const SHARING_PART = 1 / 8;
const LONGEST_GRANT = 2 ** 24;
const CHARS_PER_CALL = 4096;
const SHORT_TEXT = 24;

export interface Allocations {
  /** The program's instruction that allocated, or that called the class library. `undefined` for the host's doing. */
  readonly site: Site | undefined;
  readonly type: RuntimeType;
  readonly isEstimate: boolean;
  count: number;
  bytes: number;
}

type Profile = Map<Site | undefined, Allocations[]>;

interface Counts {
  readonly profile: Profile | undefined;
  readonly bytes: number;
}

export class Heap {
  /** Bytes until the next `review`. Compiled code takes from it. */
  left = 0;
  /** Kept by compiled code when profiling. */
  site: Site | undefined = undefined;
  /** Likewise: a part of the class library is running whose allocations are estimates, whatever the site. */
  isEstimating = false;
  readonly slabs = new Slabs();
  readonly #runtime: Runtime;
  readonly #budget: number;
  readonly #grant: number;
  /** All that `left` was ever given. With a first value here, V8 would drop all optimised code when it outgrew an int32. */
  #granted: number;
  /** What the host had in use before the guest allocated much. */
  #baseline: number | undefined;
  #profile: Profile | undefined;
  readonly #literals = new Map<string, GuestString>();
  readonly #numbers = new WeakMap<object, number>();
  #numbered = 0;

  constructor(runtime: Runtime) {
    const { budgets, profile } = runtime.options;
    this.#runtime = runtime;
    this.#budget = budgets?.memory ?? DEFAULT_MEMORY_BUDGET;
    this.#grant = Math.min(Math.ceil(this.#budget / REVIEWS_PER_BUDGET), LONGEST_GRANT);
    this.#profile = profile ? new Map() : undefined;
    this.#granted = 0;
    this.#renew(0);
  }

  get allocatedBytes(): number {
    return this.#granted - this.left;
  }

  get allocations(): Allocations[] {
    return [...(this.#profile?.values() ?? [])].flat();
  }

  /** Comes before the allocation itself. */
  count(type: RuntimeType, bytes: number): void {
    if (bytes > this.left) this.review(bytes);
    else this.left = (this.left - bytes) | 0;
    if (this.#profile !== undefined) this.#record(this.#profile, type, bytes);
  }

  /** For memory that is no guest object. */
  reserve(bytes: number): void {
    this.#granted -= bytes;
    if (bytes > this.left) this.review(bytes);
    else this.left = (this.left - bytes) | 0;
  }

  /** Stops the run if what is alive, with `wanted` more bytes, is past the budget. */
  review(wanted = 0): void {
    this.#runtime.meter.interrupt();
    const used = liveBytes(false);
    this.#baseline ??= Math.max(0, used - this.allocatedBytes);
    this.slabs.isSharing = used - this.#baseline < this.#budget * SHARING_PART;
    const room = this.#budget + this.#baseline - wanted;
    if (wanted > this.#budget || (used > room && liveBytes(true) > room)) {
      throw new Stop({ kind: 'budget', budget: 'memory' });
    }
    this.#renew(wanted);
  }

  newObject(type: RuntimeType): GuestObject {
    this.count(type, type.objectSize);
    if (!type.isValueType) return new type.Instance();
    const { shape } = type;
    if (!type.isHeldApart) return new type.Instance(...shape.zeros);
    return new type.Instance(shape.isPacked ? shape.newData(1) : [...shape.zeros]);
  }

  newString(text: string): GuestString {
    if (text === '') return this.intern(text);
    const { string, layouts } = this.#runtime;
    this.count(string, layouts.stringSize(text.length));
    return new string.Instance(text);
  }

  scratchString(text: string): GuestString {
    this.reserve(2 * text.length);
    return new this.#runtime.string.Instance(text);
  }

  /** What `action` allocates is under the memory budget, but in no count. */
  uncounted<Result>(action: () => Result): Result {
    const counts = this.setCountsAside();
    try {
      return action();
    } finally {
      this.restoreCounts(counts);
    }
  }

  setCountsAside(): Counts {
    const counts = { profile: this.#profile, bytes: this.allocatedBytes };
    this.#profile = undefined;
    return counts;
  }

  restoreCounts({ profile, bytes }: Counts): void {
    this.#profile = profile;
    this.#granted -= this.allocatedBytes - bytes;
  }

  /** Counts an array whose data is about to be made. */
  countArray(type: RuntimeType, length: number, overhead: number, elementSize: number): void {
    if (length < 0) throw this.#runtime.exceptions.overflow();
    if (length > LONGEST_PLAIN_ARRAY >>> 4) this.#checkLength(type, length);
    const bytes = overhead + length * elementSize;
    this.count(type, bytes < 2 ** 30 ? (bytes + 7) & -8 : Math.ceil(bytes / 8) * 8);
  }

  newArray(element: RuntimeType, length: number): GuestArray {
    const { arrayType, shape } = element;
    this.countArray(arrayType, length, arrayType.emptySize, shape.size);
    return new arrayType.Instance(length, this.#newData(shape, length));
  }

  scratchArray(element: RuntimeType, length: number): GuestArray {
    const { arrayType, shape } = element;
    if (length < 0) throw this.#runtime.exceptions.overflow();
    this.#checkLength(arrayType, length);
    this.reserve(arrayType.emptySize + length * shape.size);
    return new arrayType.Instance(length, this.#newData(shape, length));
  }

  newMultiArray(type: RuntimeType, bounds: readonly number[]): GuestArray {
    const { shape } = type.element as RuntimeType;
    const lengths = bounds.filter((_, i) => i % 2 === 1);
    const length = lengths.some((each) => each < 0) ? -1 : lengths.reduce((product, each) => product * each, 1);
    if (bounds.length === 2 && bounds[0] === 0) return this.newArray(type.element as RuntimeType, length);
    this.countArray(type, length, type.emptySize, shape.size);
    return new type.Instance(length, this.#newData(shape, length), bounds);
  }

  clone<Value extends GuestObject>(object: Value): Value {
    const { type } = object;
    if (type.primitive === 'string') return this.newString(object.text) as GuestObject as Value;
    if (type.element !== undefined) {
      this.countArray(type, object.length, type.emptySize, type.element.size);
      const { Storage } = type.element.shape;
      const data = Storage === undefined ? object.data.slice() : this.slabs.take(Storage, object.data.length);
      if (Storage !== undefined) data.set(object.data);
      return new type.Instance(object.length, data, object.bounds);
    }
    const copy = this.newObject(type);
    for (const key of Object.keys(object)) {
      const value = object[key];
      copy[key] = Array.isArray(value) || ArrayBuffer.isView(value) ? (value as unknown[]).slice() : value;
    }
    return copy as Value;
  }

  /** Literals live outside the collected heap on .NET too, and are not counted. */
  intern(text: string, candidate?: GuestString): GuestString {
    let string = this.#literals.get(text);
    if (string === undefined) {
      string = candidate ?? (new this.#runtime.string.Instance(text) as GuestString);
      this.#literals.set(text, string);
    }
    return string;
  }

  get literals(): GuestString[] {
    return [...this.#literals.values()];
  }

  isInterned(text: string): boolean {
    return this.#literals.has(text);
  }

  charsOf(string: GuestString): Uint16Array {
    if (string.chars === null) {
      const { text } = string;
      const chars = this.slabs.take(Uint16Array, text.length + 1);
      for (let i = 0; i < text.length; i++) chars[i] = text.charCodeAt(i);
      string.chars = chars;
    }
    return string.chars;
  }

  /** Makes `text` agree with `charsOf` again, after those were written to. */
  seal(string: GuestString): void {
    string.text = this.textAt(this.charsOf(string), 0, string.text.length);
    string.hash = 0;
  }

  textAt(base: Base, key: Key, length: number): string {
    let text = '';
    if (length > SHORT_TEXT && base instanceof Uint16Array) {
      for (let at = key; at < key + length; at += CHARS_PER_CALL) {
        text += Reflect.apply(
          String.fromCharCode,
          null,
          base.subarray(at, Math.min(at + CHARS_PER_CALL, key + length)),
        );
      }
      return text;
    }
    let i = 0;
    if (typeof key === 'number') {
      for (; i + 4 <= length; i += 4) {
        text += String.fromCharCode(base[key + i], base[key + i + 1], base[key + i + 2], base[key + i + 3]);
      }
    }
    for (; i < length; i++) text += String.fromCharCode(base[stepKey(key, i)]);
    return text;
  }

  /** From 1, in the order of asking. */
  numberOf(object: object): number {
    let number = this.#numbers.get(object);
    if (number === undefined) {
      number = ++this.#numbered;
      this.#numbers.set(object, number);
    }
    return number;
  }

  #newData(shape: Shape, count: number): ArrayData {
    const { Storage, slots } = shape;
    return Storage === undefined ? shape.newData(count) : this.slabs.take(Storage, count * slots.length);
  }

  #renew(spent: number): void {
    this.#granted += this.#grant - this.left + spent;
    this.left = this.#grant | 0;
  }

  #checkLength(type: RuntimeType, length: number): void {
    if (length > LONGEST_ARRAY) {
      throw this.#runtime.exceptions.create(
        'System.OutOfMemoryException',
        'Array dimensions exceeded supported range.',
      );
    }
    const { Storage, slots } = (type.element as RuntimeType).shape;
    if (Storage === undefined && length * slots.length > LONGEST_PLAIN_ARRAY) {
      throw new Stop({ kind: 'budget', budget: 'memory' });
    }
  }

  #record(profile: Profile, type: RuntimeType, bytes: number): void {
    const { site } = this;
    const isEstimate = this.isEstimating || site?.isEstimate === true || isLibraryException(type);
    if (!profile.has(site)) profile.set(site, []);
    const known = profile.get(site) as Allocations[];
    let allocations = known.find((each) => each.type === type && each.isEstimate === isEstimate);
    if (allocations === undefined) {
      allocations = { site, type, isEstimate, count: 0, bytes: 0 };
      known.push(allocations);
    }
    allocations.count += Math.sign(bytes);
    allocations.bytes += bytes;
    this.#runtime.options.tracer?.allocate(type, bytes, isEstimate);
  }
}
