import { alignUp } from '../../binary/alignment.ts';
import { LIMITS } from '../../binary/limits.ts';
import { FieldAttributes } from '../metadata/flags.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { isScalar, SCALAR_SIZES } from './constant.ts';
import { fieldType } from './signatures.ts';
import { withoutModifiers } from './type-signature.ts';

const DEFAULT_PACKING = 8;

interface Extent {
  readonly size: number;
  readonly alignment: number;
}

/** Works out how many bytes of the image a field with an RVA takes, as far as the module alone can tell. */
export class FieldSizes {
  readonly #metadata: Metadata;
  readonly #pointer: Extent;
  readonly #structs = new Map<Token, Extent | undefined>();

  constructor(metadata: Metadata, pointerSize: number) {
    this.#metadata = metadata;
    this.#pointer = { size: pointerSize, alignment: pointerSize };
  }

  /** Undefined for a type from another module, or a generic one. */
  sizeOf(field: Token): number | undefined {
    return this.#ofField(field, 0)?.size;
  }

  /** The packing that the field's type states, or 0. Compilers use it to ask for data on a wider boundary. */
  packingOf(field: Token): number {
    const { ClassLayout } = this.#metadata.tables;
    const type = withoutModifiers(fieldType(this.#metadata, field));
    const layout = type.kind === 'named' ? ClassLayout.firstWhere('Parent', type.token) : NIL;
    return layout && ClassLayout.PackingSize(layout);
  }

  #ofField(field: Token, depth: number): Extent | undefined {
    const type = withoutModifiers(fieldType(this.#metadata, field));
    if (type.kind === 'primitive') {
      if (!isScalar(type.name)) return this.#pointer;
      const size = SCALAR_SIZES[type.name];
      return { size, alignment: size };
    }
    if (type.kind === 'pointer' || type.kind === 'functionPointer') return this.#pointer;
    if (type.kind !== 'named' || !this.#metadata.tables.TypeDef.has(type.token)) return undefined;
    if (!type.isValueType) return this.#pointer;
    if (!this.#structs.has(type.token) && depth < LIMITS.nesting.most) {
      // A struct that holds itself meets this entry, and has no size.
      this.#structs.set(type.token, undefined);
      this.#structs.set(type.token, this.#ofStruct(type.token, depth + 1));
    }
    return this.#structs.get(type.token);
  }

  #ofStruct(type: Token, depth: number): Extent | undefined {
    const { ClassLayout, Field, FieldLayout } = this.#metadata.tables;
    const layout = ClassLayout.firstWhere('Parent', type);
    const stated = layout && ClassLayout.ClassSize(layout);
    const packing = (layout && ClassLayout.PackingSize(layout)) || DEFAULT_PACKING;
    let end = 0;
    let alignment = 1;
    for (const field of this.#metadata.fieldsOf(type)) {
      if (Field.Flags(field) & FieldAttributes.Static) continue;
      const extent = this.#ofField(field, depth);
      if (extent === undefined) return stated === 0 ? undefined : { size: stated, alignment: packing };
      const fieldAlignment = Math.min(extent.alignment, packing);
      const explicit = FieldLayout.firstWhere('Field', field);
      end = Math.max(
        end,
        (explicit === NIL ? alignUp(end, fieldAlignment) : FieldLayout.Offset(explicit)) + extent.size,
      );
      alignment = Math.max(alignment, fieldAlignment);
    }
    return { size: stated >= end && stated > 0 ? stated : Math.max(1, alignUp(end, alignment)), alignment };
  }
}
