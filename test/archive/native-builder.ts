/* The headers of native programs and libraries, around any bytes. None of them could run. */
import { bytesOf, type Content, fields } from './bytes.ts';

export type NativeFormat = 'elf' | 'pe' | 'mach-o';

interface NativeOptions {
  readonly body?: Content;
  readonly library?: boolean;
}

function elf(body: Buffer, library: boolean): Buffer {
  const programHeaders = Buffer.alloc(2 * 56);
  programHeaders.writeUInt32LE(library ? 1 : 6, 0);
  programHeaders.writeUInt32LE(library ? 2 : 3, 56);
  const sectionHeaders = 64 + programHeaders.length + body.length;
  return Buffer.concat([
    bytesOf('\x7fELF\x02\x01\x01'.padEnd(16, '\0')),
    fields([2, 3], [2, 62], [4, 1], [8, 0], [8, 64], [8, sectionHeaders], [4, 0]),
    fields([2, 64], [2, 56], [2, 2], [2, 64], [2, 1], [2, 0]),
    programHeaders,
    body,
    Buffer.alloc(64),
  ]);
}

function machO(body: Buffer, library: boolean): Buffer {
  return Buffer.concat([
    fields([4, 0xfeedfacf], [4, 0x0100000c], [4, 0], [4, library ? 6 : 2], [4, 1], [4, 72], [4, 0], [4, 0]),
    fields([4, 0x19], [4, 72]),
    bytesOf('__DATA'.padEnd(16, '\0')),
    fields([8, 0], [8, body.length], [8, 32 + 72], [8, body.length], [4, 3], [4, 3], [4, 0], [4, 0]),
    body,
  ]);
}

/** A PE32 file of one section. With `managed`, its CLI header directory points at the body. */
export function buildPe({ body = 'code', library = false, managed = false, signatureOffset = 0x80 } = {}): Buffer {
  const content = bytesOf(body);
  const optional = signatureOffset + 24;
  const headers = Buffer.alloc(optional + 224 + 40);
  fields([2, 0x5a4d], [2, 0x90], [2, 3]).copy(headers);
  headers.writeUInt16LE(0x40, 0x18);
  headers.writeUInt32LE(signatureOffset, 0x3c);
  fields([4, 0x4550], [2, 0x14c], [2, 1]).copy(headers, signatureOffset);
  fields([2, 224], [2, library ? 0x2102 : 0x102], [2, 0x10b]).copy(headers, optional - 4);
  headers.writeUInt32LE(16, optional + 92);
  if (managed) fields([4, 0x2000], [4, 72]).copy(headers, optional + 96 + 14 * 8);
  fields([4, content.length], [4, 0x2000], [4, content.length], [4, headers.length]).copy(headers, optional + 224 + 8);
  return Buffer.concat([headers, content]);
}

export function buildNative(format: NativeFormat, { body = 'code', library = false }: NativeOptions = {}): Buffer {
  if (format === 'pe') return buildPe({ body: body as string, library });
  return (format === 'elf' ? elf : machO)(bytesOf(body), library);
}

/** As `lipo` joins an x86_64 file and an arm64 one. */
export function buildUniversal(...slices: [Buffer, Buffer]): Buffer {
  const header = Buffer.alloc(64);
  header.writeUInt32BE(0xcafebabe);
  header.writeUInt32BE(slices.length, 4);
  for (const [i, cputype] of [0x01000007, 0x0100000c].entries()) {
    header.writeUInt32BE(cputype, 8 + 20 * i);
    header.writeUInt32BE(header.length + i * slices[0].length, 16 + 20 * i);
    header.writeUInt32BE(slices[i].length, 20 + 20 * i);
  }
  return Buffer.concat([header, ...slices]);
}
