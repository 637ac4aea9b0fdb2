/** `System.GC`. Nothing is freed here: a collection finds what is dead, for the sake of finalisers and weak references. */
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { Roots } from '../runtime/roots.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { captureStack } from '../runtime/stop.ts';
import { BOX_KEY, type GuestObject, returnLong, type Slot } from '../runtime/values.ts';
import { arrayOf } from './mirrors.ts';

const OLDEST = 2;
/** An object of this many bytes starts in the oldest generation. */
const LARGE_OBJECT = 85_000;
/** The properties in which an object can hold references, besides its fields. */
const HOLDERS = [BOX_KEY, 'data', 'target', 'list'];

/** The objects that can be reached, found in rounds from more and more roots. */
class Marks {
  readonly #runtime: Runtime;
  readonly #seen = new Set<object>();
  readonly objects: GuestObject[] = [];
  readonly weakSlots: GuestObject[] = [];
  /** The contents of weak tables, which live only as long as their keys. */
  readonly tabled: Slot[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  has(object: GuestObject): boolean {
    return this.#seen.has(object);
  }

  /** Gives the objects that only these roots reach. */
  add(roots: Slot[]): GuestObject[] {
    const { dispatcher, classLibrary, meter } = this.#runtime;
    const first = this.objects.length;
    for (const pending = [roots]; pending.length > 0; ) {
      const slots = pending.pop() as Slot[];
      meter.spend(slots.length);
      for (const slot of slots) {
        const isObject = Object.prototype.isPrototypeOf.call(dispatcher.root, slot);
        if (!(isObject || Array.isArray(slot)) || this.#seen.has(slot)) continue;
        this.#seen.add(slot);
        if (!isObject) {
          pending.push(slot);
          continue;
        }
        this.objects.push(slot);
        const { definition } = slot.type.closed;
        const name = definition?.module === classLibrary ? definition.name : undefined;
        const held = Object.keys(slot).flatMap((key) => (key[0] === 'f' || HOLDERS.includes(key) ? [slot[key]] : []));
        if (name === 'WeakSlot') this.weakSlots.push(slot);
        else if (name === 'ConditionalWeakTable`2') this.tabled.push(held);
        else pending.push(held);
      }
    }
    return this.objects.slice(first);
  }
}

class Collector {
  /** An object whose finaliser may have run on .NET, and has not here. */
  doubtfulFinalizable: GuestObject | undefined;
  readonly #kernel: Kernel;
  readonly #runtime: Runtime;
  readonly #generations = new WeakMap<GuestObject, number>();

  constructor(kernel: Kernel, runtime: Runtime) {
    this.#kernel = kernel;
    this.#runtime = runtime;
  }

  generationOf(object: GuestObject): number {
    const { type } = object;
    if (type.element !== undefined && type.emptySize + object.length * type.element.size >= LARGE_OBJECT) return OLDEST;
    return this.#generations.get(object) ?? 0;
  }

  /** Gives the objects that are now to be finalised. */
  collect(roots: Roots, generation: number): GuestObject[] {
    const runtime = this.#runtime;
    const marks = new Marks(runtime);
    const frames = roots.frames.map((frame) => frame());
    const lasting = [runtime.staticValues(), runtime.heap.literals, [...roots.lent], this.#kernel.atEnd];
    marks.add([lasting, frames.map(([certain]) => certain)]);
    const doubtful = new Set(marks.add(frames.map(([, maybe]) => maybe)));
    while (marks.tabled.length > 0) for (const object of marks.add(marks.tabled.splice(0))) doubtful.add(object);
    const isSpared = (object: GuestObject): boolean =>
      object.represents !== undefined || this.generationOf(object) > generation;
    const finalizable = [...roots.finalizable].filter((object) => !isSpared(object));
    const dead = finalizable.filter((object) => !marks.has(object));
    this.doubtfulFinalizable = finalizable.find((object) => doubtful.has(object));
    for (const object of dead) roots.finalizable.delete(object);

    const revived = new Set(marks.add(dead));
    for (const slot of marks.weakSlots) {
      const [target, tracksResurrection, isInDoubt] = slot.type.fields.map(({ key }) => key);
      const object = slot[target];
      if (object === null || isSpared(object)) continue;
      if (!marks.has(object) || (revived.has(object) && !slot[tracksResurrection])) slot[target] = null;
      slot[isInDoubt] = Number(slot[target] !== null && doubtful.has(object));
    }
    for (const object of marks.objects) {
      if (!isSpared(object)) this.#generations.set(object, Math.min(this.generationOf(object) + 1, OLDEST));
    }
    return dead;
  }
}

export function gcBodies(kernel: Kernel): KernelBodies {
  const object = kernel.coreType('System.Object');
  const { runtime } = object;
  const { roots, sites } = runtime;
  const collector = new Collector(kernel, runtime);
  return {
    GetAllocatedBytesForCurrentThread: () => () => returnLong(BigInt(kernel.allocatedBytes)),
    FindDead: () => (generation: number) =>
      roots === undefined
        ? null
        : runtime.heap.uncounted(() => arrayOf(kernel, object, collector.collect(roots, generation))),
    DoubtfulFinalizable: () => () => collector.doubtfulFinalizable ?? null,
    GenerationOf: () => (value: GuestObject) => collector.generationOf(value),
    SetFinalizable: () => (value: GuestObject, isFinalizable: number) => {
      if (isFinalizable) roots?.finalizable.add(value);
      else roots?.finalizable.delete(value);
    },
    RunFinalizer: () => (value: GuestObject) =>
      kernel.resolveVirtual(value.type, object.method('Finalize')).code(value),
    IsCalledByFramework: () => () => {
      const frames = sites.framesOf(captureStack(Number.POSITIVE_INFINITY));
      return Number(frames.find(({ method }) => !method.isInClassLibrary)?.method.isInFramework ?? false);
    },
  };
}
