import { ClassFile, type InnerClass } from '../../../jvm/classfile/class-file.ts';
import type { ModuleDescriptor } from '../../../jvm/classfile/module-descriptor.ts';
import { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { type Entry, readAll } from '../../../workspace/host.ts';

/**
 * The little of a class file that decides whether it can be API. Most classes are not, and an open one takes
 * more room than its bytes, so it is opened again only when more is asked of it.
 */
export class ClosedClass {
  readonly path: string;
  readonly name: string;
  readonly majorVersion: number;
  readonly accessFlags: number;
  readonly isSynthetic: boolean;
  /** Its own row of InnerClasses. */
  readonly nesting: InnerClass | undefined;
  /** Of a `module-info`. */
  readonly module: ModuleDescriptor | undefined;
  #source: Uint8Array | Entry | ClassDefinition;

  /** `source` is what to open it from again, or its definition if it is open for good anyway. */
  constructor(classFile: ClassFile, path: string, source: Uint8Array | Entry | ClassDefinition) {
    const { name } = classFile;
    this.path = path;
    this.name = name;
    this.majorVersion = classFile.majorVersion;
    this.accessFlags = classFile.accessFlags;
    this.isSynthetic = classFile.isSynthetic;
    this.nesting = classFile.innerClasses.find((inner) => inner.name === name);
    this.module = classFile.module;
    this.#source = source;
  }

  get definition(): ClassDefinition {
    if (!(this.#source instanceof ClassDefinition)) this.#source = new ClassDefinition(this.glance(), this.path);
    return this.#source;
  }

  /** The class file, for a look that does not keep it open. */
  glance(): ClassFile {
    const source = this.#source;
    if (source instanceof ClassDefinition) return source.classFile;
    return new ClassFile('open' in source ? readAll(source) : source);
  }
}
