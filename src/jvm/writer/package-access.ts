/* What a renaming does to access within a package, when it parts classes that shared one or joins classes that did not. */
import { WriteError } from '../../binary/write-error.ts';
import { Access, NOT_VIRTUAL } from '../classfile/access-flags.ts';
import { hasTag, type PoolIndex, Refers, Tag } from '../classfile/pool-tags.ts';
import { ClassDefinition } from '../types/class-definition.ts';
import { isArrayName, packageOf } from '../types/class-names.ts';
import type { ClassPath } from '../types/class-path.ts';
import { referenceText, resolveMember } from '../types/resolution.ts';
import { canOverride } from '../types/selection.ts';
import { Unresolved } from '../types/unresolved.ts';
import { CLASS_IN_DESCRIPTOR, type Renaming } from './renaming.ts';

const NOT_PACKAGE_VIRTUAL = Access.public | Access.protected | Access.private | Access.static;

function countDistinct(texts: readonly string[]): number {
  return new Set(texts).size;
}

class PackageAccess {
  readonly needed = new Set<string>();
  readonly #classPath: ClassPath;
  /** For each class that is renamed with the others. */
  readonly #newPackages: ReadonlyMap<string, string>;

  constructor(classPath: ClassPath, newPackages: ReadonlyMap<string, string>) {
    this.#classPath = classPath;
    this.#newPackages = newPackages;
  }

  examine(type: ClassDefinition): void {
    const { pool } = type.classFile;
    for (const index of pool.indexes()) {
      for (const name of this.#classesResolvedBy(type, index)) {
        const flags = this.#isParted(type, name) ? this.#classPath.find(name)?.classFile.accessFlags : undefined;
        if (flags !== undefined && !(flags & Access.public)) this.needed.add(name);
      }
      if (!hasTag(Refers.member, pool.tag(index)) || !this.#newPackages.has(pool.member(index).owner)) continue;
      const found = resolveMember(this.#classPath, pool.member(index));
      if (found instanceof Unresolved || found.member.accessFlags & Access.public) continue;
      const { owner, member } = found;
      const isFromNest = member.accessFlags & Access.private && owner.name !== type.name;
      if (this.#isParted(type, owner.name) || (isFromNest && this.#leavesNest(type)))
        this.needed.add(referenceText(owner.name, member));
    }
    for (const above of this.#classPath.lineage(type)) {
      if (above instanceof ClassDefinition && this.#newPackages.has(above.name)) this.#examineOverrides(type, above);
    }
  }

  /** Resolving a method type checks the access to each class in it (JVMS 5.4.3.5). */
  #classesResolvedBy({ classFile: { pool } }: ClassDefinition, index: PoolIndex): string[] {
    const tag = pool.tag(index);
    let descriptor = '';
    if (tag === Tag.Class && !isArrayName(pool.className(index))) return [pool.className(index)];
    if (tag === Tag.Class || tag === Tag.MethodType) descriptor = pool.string(index);
    else if (tag === Tag.MethodHandle) descriptor = pool.methodHandle(index).member.descriptor;
    else if (hasTag(Refers.dynamic, tag)) descriptor = pool.dynamic(index).descriptor;
    return Array.from(descriptor.matchAll(CLASS_IN_DESCRIPTOR), ([, name]) => name);
  }

  #examineOverrides(type: ClassDefinition, above: ClassDefinition): void {
    const wereTogether = type.packageName === above.packageName;
    if (wereTogether === (this.#newPackages.get(type.name) === this.#newPackages.get(above.name))) return;
    for (const member of type.classFile.methods) {
      const inherited = above.declaredMethod(member.name, member.descriptor);
      if (inherited === undefined || inherited.member.accessFlags & NOT_PACKAGE_VIRTUAL) continue;
      if (member.accessFlags & NOT_VIRTUAL || member.name[0] === '<') continue;
      const text = referenceText(above.name, member);
      if (wereTogether) this.needed.add(text);
      else if (canOverride(this.#classPath, { owner: type, member }, inherited) !== true) {
        throw new WriteError(`in one package, ${referenceText(type.name, member)} would start to override ${text}`);
      }
    }
  }

  /** A class whose host is in another package is alone in its nest (JVMS 5.4.4), even among those that moved with it. */
  #leavesNest(type: ClassDefinition): boolean {
    const host = type.classFile.attribute('NestHost')?.host_class_index;
    return host !== undefined && this.#isParted(type, type.classFile.pool.className(host));
  }

  #isParted(user: ClassDefinition, name: string): boolean {
    const destination = this.#newPackages.get(name);
    return (
      destination !== undefined &&
      packageOf(name) === user.packageName &&
      destination !== this.#newPackages.get(user.name)
    );
  }
}

/**
 * The classes, by name, and the members, as `referenceText` spells them, that must become public for `classes` to work
 * as before. It is a `WriteError` if a method would start to override another.
 */
export function accessNeeded(
  classes: readonly ClassDefinition[],
  classPath: ClassPath,
  renaming: Renaming,
): Set<string> {
  const newPackages = new Map(classes.map(({ name }) => [name, packageOf(renaming.className(name))]));
  const moves = countDistinct([...newPackages].map(([name, destination]) => `${packageOf(name)}.${destination}`));
  const isOneToOne =
    moves === countDistinct([...newPackages.values()]) &&
    moves === countDistinct([...newPackages.keys()].map(packageOf));
  const access = new PackageAccess(classPath, newPackages);
  if (!isOneToOne) for (const type of classes) type.read(() => access.examine(type));
  return access.needed;
}
