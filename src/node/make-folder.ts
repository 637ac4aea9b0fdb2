import { existsSync, mkdirSync } from 'node:fs';
import { systemPath } from './file-names.ts';

/** With the folders above it. On Windows `mkdirSync` fails for the root of a drive, even though it is there. */
export function makeFolder(path: string): void {
  if (!existsSync(systemPath(path))) mkdirSync(systemPath(path), { recursive: true });
}
