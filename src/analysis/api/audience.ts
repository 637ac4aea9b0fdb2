import { cached } from '../../binary/maps.ts';
import { foundSupertypes, isExtendable, supertypesOf } from './hierarchy.ts';
import { type ApiMember, type ApiType, type Library, Reach } from './surface.ts';

/** Which parts of a library clients can get at. That takes the whole library: a subclass can open up its base. */
export class Audience {
  readonly library: Library;
  readonly #guard: (type: ApiType, work: () => void) => void;
  readonly #derivable = new Map<ApiType, boolean>();
  #inherited: Set<string> | undefined;

  /** `guard` takes the fault of a damaged type. */
  constructor(library: Library, guard: (type: ApiType, work: () => void) => void) {
    this.library = library;
    this.#guard = guard;
  }

  sees(type: ApiType): boolean {
    if (!type.isExported || type.reach === Reach.nobody) return false;
    const { enclosing } = type;
    if (enclosing === undefined) return true;
    return type.reach === Reach.everybody
      ? this.sees(enclosing) || this.#isInherited(enclosing)
      : this.canDerive(enclosing);
  }

  /** Whether a client's class can have it among its supertypes. */
  canDerive(type: ApiType): boolean {
    return cached(this.#derivable, type, () => (isExtendable(type) && this.sees(type)) || this.#isInherited(type));
  }

  /** Whether a client can use `member` on `type`, which is its owner or a subtype. */
  uses(type: ApiType, member: ApiMember): boolean {
    if (member.isSynthetic || member.reach === Reach.nobody) return false;
    if (member.reach === Reach.everybody) return true;
    return member.kind === 'constructor' ? !type.isSealed : this.canDerive(type);
  }

  #isInherited(type: ApiType): boolean {
    if (this.#inherited === undefined) {
      const inherited = new Set<string>();
      this.#inherited = inherited;
      for (const other of this.library.types.values()) {
        if (other.isMissing) continue;
        this.#guard(other, () => {
          if (!this.sees(other) || !isExtendable(other)) return;
          for (const { name } of foundSupertypes(other)) inherited.add(name);
        });
      }
    }
    return this.#inherited.has(type.name);
  }
}

/** A type in one version of its library. */
export interface Version {
  readonly type: ApiType;
  readonly audience: Audience;
}

/** The supertypes that `other` has too, and that have a comparison of their own. */
export function comparedSupertypes({ type, audience }: Version, other: ApiType): ApiType[] {
  return foundSupertypes(type).filter(
    (each) => supertypesOf(other).has(each.key) && audience.library.types.has(each.name) && audience.sees(each),
  );
}

/** The keys of the supertypes that come through a dependency which `other` has too, but did not find. */
export function throughUnseen({ type, audience }: Version, other: ApiType): Set<string> {
  const ways = foundSupertypes(type).filter(
    ({ name, key }) => supertypesOf(other).get(key)?.isMissing && !audience.library.types.has(name),
  );
  return new Set(ways.flatMap((way) => [way.key, ...supertypesOf(way).keys()]));
}
