/** How .NET 10 lays out fields on x64. */

import { alignUp } from '../../../binary/alignment.ts';
import {
  explicitOffset,
  FieldPlacer,
  type FieldStorage,
  holdsReferences,
  type Layout,
  type LayoutRequest,
  type LayoutRules,
  POINTER_SIZE,
} from './layout-rules.ts';

const DEFAULT_PACK = 64;

/** The core library's structs that stand for hardware types, and are aligned more than their fields ask. */
const HARDWARE_ALIGNMENT = new Map([
  ['System.Int128', 16],
  ['System.UInt128', 16],
  ['System.Runtime.Intrinsics.Vector128`1', 16],
  ['System.Runtime.Intrinsics.Vector256`1', 32],
  ['System.Runtime.Intrinsics.Vector512`1', 64],
]);

function alignmentOf(field: FieldStorage): number {
  return field.holdsReferences ? POINTER_SIZE : field.alignment;
}

/** Small fields go into the bytes that the base class left before the next boundary, if a larger one would skip them. */
function fillGap(placer: FieldPlacer, waiting: FieldStorage[]): void {
  for (;;) {
    const room = placer.end & -placer.end;
    if (room === 0 || room >= (waiting[0]?.size ?? 0)) return;
    const index = waiting.findIndex(({ size }) => size <= room);
    if (index < 0) return;
    const [field] = waiting.splice(index, 1);
    placer.append(field, field.size);
  }
}

/** References, then primitives from the largest, then structs. Pack and Size are ignored. */
function arrangeAuto(request: LayoutRequest): Layout {
  const { type, fields, base, repeat } = request;
  const placer = new FieldPlacer(base?.size ?? 0);
  const scalars = fields
    .filter(({ isStruct }) => !isStruct)
    .sort((a, b) => b.size - a.size || Number(b.holdsReferences) - Number(a.holdsReferences));
  const hasScalars = scalars.length > 0;
  fillGap(placer, scalars);
  for (const field of scalars) placer.append(field, field.size);
  for (const field of fields) if (field.isStruct) placer.append(field, alignmentOf(field));

  const { offsets } = placer;
  const holds = holdsReferences(request);
  if (!type.isValueType)
    return { kind: 'auto', size: placer.end, alignment: POINTER_SIZE, holdsReferences: holds, offsets };
  const end = Math.max(placer.end, 1);
  let alignment = holds ? POINTER_SIZE : Math.max(placer.alignment, hasScalars ? POINTER_SIZE : 1);
  if (end <= POINTER_SIZE) alignment = 2 ** Math.ceil(Math.log2(end));
  const size = alignUp(end, alignment) * repeat;
  // An alignment that follows from the size is not recorded, so an inline array gets the one of its whole size.
  if (alignment === Math.min(end, POINTER_SIZE)) alignment = Math.min(size, POINTER_SIZE);
  return { kind: 'auto', size, alignment, holdsReferences: holds, offsets };
}

function arrangeAsDeclared(request: LayoutRequest): Layout {
  const { type, kind, fields, base, declaredSize, repeat } = request;
  const pack = request.pack || DEFAULT_PACK;
  const start = base?.size ?? 0;
  const wholeWords = (size: number): number =>
    fields.some((field) => field.holdsReferences) ? alignUp(size, POINTER_SIZE) : size;
  // For explicit offsets the runtime really does add the base class twice, and the second time an empty sequential one is 1 byte.
  const origin = start + wholeWords(Math.max(start, base?.kind === 'sequential' ? 1 : 0));
  const placer = new FieldPlacer(start);
  placer.alignment = Math.min(base?.alignment ?? 1, pack);
  for (const field of fields) {
    const alignment = Math.min(alignmentOf(field), pack);
    if (kind === 'explicit') placer.put(field, origin + explicitOffset(field), alignment);
    else placer.append(field, alignment);
  }
  const { end, alignment, offsets } = placer;
  const padded = declaredSize === 0 ? alignUp(end, alignment) : Math.max(start + declaredSize, end);
  const size = type.isValueType
    ? Math.max(wholeWords(padded), 1) * repeat
    : wholeWords(kind === 'explicit' ? end : padded);
  return { kind, size, alignment, holdsReferences: holdsReferences(request), offsets };
}

export const CORECLR: LayoutRules = {
  smallestObject: 24,
  arrayOverhead: ({ isVector, rank }) => 24 + (isVector ? 0 : 8 * rank),

  arrange(request) {
    const { type, kind, base } = request;
    const isSequential = kind === 'sequential' && !holdsReferences(request) && (base?.kind ?? kind) === kind;
    const layout = isSequential || kind === 'explicit' ? arrangeAsDeclared(request) : arrangeAuto(request);
    if (!type.isValueType || !type.system.isCore(type.definition)) return layout;
    if (type.fullName === 'System.Numerics.Vector`1' && type.definition.module.resolver.classLibrary === undefined)
      return undefined;
    return { ...layout, alignment: HARDWARE_ALIGNMENT.get(type.fullName) ?? layout.alignment };
  },
};
