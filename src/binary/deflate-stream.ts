/** Deflated bytes, and what their container declares that they inflate to. */
export interface DeflateStream {
  readonly deflated: Uint8Array;
  readonly size: number;
  readonly crc32: number;
}
