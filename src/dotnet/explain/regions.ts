/*
 * A file is explained in two layers. The structures that headers point at are regions of their own. Each stretch
 * between those is a region too, and holds the method bodies and field data, of which there are too many to list
 * when one offset is all that is wanted.
 */
import { i32le } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { hasFlag } from '../../binary/flags.ts';
import type { Placement } from '../../binary/placement.ts';
import { previewBytes, type Region, type Span } from '../../binary/spans.ts';
import { Metadata } from '../metadata/metadata.ts';
import { METADATA_SIGNATURE } from '../metadata/root.ts';
import { DotnetModule } from '../module.ts';
import { PortablePdb } from '../pdb/portable-pdb.ts';
import { RuntimeFlags } from '../pe/cli-header.ts';
import { Image } from '../pe/image.ts';
import { nativeCodeRange } from '../pe/ready-to-run.ts';
import { Resolver } from '../types/resolver.ts';
import { AddressedSpans } from './addressed-spans.ts';
import { CellText } from './cell-text.ts';
import { placeImageParts, placeModuleParts } from './envelope.ts';
import { Explainer } from './explainer.ts';
import { heapRegions } from './heap-regions.ts';
import { tableRegions } from './table-regions.ts';

/** What the bytes from `start` to `end` are when nothing more exact claims them. */
interface Background {
  readonly start: number;
  readonly end: number;
  readonly path: string;
  /** Without one, the bytes are padding or unclaimed. */
  readonly meaning?: string;
}

/** With these, the arguments of attributes are decoded even where they are enums of other assemblies. */
interface Surroundings {
  readonly path?: string;
  readonly resolver?: Resolver;
}

/** Each stretch searches the backgrounds, so they must be few. Real files have five streams. */
const NAMED_STREAMS = 32;
const UNREAD = 'Not read: what says where these bytes belong is damaged or cut off.';

function* withBackground(
  bytes: Uint8Array,
  spans: Iterable<Span>,
  { start, end, path, meaning }: Background,
  from: number,
): Generator<Span> {
  let reached = start;
  function* fill(next: number): Generator<Span> {
    if (meaning === undefined || next <= from) return;
    const content = bytes.subarray(reached, next);
    if (content.every((byte) => byte === 0)) return;
    yield { offset: reached, size: content.length, path, value: previewBytes(content), meaning };
  }
  for (const span of spans) {
    if (span.size <= 0) continue;
    if (span.offset > reached) yield* fill(span.offset);
    yield span;
    reached = span.offset + span.size;
  }
  yield* fill(end);
}

/** One region for each stretch that `regions` leave out. Of overlapping `backgrounds`, the earlier in the list wins. */
function fillers(
  bytes: Uint8Array,
  regions: readonly Region[],
  backgrounds: readonly Background[],
  addressed?: AddressedSpans,
): Region[] {
  const found: Region[] = [];
  const cuts = backgrounds.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b);
  let cut = 0;
  let reached = 0;
  const fillTo = (next: number): void => {
    while (reached < next) {
      while (cuts[cut] <= reached) cut++;
      const start = reached;
      const end = Math.min(next, cuts[cut] ?? next);
      const { path = '', meaning } = backgrounds.find((one) => one.start <= start && start < one.end) ?? {};
      const spans = (from: number): Iterable<Span> =>
        withBackground(bytes, addressed?.between(start, end, from) ?? [], { start, end, path, meaning }, from);
      found.push({ offset: start, size: end - start, path, spans });
      reached = end;
    }
  };
  for (const { offset, size } of regions.toSorted((a, b) => a.offset - b.offset)) {
    if (size <= 0) continue;
    fillTo(Math.min(offset, bytes.length));
    reached = Math.max(reached, offset + size);
  }
  fillTo(bytes.length);
  return found;
}

function metadataRegions(explainer: Explainer, text: CellText): Region[] {
  explainer.text = text;
  return [...tableRegions(explainer, text), ...heapRegions(explainer, text)];
}

function metadataBackgrounds({ root, tableStream }: Metadata): Background[] {
  const meaning = 'A stream that runtimes do not read: its name is unknown, or another stream has it too.';
  return [
    { start: tableStream.offset, end: tableStream.offset + tableStream.size, path: tableStream.name },
    ...root.streams
      .slice(0, NAMED_STREAMS)
      .map(({ offset, size }, i) => ({ start: offset, end: offset + size, path: `metadata.streams[${i}]`, meaning })),
    { start: root.offset, end: root.offset + root.size, path: 'metadata' },
  ];
}

function unread(bytes: Uint8Array): Background[] {
  return [{ start: 0, end: bytes.length, path: 'unread', meaning: UNREAD }];
}

function moduleBackgrounds(explainer: Explainer, module: DotnetModule, log: Placement[]): Background[] {
  const { image, bytes } = module;
  const backgrounds = metadataBackgrounds(module.metadata);
  const readyToRun = placeModuleParts(explainer, module, log);
  const code = readyToRun && explainer.attempt(() => nativeCodeRange(image, readyToRun));
  if (code !== undefined) backgrounds.push({ ...code, path: 'native_code', meaning: 'Precompiled machine code.' });
  const start = image.sections.reduce(
    (least, { offset, size }) => (size > 0 ? Math.min(least, offset) : least),
    bytes.length,
  );
  const end = image.sections.reduce((most, { offset, size }) => Math.max(most, offset + size), 0);
  if (explainer.isRefused) return unread(bytes);
  if (readyToRun !== undefined) {
    const meaning = 'What precompiled code needs: unwind and GC data, import cells and their signatures.';
    backgrounds.push({ start, end, path: 'native_data', meaning });
  } else if (!hasFlag(module.cliHeader.Flags, RuntimeFlags.ILOnly)) {
    backgrounds.push({ start, end, path: 'native', meaning: 'Native code or data of a mixed-mode assembly.' });
  }
  if (image.base > 0) {
    const meaning = 'The rest of the wasm module that carries the assembly.';
    backgrounds.push({ start: end, end: bytes.length, path: 'wasm_wrapper.tail', meaning });
  }
  return backgrounds;
}

/**
 * The regions of an assembly (PE or Webcil) or of a Portable PDB, for `tile`. It throws no `FormatError`: each goes
 * to `onFault`, now or when the spans that meet it are asked for.
 */
export function moduleRegions(
  bytes: Uint8Array,
  onFault: (fault: FormatError) => void,
  { path = '', resolver = new Resolver() }: Surroundings = {},
): Region[] {
  // The caller names the file, as it does for every other reader.
  const explainer = new Explainer(bytes, (fault) => onFault(fault.file === path ? new FormatError(fault) : fault));
  const log: Placement[] = [];
  let addressed: AddressedSpans | undefined;
  let backgrounds = unread(bytes);
  let regions: Region[] = [];
  if (i32le(bytes, 0) === METADATA_SIGNATURE) {
    explainer.checkOpens(() => new PortablePdb(bytes));
    const metadata = explainer.attempt(() => new Metadata(bytes, 0, bytes.length, log));
    if (metadata !== undefined) {
      regions = metadataRegions(explainer, new CellText(metadata));
      if (!explainer.isRefused) backgrounds = metadataBackgrounds(metadata);
    }
  } else {
    explainer.checkOpens(() => new DotnetModule(bytes));
    const module = explainer.attempt(() => new DotnetModule(bytes, log));
    explainer.image = module?.image ?? explainer.attempt(() => new Image(bytes));
    if (module !== undefined) {
      regions = metadataRegions(explainer, new CellText(resolver.open({ path, module })));
      backgrounds = moduleBackgrounds(explainer, module, log);
      addressed = new AddressedSpans(explainer, module);
    }
    if (explainer.image !== undefined) placeImageParts(explainer, explainer.image, log);
  }
  regions = regions.concat(log.map((placement) => explainer.region(placement)));
  return regions.concat(fillers(bytes, regions, backgrounds, addressed));
}
