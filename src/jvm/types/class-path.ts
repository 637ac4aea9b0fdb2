import { FormatError } from '../../binary/errors.ts';
import { cached } from '../../binary/maps.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import { javaName } from '../classfile/java-text.ts';
import { ClassDefinition } from './class-definition.ts';
import { componentName, dimensionsOf, isArrayName } from './class-names.ts';
import type { ClassSearch } from './search.ts';
import { missingClass, Unresolved } from './unresolved.ts';

interface ResolvedClass {
  /** Zero unless it is an array type. */
  readonly dimensions: number;
  /** The class, or the innermost element of the array; undefined for an array of a primitive type. */
  readonly element: ClassDefinition | undefined;
}

/** A walk up the hierarchy: the classes that were found, in order, and those that were not. */
interface Supertypes {
  readonly found: readonly ClassDefinition[];
  readonly missing: readonly Unresolved[];
}

/** A class, or a name that the search does not know. */
export type Supertype = ClassDefinition | Unresolved;

type ClassTest = (type: ClassDefinition) => boolean;

/**
 * The classes that a search can find, each opened once, as one class loader would see them: a run-time package is a
 * package name. A hierarchy with a cycle is a `FormatError` in the file that closes the cycle.
 */
export class ClassPath {
  readonly #search: ClassSearch | undefined;
  /** Shared with each view that `including` makes. Null for a name that was not found. */
  #known = new Map<string, ClassDefinition | null>();
  /** Shared too: for each test of `supertypesWhere`, what a superclass hands down. */
  #handedDown = new Map<ClassTest, Map<ClassDefinition, readonly Supertype[]>>();
  #included: readonly ClassDefinition[] = [];

  /** With no search, only what `including` adds is known. */
  constructor(search?: ClassSearch) {
    this.#search = search;
  }

  /** A cheap view in which the name of `classFile` means that very file, whatever the search would find. */
  including(classFile: ClassFile, path?: string): ClassPath {
    const view = new ClassPath(this.#search);
    view.#known = this.#known;
    view.#handedDown = this.#handedDown;
    view.#included = [new ClassDefinition(classFile, path), ...this.#included];
    return view;
  }

  /** A file that holds a class of another name is not that class (JVMS 5.3.5). */
  find(name: string): ClassDefinition | undefined {
    for (const included of this.#included) if (included.name === name) return included;
    let known = this.#known.get(name);
    if (known === undefined) {
      const found = isArrayName(name) ? undefined : this.#search?.find(name);
      const definition = found && new ClassDefinition(found.classFile, found.path);
      known = definition?.name === name ? definition : null;
      this.#known.set(name, known);
    }
    return known ?? undefined;
  }

  /** As `find`, with the reason when there is no such class. */
  load(name: string, subtype?: ClassDefinition): ClassDefinition | Unresolved {
    return this.find(name) ?? missingClass(name, subtype?.name);
  }

  /** JVMS 5.4.3.1 */
  resolveClass(name: string): ResolvedClass | Unresolved {
    const dimensions = dimensionsOf(name);
    const elementName = dimensions === 0 ? name : componentName(name, dimensions);
    const element = elementName === undefined ? undefined : this.load(elementName);
    return element instanceof Unresolved ? element : { dimensions, element };
  }

  /** The class and then its superclasses, nearest first. If one is missing, it is the last. */
  lineage(start: ClassDefinition): Supertype[] {
    const lineage: Supertype[] = [start];
    for (let current: Supertype = start; current instanceof ClassDefinition && current.superName !== undefined; ) {
      const next: Supertype = this.load(current.superName, current);
      // Floyd's test: in a cycle, the walk meets the class that it passed halfway.
      if (next === lineage[lineage.length >> 1]) throw cycle(current, -1);
      lineage.push(next);
      current = next;
    }
    return lineage;
  }

  /**
   * The class and each of its supertypes once, in the order of field lookup (JVMS 5.4.3.2): a class, its interfaces
   * depth first, then its superclass.
   */
  ancestry(start: ClassDefinition): Supertype[] {
    const ancestry: Supertype[] = [start];
    const isOpen = new Map([[start.name, true]]);
    const open = [{ type: start, next: 0 }];
    while (open.length > 0) {
      const step = open[open.length - 1];
      const { interfaceNames, superName } = step.type;
      const position = step.next++;
      const name = position === interfaceNames.length ? superName : interfaceNames[position];
      if (name === undefined) {
        isOpen.set(step.type.name, false);
        open.pop();
      } else if (isOpen.get(name)) {
        throw cycle(step.type, position < interfaceNames.length ? position : -1);
      } else if (!isOpen.has(name)) {
        const type = this.load(name, step.type);
        ancestry.push(type);
        isOpen.set(name, type instanceof ClassDefinition);
        if (type instanceof ClassDefinition) open.push({ type, next: 0 });
      }
    }
    return ancestry;
  }

  /**
   * The supertypes that pass a test or are missing, in the order of `ancestry`. A superclass's share is kept under the test,
   * which must be a constant, so asking for each class of a long chain climbs it once.
   */
  supertypesWhere(start: ClassDefinition, test: ClassTest): readonly Supertype[] {
    const known = cached(this.#handedDown, test, () => new Map<ClassDefinition, readonly Supertype[]>());
    const chain = new Set<ClassDefinition>();
    let above: readonly Supertype[] | undefined;
    for (let type = start; above === undefined; ) {
      // The full walk says where a cycle closes.
      if (chain.has(type)) return this.ancestry(start);
      chain.add(type);
      const next = type.superName === undefined ? undefined : this.load(type.superName, type);
      if (next instanceof ClassDefinition) [type, above] = [next, known.get(next)];
      else above = next === undefined ? [] : [next];
    }
    for (const type of [...chain].reverse()) {
      const own: Supertype[] = type !== start && test(type) ? [type] : [];
      for (const name of type.interfaceNames) {
        const direct = this.load(name, type);
        for (const each of direct instanceof ClassDefinition ? this.ancestry(direct) : [direct])
          if (each instanceof Unresolved || test(each)) own.push(each);
      }
      if (own.length > 0) above = [...new Set([...own, ...above])];
      if (type !== start) known.set(type, above);
    }
    return above;
  }

  /** Nearest first. In a class file, the superclass of an interface is `java.lang.Object`. */
  superclasses(type: ClassDefinition): Supertypes {
    return partition(this.lineage(type).slice(1));
  }

  /** Every interface that the type implements or extends, directly or not. */
  interfaces(type: ClassDefinition): Supertypes {
    const { found, missing } = partition(this.ancestry(type).slice(1));
    return { found: found.filter((supertype) => supertype.isInterface), missing };
  }
}

export function partition(types: readonly Supertype[]): Supertypes {
  return {
    found: types.filter((type) => type instanceof ClassDefinition),
    missing: types.filter((type) => type instanceof Unresolved),
  };
}

/** `position` is that of an interface, or -1 for the superclass. */
function cycle(type: ClassDefinition, position: number): unknown {
  const isSuperclass = position < 0;
  const name = isSuperclass ? `${type.superName}` : type.interfaceNames[position];
  return type.located(
    new FormatError({
      offset: type.classFile.pool.end + (isSuperclass ? 4 : 8 + 2 * position),
      structure: isSuperclass ? 'super_class' : `interfaces[${position}]`,
      expected: 'a class hierarchy without a cycle',
      found: `${javaName(name)}, which leads back to ${javaName(type.name)}`,
    }),
  );
}
