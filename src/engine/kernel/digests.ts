/** The hash functions of `System.Security.Cryptography`. */
import { digest } from '#digest';
import type { DigestAlgorithm } from '../../binary/digest-algorithm.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { GuestArray } from '../runtime/values.ts';

/** By the bytes of the hash. */
const ALGORITHMS = new Map<number, DigestAlgorithm>([
  [16, 'md5'],
  [20, 'sha1'],
  [32, 'sha256'],
  [48, 'sha384'],
  [64, 'sha512'],
]);

export function digestBodies(kernel: Kernel): KernelBodies {
  const byte = kernel.coreType('System.Byte');
  return {
    Compute: () => (size: number, source: GuestArray) => {
      kernel.spend(source.length);
      const hash = kernel.newArray(byte, size);
      (hash.data as Uint8Array).set(digest(ALGORITHMS.get(size) as DigestAlgorithm, source.data as Uint8Array));
      return hash;
    },
  };
}
