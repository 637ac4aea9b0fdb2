import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { previewBytes, type Region, type Span } from '../../binary/spans.ts';
import { decodeUtf8, hex } from '../../binary/text.ts';
import { readCompressed } from '../metadata/compressed.ts';
import type { BlobOffset, GuidHeap, GuidIndex, StringHeap, StringOffset, UserStringHeap } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column, TableRows } from '../metadata/table.ts';
import { type Token, tableOf } from '../metadata/token.ts';
import { KNOWN_GUIDS } from '../pdb/documents.ts';
import { decodeUtf16, GUID_SIZE } from '../pe/windows-types.ts';
import type { CellText } from './cell-text.ts';
import type { Explainer } from './explainer.ts';
import { OwnerIndex } from './owner-index.ts';
import { LONGEST_VALUE, quote, shorten } from './value-text.ts';

interface HeapRange {
  readonly name: string;
  readonly start: number;
  readonly size: number;
}

/** An entry of #Blob or #US, in file offsets: a length at `offset`, then the bytes from `content` to `end`. */
interface Entry {
  readonly offset: number;
  readonly content: number;
  readonly end: number;
}

function pathAt(heap: HeapRange, offset: number): string {
  return `${heap.name}[${hex(offset - heap.start)}]`;
}

function emptyEntry(heap: HeapRange): Span {
  const meaning = 'The empty entry that every heap starts with, so that offset 0 means nothing.';
  return { offset: heap.start, size: 1, path: pathAt(heap, heap.start), value: '""', meaning };
}

function* stringSpans(bytes: Uint8Array, heap: StringHeap, from: number): Generator<Span> {
  const end = heap.start + heap.size;
  // Back over any zeros, and then to the start of the string before them.
  let offset = Math.max(from, heap.start);
  while (offset > heap.start && bytes[offset] === 0) offset--;
  while (offset > heap.start && bytes[offset - 1] !== 0) offset--;
  if (offset === heap.start && bytes[offset] === 0) yield emptyEntry(heap);
  for (; offset < end; offset++) {
    if (bytes[offset] === 0) continue;
    const text = heap.bytes((offset - heap.start) as StringOffset);
    const value = quote(decodeUtf8(text));
    const meaning = 'A name in UTF-8, ended by a zero. Other names may share its tail.';
    yield { offset, size: text.length + 1, path: pathAt(heap, offset), value, meaning };
    offset += text.length;
  }
}

function* guidSpans(heap: GuidHeap, from: number): Generator<Span> {
  const first = Math.max(1, Math.floor((from - heap.start) / GUID_SIZE));
  for (let index = first; heap.has(index); index++) {
    const guid = heap.get(index as GuidIndex) as string;
    const value = KNOWN_GUIDS.has(guid) ? `${guid} ${KNOWN_GUIDS.get(guid)}` : guid;
    const offset = heap.start + (index - 1) * GUID_SIZE;
    yield { offset, size: GUID_SIZE, path: `${heap.name}[${index}]`, value, meaning: 'A 128-bit identifier.' };
  }
}

/**
 * The entries that follow one another from `start`, as long as they fit before `end`. Zeros between them are
 * padding. What does not fit is no fault, since only the entries that something points at have to be sound.
 */
function* entriesBetween(bytes: Uint8Array, start: number, end: number): Generator<Entry> {
  const input = new Cursor(bytes, start, end);
  try {
    while (input.remaining > 0) {
      const offset = input.position;
      const content = input.skip(readCompressed(input));
      if (input.position > content) yield { offset, content, end: input.position };
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
}

function* entrySpans(
  heap: HeapRange,
  { offset, content, end }: Entry,
  value: string,
  meaning: string,
): Generator<Span> {
  const path = pathAt(heap, offset);
  const length = `${end - content}`;
  yield { offset, size: content - offset, path: `${path}.Length`, value: length, meaning: 'How many bytes follow.' };
  yield { offset: content, size: end - content, path: `${path}.Content`, value, meaning };
}

/** Leaves out all but the last of the entries that end at or before `from`. */
function* entriesFrom(entries: Iterable<Entry>, from: number): Generator<Entry> {
  let before: Entry | undefined;
  for (const entry of entries) {
    if (entry.end <= from) {
      before = entry;
      continue;
    }
    if (before !== undefined) yield before;
    before = undefined;
    yield entry;
  }
  if (before !== undefined) yield before;
}

function* userStringSpans(bytes: Uint8Array, heap: UserStringHeap, from: number): Generator<Span> {
  yield emptyEntry(heap);
  const meaning = 'A string literal in UTF-16, then a byte that is 1 if it has unusual characters.';
  for (const entry of entriesFrom(entriesBetween(bytes, heap.start + 1, heap.start + heap.size), from)) {
    const text = decodeUtf16(bytes.subarray(entry.content, Math.min(entry.end, entry.content + 2 * LONGEST_VALUE)));
    yield* entrySpans(heap, entry, quote(text), meaning);
  }
}

function blobColumns(table: TableRows): Column[] {
  return Object.values(table.columns).filter((column) => column.schema.kind === 'blob');
}

function blobOwners({ tables, blobs }: Metadata): OwnerIndex {
  const columns = Object.values<TableRows>(tables).flatMap(blobColumns);
  const cells = columns.reduce((sum, column) => sum + column.table.count, 0);
  return new OwnerIndex(Math.min(cells, blobs.size), (add) => {
    // Most blobs are shared, and leaving out the repeats makes the sort several times shorter.
    const seen = new Uint8Array(blobs.size);
    for (const column of columns) {
      const last = column.table.token(column.table.count);
      for (let row = column.table.token(1); row <= last; row++) {
        const offset = column.raw(row);
        if (offset === 0 || offset >= seen.length || seen[offset] !== 0) continue;
        seen[offset] = 1;
        add(blobs.start + offset, row);
      }
    }
  });
}

/** A blob has no type of its own: it is decoded as what the first row that points at it takes it for. */
class BlobSpans {
  readonly #explainer: Explainer;
  readonly #text: CellText;
  #owners: OwnerIndex | undefined;

  constructor(explainer: Explainer, text: CellText) {
    this.#explainer = explainer;
    this.#text = text;
  }

  *from(from: number): Generator<Span> {
    const { metadata } = this.#text;
    const { blobs, bytes } = metadata;
    const heapEnd = blobs.start + blobs.size;
    this.#owners ??= blobOwners(metadata);
    const owners = this.#owners;
    yield emptyEntry(blobs);
    for (let index = owners.seek(from); index < 0 || owners.offsetAt(index) < heapEnd; index++) {
      const limit = Math.min(owners.offsetAt(index + 1), heapEnd);
      const rest =
        index < 0 ? blobs.start + 1 : yield* this.#owned(owners.offsetAt(index), limit, owners.ownerAt(index));
      for (const entry of entriesFrom(entriesBetween(bytes, rest, limit), from)) yield* this.#unowned(entry);
    }
  }

  /** Returns where the blob ends. One that runs into the next is cut there. */
  *#owned(offset: number, limit: number, owner: Token): Generator<Span, number> {
    const { metadata } = this.#text;
    const blob = (offset - metadata.blobs.start) as BlobOffset;
    const column = blobColumns(metadata.table(tableOf(owner)) as TableRows).find((one) => one.raw(owner) === blob);
    const input = this.#explainer.attempt(() => metadata.blobs.cursor(blob));
    if (input === undefined || column === undefined) {
      const value = previewBytes(metadata.bytes.subarray(offset, limit));
      const meaning = 'Not read: a row points here, but the length is damaged.';
      yield { offset, size: limit - offset, path: `${pathAt(metadata.blobs, offset)}.unread`, value, meaning };
      return limit;
    }
    const entry = { offset, content: Math.min(input.position, limit), end: Math.min(input.end, limit) };
    const decoded = input.end > limit ? undefined : this.#explainer.attempt(() => this.#text.blob(column, owner));
    const value = shorten(decoded ?? previewBytes(metadata.bytes.subarray(entry.content, entry.end)));
    yield* entrySpans(metadata.blobs, entry, value, `For ${column.pathOf(owner)}. ${column.schema.meaning}`);
    return entry.end;
  }

  #unowned(entry: Entry): Generator<Span> {
    const { blobs, bytes, pdbHeader } = this.#text.metadata;
    const content = bytes.subarray(entry.content, entry.end);
    return pdbHeader === undefined
      ? entrySpans(blobs, entry, previewBytes(content), 'A blob that no row points at.')
      : entrySpans(blobs, entry, quote(decodeUtf8(content)), "A part of a document's path, or an imported name.");
  }
}

export function heapRegions(explainer: Explainer, text: CellText): Region[] {
  const { bytes, strings, userStrings, guids, blobs } = text.metadata;
  const blobSpans = new BlobSpans(explainer, text);
  const region = (heap: HeapRange, spans: Region['spans']): Region => ({
    offset: heap.start,
    size: heap.size,
    path: heap.name,
    spans,
  });
  return [
    region(strings, (from) => stringSpans(bytes, strings, from)),
    region(userStrings, (from) => userStringSpans(bytes, userStrings, from)),
    region(guids, (from) => guidSpans(guids, from)),
    region(blobs, (from) => blobSpans.from(from)),
  ];
}
