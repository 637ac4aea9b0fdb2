import type { Cursor } from './cursor.ts';
import { joinPath, within } from './errors.ts';
import { flagNames } from './flags.ts';
import { type Layout, type Note, readNamed } from './layout.ts';
import { checkLimit } from './limits.ts';
import { previewBytes, type Span } from './spans.ts';
import { decodeZeroEnded, hex } from './text.ts';

/** Shows what a number points at. `refers` is the word in the field's note. */
export type ShowReference = (refers: string, value: number) => string;

function showNumber(value: number | bigint, size: number, note: Note, showReference: ShowReference): string {
  if (note.refers !== undefined) return showReference(note.refers, Number(value));
  if (note.flags !== undefined) return [hex(value, size * 2), ...flagNames(Number(value), note.flags)].join(' ');
  return value < 10 ? `${value}` : `${value} (${hex(value)})`;
}

/** Reads one structure at the cursor and gives a span for each of its fields, up to the first fault. */
export function* layoutSpans(
  layout: Layout<unknown>,
  input: Cursor,
  path: string,
  showReference: ShowReference,
): Generator<Span, unknown> {
  const { shape } = layout;
  const offset = input.position;
  switch (shape.kind) {
    case 'number':
    case 'bytes': {
      const value = readNamed(layout, input, path) as number | bigint | Uint8Array;
      const showBytes = shape.note.show ?? (shape.note.text ? decodeZeroEnded : previewBytes);
      const text =
        typeof value === 'object' ? showBytes(value) : showNumber(value, shape.size, shape.note, showReference);
      yield { offset, size: shape.size, path, value: text, meaning: shape.note.meaning ?? '' };
      return value;
    }
    case 'struct':
      for (const name in shape.fields) {
        yield* layoutSpans(shape.fields[name], input, joinPath(path, name), showReference);
      }
      return undefined;
    case 'repeat':
    case 'list': {
      // A list's count is its sibling: `interfaces_count` stands beside `interfaces`.
      const parent = path.slice(0, path.lastIndexOf('.') + 1);
      const count =
        shape.kind === 'repeat'
          ? shape.count
          : ((yield* layoutSpans(shape.count, input, parent + shape.countName, showReference)) as number);
      for (let i = 0; i < count; i++) yield* layoutSpans(shape.item, input, `${path}[${i}]`, showReference);
      return undefined;
    }
    case 'union': {
      const tag = (yield* layoutSpans(shape.tag, input, joinPath(path, shape.tagName), showReference)) as number;
      let chosen: Layout<unknown>;
      try {
        chosen = shape.select(tag, offset);
      } catch (error) {
        throw within(error, path);
      }
      return yield* layoutSpans(chosen, input, path, showReference);
    }
    case 'recursive':
      checkLimit('nesting', ++input.depth, offset, path);
      yield* layoutSpans(shape.target(), input, path, showReference);
      input.depth--;
      return undefined;
  }
}
