import { readFileSync } from 'node:fs';

/** This file and each of its builds lie two folders below the package's root. */
export function classLibrary(): Uint8Array {
  const { buffer, byteOffset, length } = readFileSync(new URL('../../corlib/corlib.dll', import.meta.url));
  return new Uint8Array(buffer, byteOffset, length);
}
