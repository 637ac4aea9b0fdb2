/** The classes of the inputs and those that they lead to, as one class loader would see them. */
import { cached } from '../../../binary/maps.ts';
import { ClassFile } from '../../../jvm/classfile/class-file.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import type { ModuleDescriptor } from '../../../jvm/classfile/module-descriptor.ts';
import { releaseOf } from '../../../jvm/classfile/version.ts';
import { ClassDefinition, type MemberDefinition } from '../../../jvm/types/class-definition.ts';
import { isArrayName, OBJECT } from '../../../jvm/types/class-names.ts';
import { ClassPath } from '../../../jvm/types/class-path.ts';
import { resolveMember } from '../../../jvm/types/resolution.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { ClassFinder, JDK_PACKAGE } from '../../../workspace/class-finder.ts';
import { ContainerEntry } from '../../../workspace/container.ts';
import type { Entry } from '../../../workspace/host.ts';
import { readAll } from '../../../workspace/host.ts';
import type { JvmModuleView } from '../../../workspace/jvm-view.ts';
import { folderKey, type Places } from '../../../workspace/places.ts';
import { folderOf } from '../../../workspace/slash-path.ts';
import type { Library } from '../results.ts';
import { ClassNames } from './class-names.ts';
import { JvmClass, type JvmMember } from './items.ts';
import { JvmUnit } from './unit.ts';

const NOT_FOUND: Library = { name: null, path: null };
/** JLS 4.3.2, so that a class can be judged with no JDK at hand. */
export const OBJECT_METHOD = /^(clone|equals|finalize|getClass|hashCode|notify|notifyAll|toString|wait)$/;

export class JvmWorld {
  readonly names = new ClassNames((name) => new JvmClass(this, name));
  readonly classPath: ClassPath;
  /** Of a class that is not found, this is all that says whether it is an interface. */
  readonly interfaceNames = new Set<string>();
  /** The last that was given to a scan: see `JvmClass.mark`. */
  lastMark = 0;
  readonly #places: Places;
  readonly #finder: ClassFinder;
  readonly #libraries = new Map<string, Library>();
  /** For each library that is a module of a JDK, a way to its `module-info`. */
  readonly #jdkModules = new Map<Library, () => ModuleDescriptor | undefined>();
  #outside: ClassPath | undefined;
  #release: number | undefined;
  #jdkRelease: number | null | undefined;

  constructor(places: Places) {
    this.#places = places;
    this.#finder = new ClassFinder(places, true);
    this.classPath = new ClassPath({ find: (name) => this.names.named(name).unit ?? this.#finder.find(name) });
  }

  add(module: JvmModuleView): JvmUnit {
    const { name } = module.classFile;
    const unit = new JvmUnit(this, module, name);
    const type = this.names.named(name);
    const rival = type.unit;
    if (rival === undefined || (!this.isVisible(rival) && this.isVisible(unit))) type.unit = unit;
    if (rival !== undefined) {
      type.twins ??= [];
      type.twins.push(type.unit === unit ? rival : unit);
    }
    return unit;
  }

  /** That of the JDK which was found, if one was. */
  get jdkRelease(): number | undefined {
    if (this.#jdkRelease === undefined) {
      const object = this.names.named(OBJECT).unit ?? this.#finder.find(OBJECT);
      this.#jdkRelease = object === undefined ? null : releaseOf(object.classFile.majorVersion);
    }
    return this.#jdkRelease ?? undefined;
  }

  /** Whether the JVM at hand would take this file, of the versions that a multi-release jar has. */
  isVisible({ entry }: JvmUnit): boolean {
    if (!(entry instanceof ContainerEntry)) return !/META-INF[/\\]versions[/\\]/.test(entry.path);
    const { container } = entry;
    if (container.releases.length === 0) return container.isVisibleAt(entry, 0);
    this.#release ??= this.#places.options.release ?? this.jdkRelease ?? Number.POSITIVE_INFINITY;
    return container.isVisibleAt(entry, this.#release);
  }

  memberOf({ owner, member }: MemberDefinition): JvmMember {
    return this.names.named(owner.name).declared(member);
  }

  /** Where a JVM would give up, at a missing class or the wrong kind of one, this still takes what the rest declare. */
  resolve(reference: MemberReference): JvmMember {
    const found = resolveMember(this.classPath, reference);
    if (!(found instanceof Unresolved)) return this.memberOf(found);
    const { kind, name, descriptor } = reference;
    let owner = this.names.named(isArrayName(reference.owner) ? OBJECT : reference.owner);
    if (kind === 'InterfaceMethodref') this.interfaceNames.add(owner.binaryName);
    const ancestry = owner.definition && name !== '<init>' ? this.classPath.ancestry(owner.definition) : [];
    const missing: string[] = [];
    for (const type of ancestry) {
      if (!(type instanceof ClassDefinition)) {
        if (type.missingClass !== OBJECT || OBJECT_METHOD.test(name)) missing.push(type.missingClass as string);
        continue;
      }
      const declared =
        kind === 'Fieldref' ? type.declaredField(name, descriptor) : type.declaredMethod(name, descriptor);
      if (declared !== undefined) return this.memberOf(declared);
    }
    // If the member exists at all, it is that class's.
    if (missing.length === 1) owner = this.names.named(missing[0]);
    return owner.expected(name, descriptor);
  }

  /** A JVM takes the JDK's `org.w3c.dom` before an old copy among the inputs, which may lack the member. */
  isInJdkCopy(reference: MemberReference): boolean {
    const { owner } = reference;
    if (!JDK_PACKAGE.test(owner) || this.names.named(owner).unit === undefined) return false;
    this.#outside ??= new ClassPath(this.#finder);
    return (
      this.jdkModule(this.libraryOutside(owner)) !== undefined &&
      !(resolveMember(this.#outside, reference) instanceof Unresolved)
    );
  }

  /** For a look at what a class outside the inputs needs in its turn. */
  unitOutside({ binaryName }: JvmClass): JvmUnit | undefined {
    const found = this.#finder.find(binaryName);
    return found && new JvmUnit(this, found, binaryName);
  }

  libraryOutside(binaryName: string): Library {
    const entry = this.#finder.locate(binaryName);
    return entry === undefined ? NOT_FOUND : this.libraryOf(entry, binaryName);
  }

  libraryOf(entry: Entry, binaryName: string): Library {
    if (!(entry instanceof ContainerEntry)) {
      const folder = folderKey(entry).replaceAll('\\', '/');
      const packageFolder = folderOf(binaryName);
      const isInTree = `/${folder}`.endsWith(`/${packageFolder}`);
      const root =
        folder.slice(0, folder.length - (isInTree ? packageFolder.length : 0)).replace(/(.)\/$/, '$1') || '.';
      return cached(this.#libraries, root, () => ({ name: root, path: root }));
    }
    const { container, fullName } = entry;
    const { format } = container.archive;
    const module = format === 'jimage' ? fullName.slice(0, fullName.indexOf('/')) : undefined;
    const path = module === undefined ? container.path : `${container.path}!/${module}`;
    return cached(this.#libraries, path, () => {
      const library = { name: module ?? container.entry.name.replace(/\.jmod$/, ''), path };
      if (module !== undefined || (format === 'jmod' && /^(java|jdk)\./.test(library.name))) {
        let descriptor: ModuleDescriptor | undefined;
        this.#jdkModules.set(library, () => {
          const info = descriptor ? undefined : container.find(`${module ?? 'classes'}/module-info.class`);
          descriptor ??= info && this.#places.unlessFaulty(() => new ClassFile(readAll(info)).module, true);
          return descriptor;
        });
      }
      return library;
    });
  }

  /** Undefined unless the library is a module of a JDK. */
  jdkModule(library: Library): ModuleDescriptor | undefined {
    return this.#jdkModules.get(library)?.();
  }

  /** Another module of the same JDK. */
  jdkModuleNamed(name: string): ModuleDescriptor | undefined {
    for (const entry of this.#finder.moduleInfos()) {
      const library = this.libraryOf(entry, 'module-info');
      if (library.name === name) return this.jdkModule(library);
    }
    return undefined;
  }
}
