import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixturePath } from '../files.ts';

const FOLDER = fixturePath('dotnet');

export function fixture(path: string): Uint8Array {
  return new Uint8Array(readFileSync(join(FOLDER, path)));
}

/** Every compiled module and PDB. */
export function compiledFixtures(): string[] {
  const paths = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => /\.(dll|exe|netmodule|pdb)$/.test(path)).sort();
}

/** A copy with `patch` written at `offset`. */
export function patched(bytes: Uint8Array, offset: number, patch: ArrayLike<number>): Uint8Array {
  const copy = bytes.slice();
  copy.set(patch, offset);
  return copy;
}
