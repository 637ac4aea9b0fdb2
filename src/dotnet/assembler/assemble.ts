/** ILAsm text to a module. See docs/assembler.md. */
import { LIMITS } from '../../binary/limits.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { writeModule } from '../writer/write-module.ts';
import type { BodyReader } from './code/body.ts';
import { addPdb, type PdbKind } from './debug-info.ts';
import type { Diagnostic } from './diagnostics.ts';
import { completeImage } from './image.ts';
import { Job } from './job.ts';
import { runtimeConfigOf } from './runtime-config.ts';
import type { SourceMap } from './source-map.ts';
import { Start } from './start.ts';
import { TopLevel } from './syntax/top-level.ts';
import type { ReadFile } from './text/preprocessor.ts';
import { Sources, stemOf } from './text/sources.ts';

export interface AssembleOptions {
  /** What diagnostics and the PDB call the text. */
  readonly sourceName?: string;
  /** The name of the file to be. It names the PDB, and the module and assembly if the text does not. */
  readonly fileName?: string;
  /** For `#include` and for embedded resources. Without it there are no other files. */
  readonly readFile?: ReadFile;
  /** Names for which `#ifdef` holds. */
  readonly defines?: readonly string[];
  /** Makes a Portable PDB as a file of its own. */
  readonly pdb?: PdbKind;
}

export interface AssembledModule {
  readonly bytes: Uint8Array;
  readonly pdb: Uint8Array | undefined;
  /** For a module with an entry point: the `.runtimeconfig.json` that `dotnet` needs beside it. */
  readonly runtimeConfig: string | undefined;
  /** For a bare body or lone methods: the global method to run. The entry point only prints its result. */
  readonly start: { readonly name: string; readonly token: Token } | undefined;
  readonly sourceMap: SourceMap;
}

export interface Assembled {
  /** `undefined` when there is an error. */
  readonly module: AssembledModule | undefined;
  /** Errors and warnings, in the order of the text. */
  readonly diagnostics: readonly Diagnostic[];
}

const WHOLE_TEXT = { from: 0, to: 0 };
/** Such a name that the text never defines is taken for the framework's. */
const FRAMEWORK_NAME = /^System\.\w/;

function read(
  sourceName: string,
  source: string | Uint8Array,
  options: AssembleOptions,
  frameworkTypes: readonly string[],
): { job: Job; bareBody: BodyReader | undefined } {
  const isTooLong = source.length > LIMITS.ilSourceSize.most;
  const job = new Job(
    new Sources(sourceName, isTooLong ? '' : source),
    options.readFile ?? (() => undefined),
    new Set(frameworkTypes),
  );
  if (isTooLong) job.diagnostics.error(WHOLE_TEXT, `This goes past the limit of ${LIMITS.ilSourceSize.text}.`);
  for (const name of options.defines ?? []) job.tokens.define(name);
  const topLevel = new TopLevel(job);
  topLevel.read();
  return { job, bareBody: topLevel.bareBody };
}

function write(
  job: Job,
  start: Start | undefined,
  fileName: string,
  options: AssembleOptions,
): AssembledModule | undefined {
  const { module, diagnostics } = job;
  completeImage(job, fileName);
  start?.finish();
  if (diagnostics.errorCount > 0) return undefined;
  const pdb = addPdb(job, `${stemOf(fileName)}.pdb`, options.pdb);
  return {
    bytes: writeModule(module).bytes,
    pdb,
    runtimeConfig: module.entryPoint === NIL ? undefined : runtimeConfigOf(module),
    start: start && { name: start.method.name, token: start.method.token },
    sourceMap: job.sourceMap.build(job.sources),
  };
}

/** Bytes are UTF-8, or UTF-16 with a byte order mark. Nothing that the text holds makes this throw. */
export function assemble(source: string | Uint8Array, options: AssembleOptions = {}): Assembled {
  const { sourceName = 'program.il', fileName = `${stemOf(sourceName)}.dll` } = options;
  let { job, bareBody } = read(sourceName, source, options, []);
  // That a name is never defined is known only at the end, when it already has a row of the wrong table.
  const frameworkTypes = job.types.missing.map(({ fullName }) => fullName).filter((name) => FRAMEWORK_NAME.test(name));
  if (frameworkTypes.length > 0 && !job.tokens.hasSkippedBlock)
    ({ job, bareBody } = read(sourceName, source, options, frameworkTypes));

  const { diagnostics } = job;
  if (job.tokens.previousEnd === 0)
    diagnostics.error(WHOLE_TEXT, 'There is no IL here. A few instructions are enough to start.');
  const module = job.attempt(WHOLE_TEXT, () => {
    const start = Start.choose(job, bareBody);
    if (!job.tokens.hasSkippedBlock) job.types.reportMissing();
    job.members.addRows();
    job.doWaitingWork();
    job.data.addToModule();
    return diagnostics.errorCount === 0 ? write(job, start, fileName, options) : undefined;
  });
  return { module, diagnostics: diagnostics.all };
}
