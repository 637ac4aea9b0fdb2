/** What the programs in test/engine/programs print on .NET. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

export const BUILDS = ['Release', 'Debug'];
export const STANDARD_INPUT = 'first\r\n\nlast, unended';

/** Standard output, and then the exit status. */
export function transcript(output: string, status: number | null): string {
  return `${output}exit ${status}\n`;
}

/** A Debug build has a file of its own only where it differs. */
export function recordingPath(folder: string, name: string, build: string): string {
  return join(folder, 'recorded', build === 'Debug' ? `${name}.debug.txt` : `${name}.txt`);
}

export function recordedNames(folder: string): string[] {
  const files = readdirSync(join(folder, 'recorded')).filter((file) => !file.endsWith('.debug.txt'));
  return files.map((file) => basename(file, '.txt'));
}

export function recording(folder: string, name: string, build: string): string {
  const own = recordingPath(folder, name, build);
  return readFileSync(existsSync(own) ? own : recordingPath(folder, name, 'Release'), 'utf8');
}
