/** What the Windows loader reads: the import of mscoree.dll, the entry stub, exports and thread-local storage. */
import { compareText, hex } from '../../binary/text.ts';
import { checkFits, WriteError } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import { EXPORTS, IMPORT } from '../pe/native-linkage.ts';
import type { Directory } from '../pe/pe-headers.ts';
import { MACHINE_X64, MACHINE_X86 } from './image-settings.ts';
import type { ImageWriter } from './image-writer.ts';
import { encodeUtf8 } from './primitives.ts';

interface PlacedExport {
  readonly ordinal: number;
  readonly name: string | undefined;
  /** The address of its vtable slot. */
  readonly slot: () => number;
}

/** `jmp [cell]`, or on x64 `mov rax, [cell]; jmp rax`. Returns its address. */
function writeJump(image: ImageWriter, cell: () => number): number {
  const { out, settings } = image;
  if (settings.machine !== (settings.is64Bit ? MACHINE_X64 : MACHINE_X86)) {
    throw new WriteError(
      `native stubs are written for x86 in PE32 and x64 in PE32+, not for machine ${hex(settings.machine)}`,
    );
  }
  // It is the operand that must be aligned.
  out.zeros(2).align(image.pointerSize).length -= 2;
  const start = image.rva;
  out.u16be(settings.is64Bit ? 0x48a1 : 0xff25);
  image.pointer(cell);
  if (settings.is64Bit) out.u16be(0xffe0);
  return start;
}

function writeName(image: ImageWriter, name: string): number {
  const { rva } = image;
  image.out.bytes(encodeUtf8(name)).u8(0);
  return rva;
}

/** ECMA-335 II.25.3.1. `cells` is the file offset of room for two pointers, in the same section. */
export function writeStartupStub(image: ImageWriter, cells: number): void {
  const { out, pointerSize } = image;
  const ImportAddressTable = image.rvaOf(cells);
  out.align(2);
  const hint = image.rva;
  out.u16le(0);
  writeName(image, image.settings.isDll ? '_CorDllMain' : '_CorExeMain');
  const Name = writeName(image, 'mscoree.dll');
  const lookups = image.place(pointerSize, () => out.u32le(hint).zeros(2 * pointerSize - 4));
  out.patchU32le(cells, hint);
  image.directories.IAT = { VirtualAddress: ImportAddressTable, Size: 2 * pointerSize };
  image.directories.Import = image.place(4, () => {
    const start = out.length;
    const ImportLookupTable = lookups.VirtualAddress;
    writeLayout(out, IMPORT, { ImportLookupTable, TimeDateStamp: 0, ForwarderChain: 0, Name, ImportAddressTable });
    out.zeros(out.length - start);
  });
  image.entryPoint = writeJump(image, () => ImportAddressTable);
}

/** PE format, "The .edata Section" */
export function writeExports(image: ImageWriter, library: string, exports: readonly PlacedExport[]): void {
  const { out } = image;
  const stubs = new Map(exports.map(({ ordinal, slot }) => [ordinal, writeJump(image, slot)]));
  if (stubs.size < exports.length) throw new WriteError('two exports have the same ordinal');
  const ordinals = [...stubs.keys()].sort((a, b) => a - b);
  const OrdinalBase = ordinals[0];
  const count = ordinals[ordinals.length - 1] - OrdinalBase + 1;
  checkFits(count, 0x1_0000, 'ordinals from the first export to the last');
  // The loader searches the names by halves.
  const named = exports
    .flatMap(({ name, ordinal }) => (name ? [{ name, ordinal }] : []))
    .sort((a, b) => compareText(a.name, b.name));
  const names = named.map(({ name }) => writeName(image, name));
  const Name = writeName(image, library);
  const table = (length: number, write: (index: number) => void): number =>
    image.place(4, () => {
      for (let i = 0; i < length; i++) write(i);
    }).VirtualAddress;
  const tables = {
    ExportAddressTable: table(count, (i) => out.u32le(stubs.get(OrdinalBase + i) ?? 0)),
    NamePointers: table(names.length, (i) => out.u32le(names[i])),
    OrdinalTable: table(names.length, (i) => out.u16le(named[i].ordinal - OrdinalBase)),
  };
  const counts = { OrdinalBase, AddressTableEntries: count, NumberOfNamePointers: names.length };
  image.directories.Export = image.place(4, () =>
    writeLayout(out, EXPORTS, {
      Flags: 0,
      TimeDateStamp: 0,
      MajorVersion: 0,
      MinorVersion: 0,
      Name,
      ...counts,
      ...tables,
    }),
  );
}

/** PE format, "The .tls Section". `data` is what each thread gets a copy of. */
export function writeTlsDirectory(image: ImageWriter, data: Directory): void {
  const { out, pointerSize } = image;
  const index = image.place(pointerSize, () => out.zeros(pointerSize));
  const callbacks = image.place(pointerSize, () => out.zeros(pointerSize));
  const pointers = [
    data.VirtualAddress,
    data.VirtualAddress + data.Size,
    index.VirtualAddress,
    callbacks.VirtualAddress,
  ];
  image.directories.TLS = image.place(pointerSize, () => {
    for (const target of pointers) image.pointer(() => target);
    out.u32le(0).u32le(0);
  });
}
