/** Layouts that the runtime refuses. ECMA-335 II.10.7, II.22.8 and II.22.16 */
import { hasFlag } from '../../binary/flags.ts';
import { TypeAttributes } from '../metadata/flags.ts';
import { POINTER_SIZE } from '../types/system/layout-rules.ts';
import type { Field } from '../types/system/members.ts';
import type { DefinedType, Type } from '../types/system/types.ts';
import type { ModuleCheck } from './module-check.ts';

/** Bytes that hold one kind of thing. */
interface Extent {
  readonly field: Field;
  readonly start: number;
  readonly end: number;
  readonly holds: 'data' | 'reference' | 'ref';
}

/** Structs in structs multiply. Past this many pieces, a struct with references in it is taken on trust. */
const MOST_EXTENTS = 1 << 16;

function addExtents(check: ModuleCheck, field: Field, type: Type, start: number, extents: Extent[]): void {
  const storage = check.layouts.storageOf(type);
  if (storage === undefined) return;
  const layout = storage.holdsReferences && type.isValueType ? check.layouts.layoutOf(type) : undefined;
  if (layout === undefined) {
    const holds = storage.holdsReferences ? 'reference' : type.kind === 'byref' ? 'ref' : 'data';
    extents.push({ field, start, end: start + storage.size, holds });
  } else if (extents.length < MOST_EXTENTS) {
    for (const [inner, offset] of layout.offsets) addExtents(check, field, inner.type, start + offset, extents);
  }
}

/** The collector must be able to tell, for each word, whether it is a reference. */
function checkExplicit(check: ModuleCheck, fields: readonly Field[]): void {
  const extents: Extent[] = [];
  for (const field of fields) {
    const offset = field.definition?.explicitOffset;
    if (offset === undefined) throw field.source.fault('an offset, in an explicit layout', 'none');
    addExtents(check, field, field.type, offset, extents);
  }
  let furthest: Extent | undefined;
  for (const extent of extents.sort((a, b) => a.start - b.start)) {
    const { field, start, end, holds } = extent;
    if (holds !== 'data' && start % POINTER_SIZE !== 0) {
      throw field.source.fault(`a ${holds} at a multiple of ${POINTER_SIZE} bytes`, `${field.name} at ${start}`);
    }
    if (furthest !== undefined && start < furthest.end && holds !== furthest.holds) {
      const found = `${field.name} over ${furthest.field.name} at byte ${start}`;
      throw field.source.fault('references to share their bytes only with others of their kind', found);
    }
    if (end > (furthest?.end ?? 0)) furthest = extent;
  }
}

export function checkLayout(check: ModuleCheck, type: DefinedType): void {
  const { definition, baseType: base } = type;
  const fields = type.fields.filter((field) => !field.definition?.isStatic);
  const isAuto = ({ flags }: typeof definition): boolean => hasFlag(flags, TypeAttributes.AutoLayout);
  const inherits = !type.isValueType && base?.kind === 'defined' && base.primitive !== 'object';
  // Mono has no such rule, and its core library breaks it.
  const isInCore = check.module.coreLibrary.definition?.module === check.module;
  if (inherits && !isInCore && !isAuto(definition) && isAuto(base.definition)) {
    throw definition.fault('a base with a layout, for a class that has one', `${base}`);
  }
  const isExplicit = hasFlag(definition.flags, TypeAttributes.ExplicitLayout);
  if (isExplicit) checkExplicit(check, fields);
  if (!type.isValueType) return;
  if (definition.hasAttribute('System.Runtime.CompilerServices.InlineArrayAttribute')) {
    if (fields.length !== 1) throw definition.fault('one instance field in an inline array', `${fields.length}`);
    if (isExplicit) throw definition.fault('an inline array with no explicit layout', 'one');
  }
  // This refuses a struct that contains itself.
  check.layouts.layoutOf(type);
}
