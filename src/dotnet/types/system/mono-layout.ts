/** How Mono, and so Unity's editor, lays out fields on x64. It never sorts them by size. */

import { alignUp } from '../../../binary/alignment.ts';
import { explicitOffset, FieldPlacer, holdsReferences, type LayoutRules, POINTER_SIZE } from './layout-rules.ts';

export const MONO: LayoutRules = {
  smallestObject: 16,
  arrayOverhead: ({ isVector, rank }) => 32 + (isVector ? 0 : 8 * rank),

  arrange(request) {
    const { type, kind, fields, base, pack, declaredSize } = request;
    const start = base?.size ?? 0;
    const placer = new FieldPlacer(start);
    placer.alignment = base?.alignment ?? 1;
    // A class's references come first, where the collector's bitmap reaches them.
    const isSorted = kind === 'auto' && !type.isValueType;
    for (const field of isSorted ? fields.toSorted((a, b) => +b.holdsReferences - +a.holdsReferences) : fields) {
      const packed = Math.min(field.alignment, pack || field.alignment);
      if (kind === 'explicit') placer.put(field, explicitOffset(field), packed);
      else placer.append(field, field.holdsReferences ? Math.max(packed, POINTER_SIZE) : packed);
    }
    const { alignment, offsets } = placer;
    const isExact = kind === 'explicit' && declaredSize > 0;
    const end = Math.max(placer.end, declaredSize === 0 ? 0 : start + declaredSize);
    const size = isExact ? end : alignUp(end, alignment);
    return { kind, size, alignment, holdsReferences: holdsReferences(request), offsets };
  },
};
