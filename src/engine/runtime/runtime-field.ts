import { alignUp } from '../../binary/alignment.ts';
import { NIL } from '../../dotnet/metadata/token.ts';
import { withoutModifiers } from '../../dotnet/signatures/type-signature.ts';
import type { FieldDefinition } from '../../dotnet/types/members.ts';
import { PRIMITIVES } from '../../dotnet/types/primitives.ts';
import type { Field } from '../../dotnet/types/system/members.ts';
import type { Runtime } from './runtime.ts';
import type { RuntimeType } from './runtime-type.ts';
import { BYTE } from './shape.ts';
import { missing } from './stop.ts';
import { type ArrayData, type Base, BOX_KEY, type Key, type Slot } from './values.ts';

/** Of a static number; 0 for any other field. */
function staticNumberSize({ isStatic, isLiteral, type }: FieldDefinition): number {
  const bare = withoutModifiers(type);
  return isStatic && !isLiteral && bare.kind === 'primitive' ? (PRIMITIVES[bare.name].size ?? 0) : 0;
}

export class RuntimeField {
  readonly closed: Field;
  readonly definition: FieldDefinition;
  readonly owner: RuntimeType;
  #key: string | undefined;
  #cell: Base;

  constructor(runtime: Runtime, closed: Field) {
    if (closed.definition === undefined) throw missing(`${closed} (${closed.failure?.message})`);
    this.closed = closed;
    this.definition = closed.definition;
    this.owner = runtime.typeOf(closed.owner);
  }

  get type(): RuntimeType {
    return this.owner.runtime.typeOf(this.closed.type);
  }

  /** In bytes, from the first field. */
  get offset(): number {
    const { owner } = this;
    return owner.primitive !== undefined && owner.kind !== 'value'
      ? 0
      : (owner.runtime.layouts.offsetOf(this.closed) ?? owner.size);
  }

  /** Its property in an object. The fields of a class with an explicit layout share one, which holds `fieldsShape`. */
  get key(): string {
    if (this.#key === undefined) {
      const { owner } = this;
      const inherited = owner.baseType?.fields.length ?? 0;
      owner.ownFields.forEach((field, i) => {
        field.#key = `f${inherited + (owner.hasExplicitLayout ? 0 : i)}_`;
      });
    }
    return this.#key as string;
  }

  /** The index of its first slot in a struct; -1 when it overlaps others, and has only `offset`. */
  get slot(): number {
    return this.owner.shape.find(this.type.shape, this.offset) ?? -1;
  }

  /** The bytes that the file gives a static field. */
  get initialBytes(): Uint8Array | undefined {
    const { module, token } = this.definition;
    const row = module.tables.FieldRVA.firstWhere('Field', token);
    if (row === NIL) return undefined;
    const { image, bytes } = module.file.module;
    const size = this.owner.runtime.layouts.storageOf(this.closed.type)?.size ?? this.type.size;
    const offset = module.read(() => image.offsetOf(module.tables.FieldRVA.RVA(row), size, 'FieldRVA.RVA'));
    return bytes.subarray(offset, offset + size);
  }

  /** With `cell`, the pointer to a static field. A reference is a property, which is the quickest to read. */
  get cellKey(): Key {
    return this.type.kind === 'object' ? BOX_KEY : 0;
  }

  get cell(): Base {
    if (this.#cell === undefined) {
      const { definition, owner } = this;
      this.#cell = this.cellKey === BOX_KEY ? { [BOX_KEY]: null } : this.#newData();
      if (definition.module !== owner.runtime.classLibrary && definition.hasAttribute('System.ThreadStaticAttribute')) {
        owner.runtime.threadStatics.add(this);
      }
    }
    return this.#cell;
  }

  /** What a static field holds now, if it has been used. */
  get references(): Slot {
    return this.#cell !== undefined && this.cellKey === BOX_KEY ? this.#cell[BOX_KEY] : this.#cell;
  }

  #newData(): ArrayData {
    const { initialBytes, type, owner } = this;
    if (initialBytes === undefined) return this.#amongNumbers() ?? type.shape.newData(1);
    const data = type.shape.newData(1);
    owner.runtime.pointers.copyBytes(BYTE, new Uint8Array(initialBytes), 0, type.shape, data, 0, initialBytes.length);
    owner.runtime.blocks.pin(type.shape, data, 0, true);
    return data;
  }

  /** A type's static numbers lie side by side, as on .NET, where unsafe code can step from one to the next. */
  #amongNumbers(): ArrayData | undefined {
    const { definition, owner } = this;
    const { Storage } = this.type.shape;
    if (Storage === undefined || staticNumberSize(definition) === 0) return undefined;
    if (owner.staticNumbers === undefined) {
      const offsets = new Map<FieldDefinition, number>();
      let end = 0;
      for (const field of definition.declaringType.fields) {
        const size = staticNumberSize(field);
        if (size === 0) continue;
        offsets.set(field, alignUp(end, size));
        end = alignUp(end, size) + size;
      }
      owner.staticNumbers = { buffer: new ArrayBuffer(alignUp(end, 8)), offsets };
    }
    return new Storage(owner.staticNumbers.buffer, owner.staticNumbers.offsets.get(definition));
  }
}
