/**
 * A file's spans as a tree, grouped by their paths. A large file has millions of spans, so a large stretch is divided
 * by its regions, and then into even pieces, before any of its spans is worked out.
 */
import type { Span } from '../../src/binary/spans.ts';
import { hex } from '../../src/binary/text.ts';
import type { Explanation } from '../../src/commands/explain.ts';
import type { Face, OutlineNode } from './outline.ts';

export interface Spans extends Pick<Explanation, 'bytes' | 'regions' | 'from'> {
  /** Of a method, by its row. */
  methodName?(row: number): string | undefined;
}

/** The most bytes whose spans are worked out at once, and the size of the pieces of a larger stretch. */
const LARGEST_READ = 128 << 10;
const PIECE = 32 << 10;
const LARGEST_FILLER = 64;
/** The fields whose values best say what a structure is. */
const NAMING = /\.(Name|TypeName|bytes|name_index|attribute_name_index)$/;

interface Stretch {
  readonly start: number;
  readonly end: number;
  /** What all the paths in it start with. */
  readonly segments: readonly string[];
  /** Known for a stretch that was found by reading them. */
  readonly spans?: readonly Span[];
  readonly label?: string;
}

/** `#~`, `/TypeDef`, `[3]`, `.Flags` */
function segmentsOf(path: string): string[] {
  return path.split(/(?=[./[])/);
}

function endsSegment(path: string, at: number): boolean {
  return at === path.length || './['.includes(path[at]);
}

/** The whole segments that two paths start with. It splits neither, since a class file may have a million spans. */
function commonStart(first: string, second: string): string {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  while (length > 0 && !(endsSegment(first, length) && endsSegment(second, length))) length--;
  return length === first.length ? first : first.slice(0, length);
}

type Placed = Pick<Span, 'path' | 'size'>;

/** A few bytes that only align what follows. */
function isFiller({ path, size }: Placed): boolean {
  return size < LARGEST_FILLER && /(^|\.)(|padding|native_data)$/.test(path);
}

/** Runs of neighbours that agree on the first segment in which any of them differ. A filler does not break a run. */
function runsOf<Item extends Placed>(items: readonly Item[]): { items: Item[]; segments: readonly string[] }[] {
  const solid = [...items.keys()].filter((position) => !isFiller(items[position]));
  const paths = solid.map((position) => items[position].path);
  const depth = paths.length === 0 ? 0 : paths.reduce(commonStart).length;
  const runs: { items: Item[]; segments: readonly string[] }[] = [];
  const addFillers = (start: number, end: number): void => {
    for (const item of items.slice(start, end)) runs.push({ items: [item], segments: segmentsOf(item.path) });
  };
  let done = 0;
  for (let first = 0, last = 0; first < solid.length; first = ++last) {
    let shared = paths[first];
    for (; last + 1 < solid.length; last++) {
      const next = commonStart(shared, paths[last + 1]);
      // What no header points at has no path.
      if (next.length <= depth && shared + paths[last + 1] !== '') break;
      shared = next;
    }
    addFillers(done, solid[first]);
    done = solid[last] + 1;
    runs.push({ items: items.slice(solid[first], done), segments: segmentsOf(shared) });
  }
  addFillers(done, items.length);
  return runs;
}

export function* spansBetween(file: Spans, start: number, end: number): Generator<Span> {
  for (const span of start < end ? file.from(start) : []) {
    yield span;
    if (span.offset + span.size >= end) return;
  }
}

function bySpans(spans: readonly Span[]): Stretch[] {
  return runsOf(spans).map(({ items, segments }) => {
    const last = items[items.length - 1];
    return { start: items[0].offset, end: last.offset + last.size, segments, spans: items };
  });
}

function byRegions(file: Spans, { start, end }: Stretch): Stretch[] {
  let covered = start;
  const regions = file
    .regions()
    .toSorted((a, b) => a.offset - b.offset)
    .filter(({ offset, size }) => {
      const isInside = size > 0 && offset >= covered && offset < end;
      if (isInside) covered = offset + size;
      return isInside;
    });
  const runs = runsOf(regions.filter((region) => !isFiller(region)));
  return runs.map(({ items, segments }, i) => ({
    start: i === 0 ? start : items[0].offset,
    end: runs[i + 1]?.items[0].offset ?? end,
    segments,
    // Method bodies lie wherever no header points.
    label: /^(native(_data)?)?$/.test(segments.join('')) ? 'code and data' : undefined,
  }));
}

/** It may turn out to be one span, which should not be a group of one. */
function readIfSmall(file: Spans, stretch: Stretch): Stretch {
  const spans = stretch.end - stretch.start < LARGEST_FILLER ? [...spansBetween(file, stretch.start, stretch.end)] : [];
  return spans.length === 1 ? bySpans(spans)[0] : stretch;
}

function byPieces(file: Spans, { start, end, segments }: Stretch): Stretch[] {
  const firsts: Span[] = [];
  for (let at = start; at < end; ) {
    const [span] = file.from(at);
    firsts.push(span);
    at = Math.max(at + PIECE, span.offset + span.size);
  }
  return firsts.map(({ offset, size, path }, i) => {
    const next = firsts[i + 1]?.offset ?? end;
    if (offset + size >= next) return bySpans([firsts[i]])[0];
    return { start: Math.max(offset, start), end: next, segments, label: `from ${path.replace(/(?<=\]).*/, '')}` };
  });
}

export class StructureNode implements OutlineNode {
  readonly id: string;
  readonly parent: StructureNode | undefined;
  readonly stretch: Stretch;
  readonly #file: Spans;
  #children: StructureNode[] | undefined;

  constructor(
    file: Spans,
    stretch: Stretch = { start: 0, end: file.bytes.length, segments: [] },
    parent?: StructureNode,
    position = 0,
  ) {
    this.#file = file;
    this.stretch = stretch;
    this.parent = parent;
    this.id = parent === undefined ? '' : `${parent.id}/${position}`;
  }

  /** The one span that it is. */
  get span(): Span | undefined {
    return this.stretch.spans?.length === 1 ? this.stretch.spans[0] : undefined;
  }

  get isLeaf(): boolean {
    return this.span !== undefined;
  }

  get children(): readonly StructureNode[] {
    this.#children ??= this.#parts().map((part, position) => new StructureNode(this.#file, part, this, position));
    return this.#children;
  }

  get path(): string {
    return this.stretch.label ?? this.stretch.segments.join('');
  }

  get face(): Face {
    const { start, end, segments, spans, label } = this.stretch;
    const outer = this.parent?.stretch.segments ?? [];
    const differs = segments.findIndex((segment, i) => segment !== outer[i]);
    let from = differs < 0 ? segments.length - 1 : differs;
    while (from > 0 && segments[from].startsWith('[')) from--;
    const isOwn = ({ path }: Span): boolean => NAMING.test(path) && segmentsOf(path).length === segments.length + 1;
    const method = /^MethodDef\[(\d+)\]\.body$/.exec(this.path)?.[1];
    return {
      kind: `hue-${hueOf(segments.join(''))}`,
      label: label ?? segments.slice(from).join('').replace(/^[./]/, ''),
      detail: (this.span ?? spans?.find(isOwn))?.value ?? (method && this.#file.methodName?.(Number(method))),
      place: { at: hex(start), size: this.isLeaf ? undefined : `${end - start}` },
    };
  }

  /** The innermost that holds an offset, or the outermost that is exactly a range. */
  find(offset: number, size?: number): StructureNode {
    const child = this.children.find(({ stretch }) => stretch.start <= offset && offset < stretch.end);
    if (child === undefined) return this;
    const { start, end } = child.stretch;
    return start === offset && end - start === size ? child : child.find(offset, size);
  }

  #parts(): Stretch[] {
    const { stretch } = this;
    const { start, end, spans } = stretch;
    if (spans !== undefined) return this.isLeaf ? [] : bySpans(spans);
    // A class file is one region, which can only be read from its start.
    if (end - start <= LARGEST_READ || this.#file.regions().length <= 1)
      return bySpans([...spansBetween(this.#file, start, end)]);
    const regions = byRegions(this.#file, stretch);
    return regions.length > 1
      ? regions.map((region) => readIfSmall(this.#file, region))
      : byPieces(this.#file, stretch);
  }
}

const HUES = 8;

/** The same for all that belongs to one header, table, heap, pool entry or member, and different for its neighbours. */
export function hueOf(path: string): number {
  const [name, next = ''] = segmentsOf(path);
  if (/(^|\.)(padding|unclaimed|unread|native_data)$/.test(path)) return HUES;
  const owner = next.startsWith('/') ? name + next : name;
  const step = next.startsWith('[') && !name.startsWith('#') ? Number.parseInt(next.slice(1), 10) % 2 : 0;
  return ([...owner].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0) + step) % HUES;
}
