/** The layout that a type has once it is marshalled, on Linux x64. */
import { alignUp } from '../../binary/alignment.ts';
import { hasFlag } from '../../binary/flags.ts';
import { TypeAttributes } from '../../dotnet/metadata/flags.ts';
import { NIL } from '../../dotnet/metadata/token.ts';
import { type MarshalDescriptor, marshalDescriptor, nativeTypeName } from '../../dotnet/signatures/marshal.ts';
import { declaredLayoutOf } from '../../dotnet/types/system/layout.ts';
import type { TypeDefinition } from '../../dotnet/types/type-definition.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { missing } from '../runtime/stop.ts';
import type { GuestObject, GuestString } from '../runtime/values.ts';

interface Extent {
  readonly size: number;
  readonly alignment: number;
}

const POINTER_SIZE = 8;
const DEFAULT_PACK = 16;
/** Deeper than this, a class holds itself. */
const DEEPEST = 64;

function scalar(size: number): Extent {
  return { size, alignment: size };
}

function descriptorOf({ definition: { module, token } }: RuntimeField): MarshalDescriptor | undefined {
  const row = module.tables.FieldMarshal.firstWhere('Parent', token);
  return row === NIL ? undefined : marshalDescriptor(module.metadata, row);
}

function extentOf(type: RuntimeType, nativeType: number | undefined, characterSize: number, depth: number): Extent {
  const name = nativeType === undefined ? undefined : nativeTypeName(nativeType);
  const isByte = name === 'I1' || name === 'U1';
  if (type.primitive === 'bool') return scalar(isByte ? 1 : 4);
  if (type.primitive === 'char') return scalar(isByte ? 1 : name === 'I2' || name === 'U2' ? 2 : characterSize);
  if (type.primitive === 'string' || type.isDelegate) return scalar(POINTER_SIZE);
  // A `DateTime` becomes an OLE date, which is a double.
  if (type.closed.fullName === 'System.DateTime') return scalar(8);
  if (type.kind !== 'value' && type.kind !== 'object') return scalar(type.size);
  const layout = marshalledLayout(type, depth + 1);
  if (layout === undefined) throw missing(`the marshalled layout of a field of type ${type.closed}`);
  return layout;
}

function extentOfField(field: RuntimeField, owner: TypeDefinition, depth: number): Extent {
  const descriptor = descriptorOf(field);
  const characterSize = hasFlag(owner.flags, TypeAttributes.UnicodeClass) ? 2 : 1;
  if (descriptor?.kind === 'fixedString')
    return { size: characterSize * (descriptor.size ?? 1), alignment: characterSize };
  if (descriptor?.kind === 'fixedArray' && field.type.element !== undefined) {
    const { size, alignment } = extentOf(field.type.element, descriptor.element, characterSize, depth);
    return { size: size * (descriptor.size ?? 1), alignment };
  }
  return extentOf(field.type, descriptor?.kind === 'simple' ? descriptor.nativeType : undefined, characterSize, depth);
}

/** `undefined` for a type that declares no layout. */
function marshalledLayout(type: RuntimeType, depth = 0): (Extent & { offsets: Map<string, number> }) | undefined {
  const { closed, baseType } = type;
  if (closed.kind !== 'defined' || depth > DEEPEST) return undefined;
  const { kind, pack, declaredSize, repeat } = declaredLayoutOf(closed.definition);
  if (kind === 'auto') return undefined;
  const base = baseType && marshalledLayout(baseType, depth);
  const offsets = new Map(base?.offsets);
  let { size: end, alignment } = base ?? { size: 0, alignment: 1 };
  for (const field of type.ownFields) {
    const extent = extentOfField(field, closed.definition, depth);
    const aligned = Math.min(extent.alignment, pack || DEFAULT_PACK);
    const offset = kind === 'explicit' ? field.offset : alignUp(end, aligned);
    offsets.set(field.definition.name, offset);
    end = Math.max(end, offset + extent.size * repeat);
    alignment = Math.max(alignment, aligned);
  }
  const size = declaredSize === 0 ? alignUp(end, alignment) : Math.max(end, declaredSize + (base?.size ?? 0));
  return { size: Math.max(size, 1), alignment, offsets };
}

export function marshalBodies(kernel: Kernel): KernelBodies {
  return {
    MarshalledSize: () => (typeObject: GuestObject) => {
      const type = kernel.represented(typeObject);
      const isPrimitive = type.closed.primitive !== undefined && type.isValueType;
      return (isPrimitive ? extentOf(type, undefined, 1, 0) : marshalledLayout(type))?.size ?? -1;
    },
    MarshalledOffset: () => (type: GuestObject, name: GuestString) =>
      marshalledLayout(kernel.represented(type))?.offsets.get(name.text) ?? -1,
  };
}
