/** The sites of one unit, kept so that a later lookup costs only what it finds. */
import { cached } from '../../binary/maps.ts';
import type { MemberItem, Site, SiteVisitor, Unit } from './model.ts';
import { Postings } from './postings.ts';
import { USE_KINDS } from './results.ts';

const KIND_NUMBERS = new Map(USE_KINDS.map((kind, number) => [kind, number]));
/** Most sites are calls, and looking their number up would be a good part of a scan. */
const CALL = USE_KINDS.indexOf('call');

class Sites {
  readonly #postings = new Postings();

  readonly add: SiteVisitor = (reference, kind, holder, offset, detail) => {
    if (kind === 'string') return;
    this.#postings.add(reference, kind === 'call' ? CALL : (KIND_NUMBERS.get(kind) as number), holder, offset, detail);
  };

  get(reference: number): Site[] {
    const rows = this.#postings.get(reference);
    return rows.map((row) => ({ reference, kind: USE_KINDS[row[1]], holder: row[2], offset: row[3], detail: row[4] }));
  }
}

export class SiteIndex {
  readonly #unit: Unit;
  readonly #inCode: { field?: Sites; method?: Sites } = {};
  #wasScanned = false;
  #ofTypes: { readonly sites: Sites; readonly references: ReadonlyMap<string, ReadonlySet<number>> } | undefined;

  constructor(unit: Unit) {
    this.#unit = unit;
  }

  /** The instructions that have a reference to a member. A query seldom wants both fields and methods. */
  inCode(reference: number, { kind: memberKind }: MemberItem): Site[] {
    const group = memberKind === 'field' ? 'field' : 'method';
    if (this.#inCode[group] === undefined) {
      const sites = new Sites();
      this.#unit.scanCodeFor(group, sites.add);
      this.#inCode[group] = sites;
    }
    return this.#inCode[group].get(reference);
  }

  /** At least the sites that name a type. The first time it visits all, which costs less than an index would. */
  scanFor(typeName: string, visit: SiteVisitor): void {
    if (!this.#wasScanned) {
      this.#wasScanned = true;
      scanAll(this.#unit, visit, true);
      return;
    }
    this.#ofTypes ??= this.#indexTypes();
    const { sites, references } = this.#ofTypes;
    for (const reference of references.get(typeName) ?? []) {
      for (const { kind, holder, offset, detail } of sites.get(reference))
        visit(reference, kind, holder, offset, detail);
    }
  }

  #indexTypes(): { sites: Sites; references: Map<string, Set<number>> } {
    const unit = this.#unit;
    const sites = new Sites();
    const references = new Map<string, Set<number>>();
    const seen = new Set<number>();
    const visit: SiteVisitor = (reference, kind, holder, offset, detail) => {
      sites.add(reference, kind, holder, offset, detail);
      if (kind === 'string' || seen.has(reference)) return;
      seen.add(reference);
      unit.eachTypeAt(reference, ({ name }) => cached(references, name, () => new Set<number>()).add(reference), false);
    };
    scanAll(unit, visit, true);
    return { sites, references };
  }
}

export function scanAll(unit: Unit, visit: SiteVisitor, withHints: boolean): void {
  unit.scanDeclarations(visit, withHints);
  unit.scanCode(visit);
}
