/** The classes of one version, as a JVM of one release loads them. */
import { cached, oncePer } from '../../../binary/maps.ts';
import { javaName } from '../../../jvm/classfile/java-text.ts';
import type { ModuleDescriptor } from '../../../jvm/classfile/module-descriptor.ts';
import { type PoolIndex, Refers, Tag } from '../../../jvm/classfile/pool-tags.ts';
import { packageOf } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { attempt, type Watcher } from '../../../workspace/watcher.ts';
import { keyOfUtf8 } from '../../references/jvm/class-names.ts';
import { keyOfText, Postings } from '../../references/postings.ts';
import { supertypesOf } from '../hierarchy.ts';
import type { ApiMember, ApiType, Library, Supertype } from '../surface.ts';
import { ApiClass, type ClassScope } from './classes.ts';
import { ClosedClass } from './closed-class.ts';

interface InputClass {
  readonly file: ClosedClass;
  /** The jar or the tree that it lies in. */
  readonly root: string;
}

/** The packages that any module may use. */
export const exportsOf = oncePer(
  ({ exports }: ModuleDescriptor): ReadonlySet<string> =>
    new Set(exports.filter(({ to }) => to.length === 0).map((each) => each.package)),
);

interface ClassLibraryOptions {
  readonly path: string;
  /** For what the inputs refer to. */
  readonly classPath: ClassPath;
  /** By root. */
  readonly modules: ReadonlyMap<string, ModuleDescriptor>;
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
  /** By the hash of a method's name and descriptor: the position of a class, and the index of a reference in it. */
  #calls: { readonly postings: Postings; readonly callers: readonly ApiClass[] } | undefined;
  readonly #receivers = new Map<string, readonly string[]>();

  constructor(inputs: ReadonlyMap<string, InputClass>, options: ClassLibraryOptions) {
    this.path = options.path;
    this.withInternals = options.withInternals;
    this.#inputs = inputs;
    this.#options = options;
    for (const [name, { file }] of inputs) this.types.set(name, new ApiClass(file, this));
  }

  resolve(name: string, isInterface = false): Supertype {
    const known = this.types.get(name) ?? this.#others.get(name);
    if (known !== undefined) return known;
    const definition = this.#options.classPath.find(name);
    if (definition === undefined) return { isMissing: true, name, key: name, subject: javaName(name), isInterface };
    const type = new ApiClass(
      definition.read((classFile) => new ClosedClass(classFile, definition.path ?? name, definition)),
      this,
    );
    this.#others.set(name, type);
    return type;
  }

  isExported(name: string): boolean {
    const input = this.#inputs.get(name);
    const module = input && this.#options.modules.get(input.root);
    return module === undefined || exportsOf(module).has(packageOf(name));
  }

  forwardOf(): undefined {
    return undefined;
  }

  /** A call may reach a client's class if it names the type, a supertype, or a subtype that a client can extend. */
  needs(type: ApiType, member: ApiMember): boolean {
    return cached(this.#receivers, member.key, () => this.#receiversOf(member.key)).some((name) => {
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

  /** The classes that the library's code names when it calls a method. */
  #receiversOf(key: string): string[] {
    this.#calls ??= this.#indexCalls();
    const { postings, callers } = this.#calls;
    const calls = postings.get(keyOfText(key)).flatMap((row) => {
      const caller = callers[row[1]];
      return (
        attempt(this.#options.watcher, caller.path, () =>
          caller.read(({ pool }) => pool.member(row[2] as PoolIndex)),
        ) ?? []
      );
    });
    return [...new Set(calls.filter(({ name, descriptor }) => name + descriptor === key).map(({ owner }) => owner))];
  }

  #indexCalls(): { postings: Postings; callers: ApiClass[] } {
    const postings = new Postings();
    const callers = [...this.types.values()];
    for (const [position, type] of callers.entries()) {
      attempt(this.#options.watcher, type.path, () => {
        const { pool } = type.file.glance();
        for (let index = 1 as PoolIndex; index < pool.count; index++) {
          if (pool.tag(index) !== Tag.Methodref && pool.tag(index) !== Tag.InterfaceMethodref) continue;
          const nameAndType = pool.offset(pool.follow(pool.offset(index), 3, Refers.NameAndType));
          const name = keyOfUtf8(pool, pool.follow(nameAndType, 1, Refers.Utf8));
          postings.add(keyOfUtf8(pool, pool.follow(nameAndType, 3, Refers.Utf8), name), position, index);
        }
      });
    }
    return { postings, callers };
  }
}
