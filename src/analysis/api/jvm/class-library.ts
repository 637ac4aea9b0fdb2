/** The classes of one version, as a JVM of one release loads them. */
import { javaName } from '../../../jvm/classfile/java-text.ts';
import type { ModuleDescriptor } from '../../../jvm/classfile/module-descriptor.ts';
import { type PoolIndex, Tag } from '../../../jvm/classfile/pool-tags.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { attempt, type Watcher } from '../../../workspace/watcher.ts';
import { supertypesOf } from '../hierarchy.ts';
import type { ApiMember, ApiType, Library, Supertype } from '../surface.ts';
import { ApiClass, type ClassScope } from './classes.ts';

export interface InputClass {
  readonly definition: ClassDefinition;
  /** Of the jar or the tree that it lies in. */
  readonly module: ModuleDescriptor | undefined;
}

const EXPORTS = new WeakMap<ModuleDescriptor, ReadonlySet<string>>();

/** The packages that any module may use. */
function exportsOf(module: ModuleDescriptor): ReadonlySet<string> {
  const known =
    EXPORTS.get(module) ?? new Set(module.exports.filter(({ to }) => to.length === 0).map((each) => each.package));
  EXPORTS.set(module, known);
  return known;
}

interface ClassLibraryOptions {
  readonly path: string;
  /** For what the inputs refer to. */
  readonly classPath: ClassPath;
  readonly withInternals: boolean;
  readonly watcher: Watcher;
}

export class ClassLibrary implements Library, ClassScope {
  readonly platform = 'jvm';
  readonly path: string;
  readonly withInternals: boolean;
  readonly types = new Map<string, ApiClass>();
  readonly #inputs: ReadonlyMap<string, InputClass>;
  readonly #options: ClassLibraryOptions;
  readonly #others = new Map<string, ApiClass>();
  /** By a method's key, the classes that the library's code names when it calls it. */
  #calls: Map<string, Set<string>> | undefined;

  constructor(inputs: ReadonlyMap<string, InputClass>, options: ClassLibraryOptions) {
    this.path = options.path;
    this.withInternals = options.withInternals;
    this.#inputs = inputs;
    this.#options = options;
    for (const [name, { definition }] of inputs)
      attempt(options.watcher, definition.path ?? name, () => this.types.set(name, new ApiClass(definition, this)));
  }

  resolve(name: string, isInterface = false): Supertype {
    const known = this.types.get(name) ?? this.#others.get(name);
    if (known !== undefined) return known;
    const definition = this.#options.classPath.find(name);
    if (definition === undefined) return { isMissing: true, name, key: name, subject: javaName(name), isInterface };
    const type = new ApiClass(definition, this);
    this.#others.set(name, type);
    return type;
  }

  isExported({ name, packageName }: ClassDefinition): boolean {
    const module = this.#inputs.get(name)?.module;
    return module === undefined || exportsOf(module).has(packageName);
  }

  forwardOf(): undefined {
    return undefined;
  }

  /** A call may reach a client's class if it names the type, a supertype, or a subtype that a client can extend. */
  needs(type: ApiType, member: ApiMember): boolean {
    this.#calls ??= this.#findCalls();
    return [...(this.#calls.get(member.key) ?? [])].some((name) => {
      if (name === type.name || supertypesOf(type).has(name)) return true;
      const receiver = this.types.get(name);
      return (
        receiver?.isAbstract &&
        !receiver.isSealed &&
        supertypesOf(receiver).has(type.name) &&
        !receiver.members.has(member.key)
      );
    });
  }

  #findCalls(): Map<string, Set<string>> {
    const calls = new Map<string, Set<string>>();
    for (const type of this.types.values()) {
      attempt(this.#options.watcher, type.path, () => {
        const { pool } = type.definition.classFile;
        for (let index = 1; index < pool.count; index++) {
          if (pool.tag(index) !== Tag.Methodref && pool.tag(index) !== Tag.InterfaceMethodref) continue;
          const { owner, name, descriptor } = pool.member(index as PoolIndex);
          calls.set(name + descriptor, (calls.get(name + descriptor) ?? new Set()).add(owner));
        }
      });
    }
    return calls;
  }
}
