/** The inputs taken together, with the indexes that queries build as they need them and then keep. */
import { cached, groupBy, memoized } from '../../binary/maps.ts';
import type { Entry } from '../../workspace/host.ts';
import type { InputFault } from '../../workspace/input-error.ts';
import type { Inputs, Module } from '../../workspace/inputs.ts';
import type { Places } from '../../workspace/places.ts';
import { attempt, eachFaultOnce, noting, report, type Watcher } from '../../workspace/watcher.ts';
import { DotnetWorld } from './dotnet/world.ts';
import { JvmWorld } from './jvm/world.ts';
import type { Item, MemberItem, NamedType, TypeItem, TypeOrigin, Unit } from './model.ts';
import { Postings } from './postings.ts';
import { SiteIndex } from './site-index.ts';
import { type InUnit, type Mention, TypeIndex } from './type-index.ts';

interface Referrer {
  readonly unit: Unit;
  readonly reference: number;
}

/** All that is kept between queries. */
class Indexes {
  readonly units: Unit[] = [];
  /** Those met while an index was built, which each later query reports again. */
  readonly faults: InputFault[] = [];
  readonly types = new TypeIndex(this.units);
  readonly sites = new Map<Unit, SiteIndex>();
  /** The units whose references are all resolved, and the names of the types whose users are such. */
  readonly resolved = new Set<Unit | string>();
  readonly referrers = new Map<number, Map<MemberItem | undefined, Referrer[]>>();
  readonly kept = new Map<string, unknown>();
  jvm: JvmWorld | undefined;
  dotnet: DotnetWorld | undefined;
  /** By the key of a member, the position of a unit and a reference in it. */
  members: Postings | undefined;
}

function pathOf(place: Unit | Item): string {
  if ('path' in place) return place.path;
  return place.unit?.path ?? ('owner' in place ? place.owner : place).describe().path ?? place.name;
}

const INDEXES = new WeakMap<Inputs, Indexes>();

function unitOf(indexes: Indexes, module: Module, places: Places): Unit {
  if (module.platform === 'jvm') {
    indexes.jvm ??= new JvmWorld(places);
    return indexes.jvm.add(module);
  }
  indexes.dotnet ??= new DotnetWorld(places);
  return indexes.dotnet.add(module);
}

/** Opens all the inputs, as the first query would, and pauses after each. The faults are kept for queries to report. */
export function* openForQueries(inputs: Inputs, outer: Watcher): Generator<void> {
  if (INDEXES.has(inputs)) return;
  const indexes = new Indexes();
  const watcher: Watcher = { ...outer, onFault: (fault) => indexes.faults.push(fault) };
  // A file may be named twice, as by itself and by its folder. The first container of each location counts.
  const firstAt = new Map<string, Entry>();
  const isFirst = memoized((file: Entry) => cached(firstAt, file.location, () => file) === file);
  for (const module of inputs.modules(watcher)) {
    if (!isFirst(module.entry.container?.entry ?? module.entry)) continue;
    const unit = attempt(watcher, module.path, () => unitOf(indexes, module, inputs.references.places));
    if (unit !== undefined) indexes.units.push(unit);
    yield;
  }
  if (!INDEXES.has(inputs)) INDEXES.set(inputs, indexes);
}

/** One query's access to the inputs. A damaged unit goes to its watcher, and the work goes on with the others. */
export class Program {
  readonly inputs: Inputs;
  readonly #watcher: Watcher;
  readonly #indexes: Indexes;

  constructor(inputs: Inputs, watcher: Watcher) {
    this.inputs = inputs;
    this.#watcher = eachFaultOnce(watcher);
    for (const _ of openForQueries(inputs, watcher));
    this.#indexes = INDEXES.get(inputs) as Indexes;
    for (const fault of this.#indexes.faults) report(this.#watcher, fault, '');
  }

  get units(): readonly Unit[] {
    return this.#indexes.units;
  }

  /** Undefined when the inputs have no class file. */
  get jvm(): JvmWorld | undefined {
    return this.#indexes.jvm;
  }

  /** The result of work on one unit or item, or undefined once the watcher has taken its fault. */
  within<Result>(place: Unit | Item, work: () => Result): Result | undefined {
    this.#watcher.signal?.throwIfAborted();
    try {
      return work();
    } catch (error) {
      report(this.#watcher, error, pathOf(place));
      return undefined;
    }
  }

  /** Which members a type lacks shows only once the references to it have been resolved. */
  resolveUsesOf({ name }: TypeItem): void {
    const { resolved } = this.#indexes;
    if (resolved.has(name)) return;
    for (const { unit } of this.mentionsOf(name)) {
      if (resolved.has(unit)) continue;
      this.within(unit, () => unit.eachMemberKey((_, reference) => unit.memberAt(reference)));
      resolved.add(unit);
    }
    resolved.add(name);
  }

  /** What `make` gives, worked out once for these inputs. */
  kept<Value>(key: string, make: () => Value): Value {
    return cached(this.#indexes.kept, key, make) as Value;
  }

  /** Its place among the inputs. */
  positionOf(unit: Unit | undefined): number {
    const positions = this.kept('positions', () => new Map(this.units.map((each, position) => [each, position])));
    return (unit && positions.get(unit)) ?? -1;
  }

  /** The references that resolve to a member. */
  referencesTo({ identity, keys, unit, ownReference }: MemberItem): Referrer[] {
    const own = unit === undefined || ownReference === undefined ? [] : [{ unit, reference: ownReference }];
    return [...own, ...keys.flatMap((key) => this.#resolvedWith(key).get(identity) ?? [])];
  }

  sitesOf(unit: Unit): SiteIndex {
    return cached(this.#indexes.sites, unit, () => new SiteIndex(unit));
  }

  get types(): readonly TypeItem[] {
    return this.kept('types', () => {
      const types: TypeItem[] = [];
      this.#index((unit) => {
        for (const type of unit.types) types.push(type);
      });
      return types;
    });
  }

  /** Each type that the inputs name outside their own module, with a unit that does. */
  get mentions(): readonly Mention[] {
    return this.kept('mentions', () => {
      const units = new Map<NamedType, Unit>();
      this.#index((unit) => {
        for (const type of unit.namedTypes) if (!units.has(type)) units.set(type, unit);
      });
      return Array.from(units, ([type, unit]) => ({ type, unit }));
    });
  }

  /** At least those that have the simple name of `name`. */
  typesLike(name: string, origin: TypeOrigin): Mention[] {
    return this.#indexes.types.like(name, origin, this.#inUnit);
  }

  /** The units that name a type of this full name outside themselves. */
  mentionsOf(name: string): readonly Mention[] {
    return this.#indexes.types.mentionsOf(name, this.#inUnit);
  }

  /** Among the inputs, and among the outside types that those derive from. */
  directSubtypes(type: TypeItem): readonly TypeItem[] {
    return this.#indexes.types.directSubtypes(type, this.#inUnit);
  }

  readonly #inUnit: InUnit = (unit, work) => {
    this.#watcher.signal?.throwIfAborted();
    try {
      work();
    } catch (error) {
      report(this.#recording, error, unit.path);
    }
  };

  /** A watcher that also keeps each fault for later queries. */
  get #recording(): Watcher {
    return noting(this.#watcher, (fault) => this.#indexes.faults.push(fault));
  }

  #index(add: (unit: Unit, position: number) => void): void {
    for (const [position, unit] of this.units.entries()) this.#inUnit(unit, () => add(unit, position));
  }

  /** The references that have a key, by the member that each resolves to. */
  #resolvedWith(key: number): ReadonlyMap<MemberItem | undefined, readonly Referrer[]> {
    const indexes = this.#indexes;
    return cached(indexes.referrers, key, () => {
      indexes.members ??= this.#indexMembers();
      const watcher = this.#recording;
      const referrers = indexes.members.get(key).map((row) => ({ unit: indexes.units[row[1]], reference: row[2] }));
      return groupBy(referrers, ({ unit, reference }) =>
        attempt(watcher, unit.path, () => unit.memberAt(reference)?.identity),
      );
    });
  }

  #indexMembers(): Postings {
    const members = new Postings();
    this.#index((unit, position) => unit.eachMemberKey((key, reference) => members.add(key, position, reference)));
    return members;
  }
}
