/** Who needs whom, by library, by package or by type. */
import { addTo, cached } from '../../binary/maps.ts';
import { compareText, fileNameOf } from '../../binary/text.ts';
import { InputError } from '../../workspace/input-error.ts';
import { globSource, TypeSelector } from '../../workspace/selector.ts';
import { withDots } from '../../workspace/type-spelling.ts';
import { type Link, typeOf, useOf } from './links.ts';
import { typeLinksIn } from './links-to.ts';
import { type Item, type NamedType, NO_OFFSET, type Unit } from './model.ts';
import type { Program } from './program.ts';
import type { Dependency, Grain, Library, Use } from './results.ts';
import { scanAll } from './site-index.ts';
import { withoutRepeats } from './tree.ts';

/** As `jdeps` has it. */
export const UNNAMED_PACKAGE = '<unnamed>';
const NOT_FOUND = 'not found';

interface Node {
  readonly name: string;
  readonly library: Library;
  readonly edges: Map<Node, Use[]>;
}

/** An absent name comes last. */
function compareNames(a: string | null, b: string | null): number {
  return compareText(a ?? '\uffff', b ?? '\uffff');
}

function compareNodes(a: Node, b: Node): number {
  return (
    compareNames(a.name, b.name) ||
    compareNames(a.library.name, b.library.name) ||
    compareNames(a.library.path, b.library.path)
  );
}

/** Whether a type is what `--why` names, or lies in it: a library, a package and those under it, or a type. */
function whyTest(text: string): (type: NamedType) => boolean {
  const selector = new TypeSelector(text);
  const inPackage = new RegExp(`^${globSource(withDots(text))}(\\.|$)`, 's');
  const isLibrary = new RegExp(`^${globSource(text)}(\\.(jar|dll|exe))?$`, 's');
  const verdicts = new Map<NamedType, boolean>();
  return (type) =>
    cached(verdicts, type, () => {
      const { name, library } = type;
      const names = [library.name ?? NOT_FOUND, fileNameOf(library.path ?? '')];
      return (
        inPackage.test(withDots(name)) ||
        selector.matches({ name, typeParameters: ['T'] }) ||
        names.some((one) => isLibrary.test(one))
      );
    });
}

export class DependencyGraph {
  readonly #grain: Grain;
  readonly #nodes = new Map<Library, Map<string, Node>>();
  readonly #ofTypes = new Map<NamedType, Node>();
  #hasUses = false;

  constructor(grain: Grain) {
    this.#grain = grain;
  }

  /** All that a unit needs, or with `isSelected` what some of its types do. */
  add(unit: Unit, isSelected?: (holder: Item) => boolean): void {
    if (this.#grain === 'library' && isSelected === undefined) {
      const from = this.#node(unit.library);
      for (const library of unit.libraries()) this.#edge(from, this.#node(library));
      return;
    }
    unit.eachDependency((from, to) => {
      if (isSelected?.(from.item) ?? true) this.#edge(this.#nodeOf(from), this.#nodeOf(to));
    });
  }

  /** Only the edges that lead to what `why` names, each with the references behind it. */
  explain(program: Program, why: string, isSelected: (holder: Item) => boolean): void {
    const isWanted = whyTest(why);
    if (!this.#explainWhere(program, program.units, (_, to) => isWanted(to), isSelected))
      throw new InputError(`--why ${why} matches no library, package or type that the inputs need.`);
  }

  /** Only one edge, by its exact names, with the references behind it. */
  explainEdge(program: Program, { from, fromLibrary, to, toLibrary }: Dependency): void {
    const isNode = (type: NamedType, name: string, library: Library): boolean =>
      type.library.path === library.path && type.library.name === library.name && this.#nodeOf(type).name === name;
    this.#explainWhere(
      program,
      program.units.filter(({ library }) => library.path === fromLibrary.path),
      (needer, needed) => isNode(needer, from, fromLibrary) && isNode(needed, to, toLibrary),
      () => true,
    );
  }

  get dependencies(): Dependency[] {
    const nodes = [...this.#nodes.values()]
      .flatMap((byName) => [...byName.values()])
      .filter(({ edges }) => edges.size > 0);
    nodes.sort((a, b) => compareNames(a.library.path, b.library.path) || compareNodes(a, b));
    return nodes.flatMap((from) =>
      [...from.edges.keys()].sort(compareNodes).map((to) => {
        const edge = { from: from.name, fromLibrary: from.library, to: to.name, toLibrary: to.library };
        return this.#hasUses ? { ...edge, uses: from.edges.get(to) } : edge;
      }),
    );
  }

  /** Tells whether any need was wanted. */
  #explainWhere(
    program: Program,
    units: readonly Unit[],
    isWanted: (from: NamedType, to: NamedType) => boolean,
    isSelected: (holder: Item) => boolean,
  ): boolean {
    let isNeeded = false;
    this.#hasUses = true;
    for (const unit of units) {
      program.within(unit, () => {
        const unexplained = new Map<Item, { readonly from: NamedType; readonly needs: Set<NamedType> }>();
        unit.eachDependency((from, to) => {
          if (!isWanted(from, to)) return;
          isNeeded = true;
          if (this.#nodeOf(from) !== this.#nodeOf(to))
            cached(unexplained, from.item, () => ({ from, needs: new Set<NamedType>() })).needs.add(to);
        });
        if (unexplained.size > 0) this.#explainIn(unit, unexplained, isSelected);
      });
    }
    return isNeeded;
  }

  #explainIn(
    unit: Unit,
    needers: ReadonlyMap<Item, { readonly from: NamedType; readonly needs: Set<NamedType> }>,
    isSelected: (holder: Item) => boolean,
  ): void {
    // A class that another of its name hides is needed as itself, and named as that other.
    const needed = new Map(
      [...needers.values()].flatMap(({ needs }) => Array.from(needs, (type) => [type.name, type])),
    );
    const explained = new Map<Item, Set<NamedType>>();
    const links = new Map<Use[], Link[]>();
    const note = (from: NamedType, to: NamedType, link: Link): void => {
      const uses = isSelected(link.holder) ? this.#edge(this.#nodeOf(from), this.#nodeOf(to)) : undefined;
      if (uses !== undefined) addTo(links, uses, link);
    };
    for (const link of typeLinksIn(
      unit,
      (visit) => scanAll(unit, visit, false),
      ({ name }) => needed.has(name),
      true,
    )) {
      const owner = typeOf(link.holder) ?? unit.types[0];
      const type = needers.has(owner) ? owner : owner.writer;
      const needer = needers.get(type);
      const to = needer?.needs.has(link.type) ? link.type : (needed.get(link.type.name) as NamedType);
      if (!needer?.needs.has(to)) continue;
      cached(explained, type, () => new Set<NamedType>()).add(to);
      note(needer.from, to, link);
    }
    // A class file also lists the classes of its nest, of its stack maps, and of the constants that were copied into it.
    for (const [holder, { from, needs }] of needers) {
      for (const to of needs)
        if (!explained.get(holder)?.has(to))
          note(from, to, { kind: 'mention', holder, offset: NO_OFFSET, to: to.item });
    }
    for (const [uses, found] of links) for (const link of withoutRepeats(found)) uses.push(useOf(link));
  }

  #edge(from: Node, to: Node): Use[] | undefined {
    // A class that a package lacks does not make the package need itself.
    if (from === to || (from.name === to.name && to.library.name === null)) return undefined;
    let uses = from.edges.get(to);
    if (uses === undefined) {
      uses = [];
      from.edges.set(to, uses);
    }
    return uses;
  }

  #nodeOf(type: NamedType): Node {
    let node = this.#ofTypes.get(type);
    if (node === undefined) {
      const grain = this.#grain;
      node = this.#node(
        type.library,
        grain === 'type' ? type.name : grain === 'package' ? type.packageName || UNNAMED_PACKAGE : undefined,
      );
      this.#ofTypes.set(type, node);
    }
    return node;
  }

  #node(library: Library, name = library.name ?? NOT_FOUND): Node {
    const byName = cached(this.#nodes, library, () => new Map<string, Node>());
    return cached(byName, name, () => ({ name, library, edges: new Map() }));
  }
}
