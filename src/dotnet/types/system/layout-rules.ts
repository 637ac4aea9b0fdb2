/** What the runtimes' ways of laying out fields share. */

import { alignUp } from '../../../binary/alignment.ts';
import type { Field } from './members.ts';
import type { ArrayType, DefinedType } from './types.ts';

export const POINTER_SIZE = 8;

export interface Storage {
  readonly size: number;
  readonly alignment: number;
  /** Object references, at any depth. A `ref` field is not one. */
  readonly holdsReferences: boolean;
}

/** A class's `size` takes in its base classes' fields, and may end short of the object, whose size is rounded up. */
export interface Layout extends Storage {
  /** The way that the runtime took, which is not always the one asked for. */
  readonly kind: 'auto' | 'sequential' | 'explicit';
  /** Of the type's own instance fields. */
  readonly offsets: ReadonlyMap<Field, number>;
}

export interface FieldStorage extends Storage {
  readonly field: Field;
  /** A value type other than a primitive or an enum. */
  readonly isStruct: boolean;
}

export interface LayoutRequest {
  readonly type: DefinedType;
  readonly kind: Layout['kind'];
  /** In the order of their declarations. */
  readonly fields: readonly FieldStorage[];
  /** `undefined` for a struct, and for a class that derives from `object`. */
  readonly base: Layout | undefined;
  /** `StructLayout`'s Pack and Size; 0 when not given. */
  readonly pack: number;
  readonly declaredSize: number;
  /** An inline array's length; otherwise 1. */
  readonly repeat: number;
}

export interface LayoutRules {
  readonly smallestObject: number;
  /** The bytes of an array besides its elements. */
  arrayOverhead(type: ArrayType): number;
  /** `undefined` when it depends on the processor. */
  arrange(request: LayoutRequest): Layout | undefined;
}

export function holdsReferences({ fields, base }: LayoutRequest): boolean {
  return base?.holdsReferences === true || fields.some((field) => field.holdsReferences);
}

/** Fields being placed one by one. */
export class FieldPlacer {
  readonly offsets = new Map<Field, number>();
  /** Where the last byte so far ends. */
  end: number;
  /** The largest that a field was placed with. */
  alignment = 1;

  constructor(start: number) {
    this.end = start;
  }

  append(field: FieldStorage, alignment: number): void {
    this.put(field, alignUp(this.end, alignment), alignment);
  }

  put({ field, size }: FieldStorage, offset: number, alignment: number): void {
    this.offsets.set(field, offset);
    this.end = Math.max(this.end, offset + size);
    this.alignment = Math.max(this.alignment, alignment);
  }
}

export function explicitOffset({ field }: FieldStorage): number {
  const offset = field.definition?.explicitOffset;
  if (offset === undefined) throw field.source.fault('an offset, in an explicit layout', 'none');
  return offset;
}
