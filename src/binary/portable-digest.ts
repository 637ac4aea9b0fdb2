import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { DigestAlgorithm } from './digest-algorithm.ts';
import { hexBytes } from './text.ts';

const HASHES = { md5, sha1, sha256, sha384, sha512 };

/** `#digest` outside Node. */
export function digest(algorithm: DigestAlgorithm, bytes: Uint8Array): Uint8Array {
  return HASHES[algorithm](bytes);
}

export function hexDigest(algorithm: DigestAlgorithm, bytes: Uint8Array): string {
  return hexBytes(digest(algorithm, bytes));
}
