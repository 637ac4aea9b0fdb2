import type { Cursor } from './cursor.ts';
import { joinPath, within } from './errors.ts';
import { flagNames } from './flags.ts';
import { byteArray, type Layout, type Note, readNamed } from './layout.ts';
import { checkLimit } from './limits.ts';
import { previewBytes, type Span } from './spans.ts';
import { decodeZeroEnded, hex } from './text.ts';

/** Shows what a number points at. `refers` is the word in the field's note. */
type ShowReference = (refers: string, value: number) => string;

/** Gives the spans inside a blob whose note has a `refers` word: text, code, or a structure that an earlier field names. */
type ExpandBlob = (note: Note, offset: number, size: number, path: string) => Iterable<Span>;

/** A length or a count stands beside what it measures: `interfaces_count` beside `interfaces`. */
function siblingPath(path: string, name: string): string {
  return path.slice(0, path.lastIndexOf('.') + 1) + name;
}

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
  expand?: ExpandBlob,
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
    case 'blob': {
      const { length, note } = shape;
      const size =
        length === undefined
          ? input.remaining
          : ((yield* layoutSpans(length.layout, input, siblingPath(path, length.name), showReference)) as number);
      const start = input.position;
      // A blob that is cut off is still explained as far as it goes.
      if (note.refers !== undefined && expand !== undefined) yield* expand(note, start, size, path);
      const content = readNamed(byteArray(size), input, path);
      if (size > 0 && (note.refers === undefined || expand === undefined)) {
        yield { offset: start, size, path, value: previewBytes(content), meaning: note.meaning ?? '' };
      }
      return content;
    }
    case 'struct':
      for (const name in shape.fields) {
        yield* layoutSpans(shape.fields[name], input, joinPath(path, name), showReference, expand);
      }
      return undefined;
    case 'repeat':
    case 'list': {
      const count =
        shape.kind === 'repeat'
          ? shape.count
          : ((yield* layoutSpans(shape.count, input, siblingPath(path, shape.countName), showReference)) as number);
      for (let i = 0; i < count; i++) yield* layoutSpans(shape.item, input, `${path}[${i}]`, showReference, expand);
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
      return yield* layoutSpans(chosen, input, path, showReference, expand);
    }
    case 'recursive':
      checkLimit('nesting', ++input.depth, offset, path);
      yield* layoutSpans(shape.target(), input, path, showReference, expand);
      input.depth--;
      return undefined;
  }
}
