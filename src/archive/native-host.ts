/* Just enough of ELF and Mach-O to tell a program, which may carry a bundle or a zip, and where its own bytes end. */
import { type ByteSource, checkRange } from '../binary/byte-source.ts';
import { startsWith, u16le, viewOf } from '../binary/cursor.ts';
import { u32le, u64le } from './unsigned.ts';

export const ELF_MAGIC: readonly number[] = [0x7f, 0x45, 0x4c, 0x46];
/** 64-bit and little-endian, as every Mac that .NET runs on. */
export const MACH_O_MAGIC: readonly number[] = [0xcf, 0xfa, 0xed, 0xfe];

/** Offsets in the file header of the System V ABI, by `EI_CLASS`. `phentsize` is followed by three more halves. */
const ELF_FIELDS = {
  32: { phoff: 28, shoff: 32, phentsize: 42 },
  64: { phoff: 32, shoff: 40, phentsize: 54 },
} as const;
const ELF_HEADER_SIZE = 64;
const ET_EXEC = 2;
const ET_DYN = 3;
const PT_INTERP = 3;

const MACH_O = { headerSize: 32, filetype: 12, sizeofcmds: 20 } as const;
const MH_EXECUTE = 2;
const SEGMENT_64 = { command: 0x19, size: 72, fileoff: 40, filesize: 48 } as const;
/** `fat_header` and `fat_arch` of `<mach-o/fat.h>`, which are big-endian. */
const FAT = { headerSize: 8, archSize: 20, offset: 8, size: 12 } as const;
const ARCHITECTURES = new Map([
  [0x0100_0007, 'x86_64'],
  [0x0100_000c, 'arm64'],
]);

interface ElfHeader {
  readonly isProgram: boolean;
  /** Of the section header table, which linkers put last. */
  readonly end: number;
}

/** `head` holds at least the file header. */
function readElfHeader(head: Uint8Array): ElfHeader {
  const view = viewOf(head);
  const is64 = head[4] === 2;
  const littleEndian = head[5] === 1;
  const fields = ELF_FIELDS[is64 ? 64 : 32];
  const half = (at: number): number => view.getUint16(at, littleEndian);
  const word = (at: number): number =>
    is64 ? Number(view.getBigUint64(at, littleEndian)) : view.getUint32(at, littleEndian);
  const [phentsize, phnum, shentsize, shnum] = [0, 2, 4, 6].map((at) => half(fields.phentsize + at));

  // A position-independent program has the type of a library, and is told by naming its loader.
  const type = half(16);
  let isProgram = type === ET_EXEC;
  for (let i = 0; type === ET_DYN && i < phnum && !isProgram; i++) {
    const at = word(fields.phoff) + i * phentsize;
    if (at + 4 > head.length) break;
    isProgram = view.getUint32(at, littleEndian) === PT_INTERP;
  }
  // Without the first two program headers, the second of which would name the loader, it cannot be ruled out.
  isProgram ||= type === ET_DYN && phnum > 1 && head.length < ELF_HEADER_SIZE + 2 * phentsize;
  return { isProgram, end: word(fields.shoff) + shentsize * shnum };
}

/** False only when the first bytes of an ELF or Mach-O file show that it is a library or an object file. */
export function mayBeProgram(head: Uint8Array): boolean {
  if (head[0] === ELF_MAGIC[0]) return head.length < ELF_HEADER_SIZE || readElfHeader(head).isProgram;
  return head.length < MACH_O.headerSize || u32le(head, MACH_O.filetype) === MH_EXECUTE;
}

function machOEnd(source: ByteSource, head: Uint8Array): number {
  const size = u32le(head, MACH_O.sizeofcmds);
  checkRange(source, MACH_O.headerSize, size, 'load_commands');
  const commands = source.read(MACH_O.headerSize, size);
  let end = MACH_O.headerSize + size;
  for (let at = 0; at + SEGMENT_64.size <= size; at += Math.max(8, u32le(commands, at + 4))) {
    if (u32le(commands, at) !== SEGMENT_64.command) continue;
    end = Math.max(end, u64le(commands, at + SEGMENT_64.fileoff) + u64le(commands, at + SEGMENT_64.filesize));
  }
  return end;
}

/** Where the headers of an ELF or Mach-O program say that it ends. `head` is its first bytes. */
export function programEnd(source: ByteSource, head: Uint8Array): number {
  const isElf = head[0] === ELF_MAGIC[0];
  checkRange(source, 0, isElf ? ELF_HEADER_SIZE : MACH_O.headerSize, 'header');
  return isElf ? readElfHeader(head).end : machOEnd(source, head);
}

/** One architecture's file inside a universal binary. */
interface Slice {
  readonly architecture: string;
  readonly offset: number;
  readonly size: number;
}

/** The slices of a universal binary that are programs. Unless there is one, nothing here is damage. */
export function programSlices(source: ByteSource): Slice[] {
  const read = (offset: number, size: number): Uint8Array | undefined =>
    offset + size <= source.size ? source.read(offset, size) : undefined;
  const slices: Slice[] = [];
  for (let i = 0, count = source.read(FAT.headerSize - 1, 1)[0]; i < count; i++) {
    const record = read(FAT.headerSize + i * FAT.archSize, FAT.archSize);
    if (record === undefined) break;
    const view = viewOf(record);
    const [cputype, offset, size] = [0, FAT.offset, FAT.size].map((at) => view.getUint32(at));
    const header = read(offset, MACH_O.headerSize);
    const isProgram = header !== undefined && startsWith(header, MACH_O_MAGIC) && mayBeProgram(header);
    // Once one slice is a program, a file that stops before the next is cut off.
    if (isProgram || slices.length > 0) checkRange(source, offset, size, `fat_arch[${i}]`);
    if (isProgram) slices.push({ architecture: ARCHITECTURES.get(cputype) ?? `slice${i}`, offset, size });
  }
  return slices;
}

/** A universal binary starts with CAFEBABE too. No class has a version below 45 or a constant with tag 0. */
export function isFatMachO(head: Uint8Array): boolean {
  return head.length >= 12 && u16le(head, 4) === 0 && head[6] === 0 && head[7] < 45 && head[10] === 0;
}
