import { MethodBody } from '../cil/method-body.ts';
import type { DotnetModule } from '../module.ts';
import { nativeCodeRange, readReadyToRun } from '../pe/ready-to-run.ts';

/** What takes the space in a file, in bytes. The parts add up to its size. */
interface SpaceUse {
  /** Of the PE or Webcil file, of the CLI, and of the metadata with its streams. */
  headers: number;
  tables: number;
  strings: number;
  userStrings: number;
  blobs: number;
  guids: number;
  /** Method bodies: headers, instructions and exception clauses. A body that methods share counts once. */
  il: number;
  /** Embedded and Win32. */
  resources: number;
  /** ReadyToRun functions, and the sections that describe them. */
  nativeCode: number;
  /** Field data, debug data, signatures, native data, padding. */
  other: number;
}

function ilSize(module: DotnetModule): number {
  const { MethodDef } = module.tables;
  const seen = new Uint8Array((module.bytes.length >>> 3) + 1);
  const body = new MethodBody(module);
  let size = 0;
  for (let row = 1; row <= MethodDef.count; row++) {
    if (!body.moveTo(MethodDef.token(row)) || seen[body.offset >>> 3] & (1 << (body.offset & 7))) continue;
    seen[body.offset >>> 3] |= 1 << (body.offset & 7);
    size += body.end - body.offset;
  }
  return size;
}

function nativeSize(module: DotnetModule): number {
  const header = readReadyToRun(module);
  if (header === undefined) return 0;
  const { start, end } = nativeCodeRange(module.image, header) ?? { start: 0, end: 0 };
  return header.sections.reduce((sum, section) => sum + section.Size, Math.max(0, end - start));
}

/** Reads the header of each method body and nothing else that grows with the file. */
export function spaceUse(module: DotnetModule): SpaceUse {
  const { bytes, image, metadata, cliHeader } = module;
  const { root, strings, userStrings, blobs, guids } = metadata;
  const firstSection = image.sections.reduce(
    (least, s) => (s.size > 0 ? Math.min(least, s.offset) : least),
    root.offset,
  );
  const firstStream = root.streams.reduce((least, { offset }) => Math.min(least, offset), metadata.tableStream.offset);
  // Parts that overlap, as in an obfuscated file, could claim more than there is.
  let left = bytes.length;
  const claim = (size: number): number => {
    const granted = Math.min(size, left);
    left -= granted;
    return granted;
  };
  return {
    headers: claim(firstSection + cliHeader.Cb + firstStream - root.offset),
    tables: claim(metadata.tableStream.size),
    strings: claim(strings.size),
    userStrings: claim(userStrings.size),
    blobs: claim(blobs.size),
    guids: claim(guids.size),
    il: claim(ilSize(module)),
    resources: claim(cliHeader.Resources.Size + (image.directories.Resource?.Size ?? 0)),
    nativeCode: claim(nativeSize(module)),
    other: left,
  };
}
