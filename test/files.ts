import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** `path` counts from test/fixtures. */
export function fixturePath(path: string): string {
  return join(import.meta.dirname, 'fixtures', path);
}

export function readFixture(path: string): Buffer {
  return readFileSync(fixturePath(path));
}

/** The caller removes it. */
export function temporaryFolder(): string {
  return mkdtempSync(join(tmpdir(), 'bytelens-'));
}

/** Makes the folders on the way, and gives the file's path. */
export function writeUnder(folder: string, name: string, content: Uint8Array | string): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** The number of the first line of a source file that holds `text`. */
export function lineWith(path: string, text: string): number {
  return (
    readFileSync(path, 'utf8')
      .split('\n')
      .findIndex((line) => line.includes(text)) + 1
  );
}
