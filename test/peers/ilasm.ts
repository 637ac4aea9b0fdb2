/** Judges our ILAsm text by a round trip: Microsoft's ilasm assembles it, and ildasm compares the result with the original. */
import { execFile } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { TextSink } from '../../src/binary/text-sink.ts';
import { type IlasmOptions, printModule } from '../../src/dotnet/ilasm/print-module.ts';
import { NIL } from '../../src/dotnet/metadata/token.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { normalise } from './ilasm-normalise.ts';
import { ILASM, ILDASM, inParallel, scratch } from './tools.ts';

const execute = promisify(execFile);
/** Both tools loop for ever on some odd files. */
const PEER_LIMITS = { maxBuffer: 2 ** 29 - 24, timeout: Number(process.env.BYTELENS_PEER_SECONDS ?? 600) * 1000 };

function writeText(module: DotnetModule, options: IlasmOptions, path: string): void {
  const file = openSync(path, 'w');
  const out = new TextSink();
  try {
    for (const _ of printModule(out, module, options)) if (out.length > 1 << 20) writeFileSync(file, out.take());
    writeFileSync(file, out.take());
  } finally {
    closeSync(file);
  }
}

/** ilasm reads each embedded resource from a file of the resource's name. */
function extractResources(module: DotnetModule, folder: string): void {
  const { ManifestResource } = module.tables;
  for (const row of ManifestResource) {
    const name = ManifestResource.Name(row);
    if (ManifestResource.Implementation(row) !== NIL) continue;
    if (name !== basename(name)) throw new Error(`the resource name ${name} is a path`);
    writeFileSync(join(folder, name), module.resourceAt(ManifestResource.Offset(row)));
  }
}

async function ildasm(path: string): Promise<string[]> {
  const { stdout } = await execute(ILDASM, [path], { encoding: 'latin1', ...PEER_LIMITS });
  return normalise(stdout);
}

/** The first difference after a round trip, if there is one. */
export async function roundTrip(path: string, options: IlasmOptions = {}): Promise<string | undefined> {
  const folder = mkdtempSync(join(scratch('ilasm'), 'trip-'));
  try {
    const module = new DotnetModule(readFileSync(path));
    writeText(module, options, join(folder, 'text.il'));
    extractResources(module, folder);
    await execute(ILASM, ['-dll', '-quiet', '-nologo', '-output=rebuilt.dll', 'text.il'], {
      cwd: folder,
      ...PEER_LIMITS,
    });
    const expected = await ildasm(path);
    const found = await ildasm(join(folder, 'rebuilt.dll'));
    const at = expected.findIndex((line, index) => line !== found[index]);
    if (at < 0 && found.length === expected.length) return undefined;
    return `${path}: statement ${at + 1}\n  original: ${expected.at(at)}\n  rebuilt:  ${found.at(at)}`;
  } catch (error) {
    const { message, stdout = '' } = error as Error & { stdout?: string };
    return `${path}: ${`${message}${stdout}`.slice(0, 1000)}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function compareWithIlasm(paths: string[]): Promise<{ compared: number; differences: string[] }> {
  const differences = await inParallel(paths, roundTrip);
  return { compared: paths.length, differences: differences.filter((difference) => difference !== undefined) };
}
