/* The records of PKWARE's APPNOTE.TXT, section 4.3: each one's signature, fixed size and field offsets. */

/** 4.3.7 */
export const LOCAL_HEADER = {
  signature: 0x04034b50,
  size: 30,
  versionNeeded: 4,
  flags: 6,
  method: 8,
  crc32: 14,
  compressedSize: 18,
  nameLength: 26,
  extraLength: 28,
} as const;

/** 4.3.12 */
export const CENTRAL_HEADER = {
  signature: 0x02014b50,
  size: 46,
  flags: 8,
  method: 10,
  time: 12,
  date: 14,
  crc32: 16,
  compressedSize: 20,
  uncompressedSize: 24,
  nameLength: 28,
  extraLength: 30,
  commentLength: 32,
  localHeaderOffset: 42,
} as const;

/** 4.3.14 */
export const ZIP64_END = {
  signature: 0x06064b50,
  size: 56,
  entries: 32,
  directorySize: 40,
  directoryOffset: 48,
} as const;

/** 4.3.15 */
export const ZIP64_LOCATOR = { signature: 0x07064b50, size: 20, endOffset: 8 } as const;

/** 4.3.16 */
export const END = {
  signature: 0x06054b50,
  size: 22,
  disk: 4,
  entries: 10,
  directorySize: 12,
  directoryOffset: 16,
  commentLength: 20,
} as const;

/** 4.4.4 */
export const ENTRY_FLAGS = { encrypted: 0x0001, dataDescriptor: 0x0008, utf8: 0x0800 } as const;

/** 4.4.5 */
export const METHOD = { stored: 0, deflated: 8 } as const;

/** 4.5.2 and 4.6.1 */
export const EXTRA_FIELD = { zip64: 0x0001, ntfs: 0x000a, extendedTimestamp: 0x5455, unicodePath: 0x7075 } as const;

/** A 32-bit field with this value has its real value in a zip64 record. */
export const IN_ZIP64 = 0xffffffff;

/** `JM`, then major version 1 and minor version 0. A zip follows. */
export const JMOD_MAGIC: readonly number[] = [0x4a, 0x4d, 1, 0];
