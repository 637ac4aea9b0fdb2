/* Puts the result of `asm` on disk. */
import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { AssembledModule } from '../dotnet/assembler/assemble.ts';
import type { Entry } from '../workspace/host.ts';
import { InputError } from '../workspace/input-error.ts';
import { writeWhole } from './write-whole.ts';

/** Where the assembly goes: to `output`, into it if it is a folder, or else beside the source. */
export function assemblyPathOf(source: Entry, output: string | undefined): { path: string; fileName: string } {
  const isOnDisk = source.container === undefined && existsSync(source.path) && statSync(source.path).isFile();
  if (output === '' || (output === undefined && !isOnDisk)) throw new InputError('give the file to write with -o');
  const given = output ?? dirname(source.path);
  const isFolder = /[/\\]$/.test(given) || (existsSync(given) && statSync(given).isDirectory());
  const path = isFolder ? join(given, `${parse(source.name).name}.dll`) : given;
  if (isOnDisk && existsSync(path) && realpathSync.native(path) === realpathSync.native(source.path)) {
    throw new InputError(`${path}: not written: it is the source. Name another file with -o.`);
  }
  return { path, fileName: basename(path) };
}

/** Gives the paths that it wrote. A `.runtimeconfig.json` that is there already is the user's, and stays. */
export function writeAssembled({ bytes, pdb, runtimeConfig }: AssembledModule, path: string): string[] {
  writeWhole(path, bytes);
  const written = [path];
  // Nothing goes beside a device such as /dev/null.
  if (!statSync(path).isFile()) return written;
  const stem = join(dirname(path), parse(path).name);
  const add = (file: string, content: string | Uint8Array): void => {
    writeWhole(file, content);
    written.push(file);
  };
  if (pdb !== undefined) add(`${stem}.pdb`, pdb);
  const config = `${stem}.runtimeconfig.json`;
  if (runtimeConfig !== undefined && lstatSync(config, { throwIfNoEntry: false }) === undefined)
    add(config, runtimeConfig);
  return written;
}
