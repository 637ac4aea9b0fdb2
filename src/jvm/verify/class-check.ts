import { FormatError, joinPath } from '../../binary/errors.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { ConstantPool } from '../classfile/constant-pool.ts';
import type { ClassContext } from '../flow/class-context.ts';
import { Names } from './names.ts';

/** What every check of one class needs. A check throws a `FormatError` at the first rule that is broken. */
export class ClassCheck {
  readonly context: ClassContext;
  readonly classFile: ClassFile;
  readonly pool: ConstantPool;
  readonly major: number;
  readonly names: Names;
  readonly readsReflection: boolean;
  #bootstrapMethodCount: number | undefined;

  constructor(context: ClassContext, readsReflection: boolean) {
    this.readsReflection = readsReflection;
    this.context = context;
    this.classFile = context.classFile;
    this.pool = context.classFile.pool;
    this.major = context.classFile.majorVersion;
    this.names = new Names(context);
  }

  get bootstrapMethodCount(): number {
    this.#bootstrapMethodCount ??= this.classFile.attribute('BootstrapMethods')?.bootstrap_methods.length ?? 0;
    return this.#bootstrapMethodCount;
  }
}

/** A member, an attribute or another structure with a place in the file. */
export interface Located {
  readonly offset: number;
  readonly path: string;
}

/** The fault of the `field` that lies `distance` bytes into a structure. */
export function faultIn(place: Located, distance: number, field: string, expected: string, found: string): FormatError {
  return new FormatError({ offset: place.offset + distance, structure: joinPath(place.path, field), expected, found });
}

export function fault(place: Located, expected: string, found: string): FormatError {
  return faultIn(place, 0, '', expected, found);
}

/** The fields of the class itself are counted from `access_flags`. */
export function classHeader({ pool }: ClassFile): Located {
  return { offset: pool.end, path: '' };
}
