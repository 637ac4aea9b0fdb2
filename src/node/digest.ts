import { hash } from 'node:crypto';
import type { DigestAlgorithm } from '../binary/digest-algorithm.ts';

/** `#digest` in Node. */
export function digest(algorithm: DigestAlgorithm, bytes: Uint8Array): Uint8Array {
  return hash(algorithm, bytes, 'buffer');
}

export function hexDigest(algorithm: DigestAlgorithm, bytes: Uint8Array): string {
  return hash(algorithm, bytes);
}
