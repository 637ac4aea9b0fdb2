// @ts-expect-error The build for browsers turns this file into a module of its bytes.
import bytes from '../../../corlib/corlib.dll';

export function classLibrary(): Uint8Array {
  return bytes;
}
