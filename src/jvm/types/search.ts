import type { ClassFile } from '../classfile/class-file.ts';

export interface FoundClass {
  /** How errors name the file: `app.jar!/com/acme/Cart.class`. */
  readonly path: string | undefined;
  readonly classFile: ClassFile;
}

/** Where classes come from. A `ClassPath` asks for each name at most once. */
export interface ClassSearch {
  /** `binaryName` has slashes and is never an array: `java/util/Map$Entry`. It is text from a file, not a safe path. */
  find(binaryName: string): FoundClass | undefined;
}
