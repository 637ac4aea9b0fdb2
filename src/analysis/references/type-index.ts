/** Finds the types of the inputs by the hashes of their simple names, so that a query makes no item for the others. */
import { addTo, cached, groupBy, oncePer } from '../../binary/maps.ts';
import type { NamedType, TypeItem, TypeOrigin, Unit } from './model.ts';
import { Postings } from './postings.ts';
import { keyOfTypeName } from './simple-name.ts';

export interface Mention {
  readonly type: NamedType;
  readonly unit: Unit;
}

/** A query's way to do something with a unit, which takes the fault of a damaged one. */
export type InUnit = (unit: Unit, work: () => void) => void;

const NO_SUBTYPES: ReadonlyMap<TypeItem, readonly TypeItem[]> = new Map();
const FEW_SUPERTYPES = 16;

const supertypesByKey = oncePer((type: TypeItem) => groupBy(type.supertypes, ({ name }) => keyOfTypeName(name)));

/** At least those that have the key. A class of thousands of interfaces is met under the key of each. */
function supertypesWith(key: number, type: TypeItem): readonly TypeItem[] {
  return type.supertypes.length <= FEW_SUPERTYPES ? type.supertypes : (supertypesByKey(type).get(key) ?? []);
}

export class TypeIndex {
  readonly #units: readonly Unit[];
  /** Rows have the position of a unit, and a number that its `typeAt` takes. */
  readonly #postings = new Map<TypeOrigin | 'subtype', Postings>();
  readonly #mentions = new Map<number, ReadonlyMap<string, readonly Mention[]>>();
  readonly #subtypes = new Map<number, ReadonlyMap<TypeItem, readonly TypeItem[]>>();
  /** For the outside types that those of the inputs derive from. */
  #outsideSubtypes = new Map<TypeItem, TypeItem[]>();

  constructor(units: readonly Unit[]) {
    this.#units = units;
  }

  /** At least those that have the simple name of `name`. */
  like(name: string, origin: TypeOrigin, inUnit: InUnit): Mention[] {
    const postings = cached(this.#postings, origin, () =>
      this.#post(inUnit, (unit, add) => unit.eachTypeKey(origin, add)),
    );
    return this.#rows(postings, keyOfTypeName(name), inUnit);
  }

  /** The units that name a type of this full name outside themselves. */
  mentionsOf(name: string, inUnit: InUnit): readonly Mention[] {
    const byName = (): Map<string, Mention[]> => groupBy(this.like(name, 'named', inUnit), ({ type }) => type.name);
    return cached(this.#mentions, keyOfTypeName(name), byName).get(name) ?? [];
  }

  directSubtypes({ identity }: TypeItem, inUnit: InUnit): TypeItem[] {
    const postings = cached(this.#postings, 'subtype', () => this.#postSubtypes(inUnit));
    const key = keyOfTypeName(identity.name);
    const byType = cached(this.#subtypes, key, () => {
      const rows = this.#rows(postings, key, inUnit);
      if (rows.length === 0) return NO_SUBTYPES;
      const subtypes = new Map<TypeItem, TypeItem[]>();
      for (const { type, unit } of rows) {
        inUnit(unit, () => {
          for (const supertype of supertypesWith(key, type.item)) addTo(subtypes, supertype, type.item);
        });
      }
      return subtypes;
    });
    return [...(byType.get(identity) ?? []), ...(this.#outsideSubtypes.get(identity) ?? [])];
  }

  #postSubtypes(inUnit: InUnit): Postings {
    const subtypes = new Map<TypeItem, TypeItem[]>();
    const seen = new Set<TypeItem>();
    function climb(start: TypeItem): void {
      if (start.unit !== undefined || seen.has(start)) return;
      for (const pending = [start]; pending.length > 0; ) {
        const type = pending.pop() as TypeItem;
        if (type.unit !== undefined || seen.has(type)) continue;
        seen.add(type);
        for (const supertype of type.supertypes) {
          addTo(subtypes, supertype, type);
          pending.push(supertype);
        }
      }
    }
    const postings = this.#post(inUnit, (unit, add) => unit.eachSupertypeKey(add, climb));
    this.#outsideSubtypes = subtypes;
    return postings;
  }

  #post(inUnit: InUnit, each: (unit: Unit, add: (key: number, reference: number) => void) => void): Postings {
    const postings = new Postings();
    for (const [position, unit] of this.#units.entries())
      inUnit(unit, () => each(unit, (key, reference) => postings.add(key, position, reference)));
    return postings;
  }

  #rows(postings: Postings, key: number, inUnit: InUnit): Mention[] {
    const found: Mention[] = [];
    for (const row of postings.get(key)) {
      const unit = this.#units[row[1]];
      inUnit(unit, () => found.push({ unit, type: unit.typeAt(row[2]) }));
    }
    return found;
  }
}
