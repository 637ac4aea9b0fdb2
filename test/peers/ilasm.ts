/** Judges our ILAsm text by a round trip: Microsoft's ilasm assembles it, and ildasm compares the result with the original. */
import { type ExecFileException, execFile } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual, promisify } from 'node:util';
import { groupBy } from '../../src/binary/maps.ts';
import { TextSink } from '../../src/binary/text-sink.ts';
import { type IlasmOptions, printModule } from '../../src/dotnet/ilasm/print-module.ts';
import { NIL } from '../../src/dotnet/metadata/token.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { normalise } from './ilasm-normalise.ts';
import { type Comparison, ILASM, ILDASM, inParallel, scratch } from './tools.ts';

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

/** The statements of ildasm's text, or how a peer failed. */
type Outcome = readonly string[] | { readonly failure: string };

/** Without the places, which differ between two texts of one module. */
function failureOf(peer: string, error: unknown): Outcome {
  const { code, signal, stdout, stderr } = error as ExecFileException;
  const complaints = `${stdout}\n${stderr}`.match(/\berror\b.*/gi) ?? [];
  return { failure: `${peer} ends with ${signal ?? `status ${code}`}\n${complaints.join('\n')}`.trim() };
}

function ildasm(path: string): Promise<Outcome> {
  return execute(ILDASM, [path], { encoding: 'latin1', ...PEER_LIMITS }).then(
    ({ stdout }) => normalise(stdout),
    (error) => failureOf('ildasm', error),
  );
}

/** What ildasm shows of what ilasm makes of the text that `write` leaves in a new folder. */
async function rebuild(write: (text: string) => unknown): Promise<Outcome> {
  const folder = mkdtempSync(join(scratch('ilasm'), 'trip-'));
  try {
    await write(join(folder, 'text.il'));
    const words = ['-dll', '-quiet', '-nologo', '-output=rebuilt.dll', 'text.il'];
    return await execute(ILASM, words, { cwd: folder, ...PEER_LIMITS }).then(
      () => ildasm(join(folder, 'rebuilt.dll')),
      (error) => failureOf('ilasm', error),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function firstDifference(expected: readonly string[], found: Outcome): string | undefined {
  if ('failure' in found) return [...new Set(found.failure.split('\n'))].join('\n  ').slice(0, 1000);
  const at = expected.findIndex((line, index) => line !== found[index]);
  if (at < 0 && found.length === expected.length) return undefined;
  return `statement ${at + 1}\n  original: ${expected.at(at)}\n  rebuilt:  ${found.at(at)}`;
}

/** Whether the control has the same errors as ours, or gains and loses each statement that ours does. It may lose more. */
export function failsAlike(original: readonly string[], ours: Outcome, control: Outcome): boolean {
  if ('failure' in ours || 'failure' in control) return isDeepStrictEqual(ours, control);
  const [before, afterOurs, afterControl] = [original, ours, control].map((all) => groupBy(all, (each) => each));
  function isShared(statement: string): boolean {
    const [had, has, controlHas] = [before, afterOurs, afterControl].map((all) => all.get(statement)?.length ?? 0);
    return has !== had && controlHas === has;
  }
  return (
    ours.length === original.length &&
    ours.every((statement, at) => statement === original[at] || (isShared(statement) && isShared(original[at])))
  );
}

interface Miss {
  readonly message: string;
  /** Whether the peers do no better alone, and so cannot judge our text. */
  readonly isPeers: boolean;
}

/**
 * The first difference after a round trip, if there is one. It is the peers' if ildasm cannot read the original, or if
 * ildasm's own text fares as ours does.
 */
export async function roundTrip(path: string, options: IlasmOptions = {}): Promise<Miss | undefined> {
  const miss = (problem: string, isPeers: boolean): Miss => ({ message: `${path}: ${problem}`, isPeers });
  try {
    const ours = await rebuild((text) => {
      const module = new DotnetModule(readFileSync(path));
      writeText(module, options, text);
      extractResources(module, dirname(text));
    });
    const original = await ildasm(path);
    if ('failure' in original) return miss(`on the original, ${original.failure}`, true);
    const difference = firstDifference(original, ours);
    if (difference === undefined) return undefined;
    const control = await rebuild((text) => execute(ILDASM, [path, `-out=${text}`], PEER_LIMITS));
    return miss(difference, failsAlike(original, ours, control));
  } catch (error) {
    return miss(String(error), false);
  }
}

export async function compareWithIlasm(paths: string[]): Promise<Comparison> {
  const misses = (await inParallel(paths, roundTrip)).filter((miss) => miss !== undefined);
  const [unjudged, differences] = [true, false].map((isPeers) =>
    misses.filter((miss) => miss.isPeers === isPeers).map(({ message }) => message),
  );
  return { compared: paths.length - unjudged.length, differences, unjudged };
}
