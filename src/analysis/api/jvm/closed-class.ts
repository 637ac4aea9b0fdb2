import { ClassFile, type InnerClass } from '../../../jvm/classfile/class-file.ts';
import type { ModuleDescriptor } from '../../../jvm/classfile/module-descriptor.ts';
import { ClassDefinition } from '../../../jvm/types/class-definition.ts';

/**
 * A class file's bytes, and the little that decides whether it can be API. Most classes are not, and an open one takes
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
  readonly #bytes: Uint8Array;
  #definition: ClassDefinition | undefined;

  /** `definition` is for a class that is open for good anyway. */
  constructor(classFile: ClassFile, path: string, definition?: ClassDefinition) {
    const { name } = classFile;
    this.path = path;
    this.name = name;
    this.majorVersion = classFile.majorVersion;
    this.accessFlags = classFile.accessFlags;
    this.isSynthetic = classFile.isSynthetic;
    this.nesting = classFile.innerClasses.find((inner) => inner.name === name);
    this.module = classFile.module;
    this.#bytes = classFile.bytes;
    this.#definition = definition;
  }

  get definition(): ClassDefinition {
    this.#definition ??= new ClassDefinition(this.glance(), this.path);
    return this.#definition;
  }

  /** The class file, for a look that does not keep it open. */
  glance(): ClassFile {
    return this.#definition?.classFile ?? new ClassFile(this.#bytes);
  }
}
