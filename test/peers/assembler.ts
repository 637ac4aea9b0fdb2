/** Judges our assembler by Microsoft's: both assemble a source, and `dotnet` runs both results. */
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { asm } from '../../src/commands/asm.ts';
import { formatDiagnostic } from '../../src/dotnet/assembler/diagnostics.ts';
import { open } from '../../src/node/index.ts';
import { type Comparison, ILASM, inParallel, scratch } from './tools.ts';

const TIMEOUT = Number(process.env.BYTELENS_PEER_SECONDS ?? 60) * 1000;

function ending(program: string, args: string[], cwd?: string): Promise<{ status: unknown; stdout: string }> {
  return new Promise((done) => {
    const child = execFile(program, args, { cwd, timeout: TIMEOUT, maxBuffer: 1 << 28 }, (error, stdout) =>
      done({ status: error?.code ?? error?.signal ?? 0, stdout }),
    );
    child.stdin?.end();
  });
}

export function ilSourcesUnder(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return /\.il$/i.test(path) ? [path] : [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => ilSourcesUnder(join(path, name)));
}

/** `undefined` when ilasm refuses the source, and otherwise how ours differs, which is empty if it does not. */
async function compareSource(source: string): Promise<string | undefined> {
  const folder = mkdtempSync(join(scratch('assembler'), 'source-'));
  const fileName = `${basename(source, '.il')}.dll`;
  const [theirs, ours] = ['ilasm', 'bytelens'].map((name) => join(folder, name, fileName));
  try {
    for (const path of [theirs, ours]) mkdirSync(dirname(path));
    const built = await ending(
      ILASM,
      ['-dll', '-quiet', '-nologo', `-output=${theirs}`, resolve(source)],
      dirname(source),
    );
    if (built.status !== 0) return undefined;
    const { module, diagnostics } = asm(open(source), { fileName });
    if (module === undefined) return diagnostics.map(formatDiagnostic).join('\n');
    if (module.runtimeConfig === undefined || module.start !== undefined) return '';
    const config = join(folder, 'runtimeconfig.json');
    writeFileSync(ours, module.bytes);
    writeFileSync(config, module.runtimeConfig);
    const run = async (path: string): Promise<string> => {
      const { status, stdout } = await ending('dotnet', ['exec', '--runtimeconfig', config, path]);
      return `status ${status}, output ${JSON.stringify(stdout.replaceAll(dirname(path), ''))}`;
    };
    const [expected, found] = [await run(theirs), await run(ours)];
    // A program that prints an address differs from itself, and then only its status can be compared.
    const hasSameStatus = expected.split(',')[0] === found.split(',')[0];
    if (expected !== found && hasSameStatus && expected !== (await run(theirs))) return '';
    return expected === found
      ? ''
      : `${source}\n  ilasm's: ${expected.slice(0, 300)}\n  ours:    ${found.slice(0, 300)}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Only the sources that ilasm accepts are counted. */
export async function compareWithIlasmOnSources(sources: readonly string[]): Promise<Comparison> {
  const results = (await inParallel(sources, compareSource)).filter((result) => result !== undefined);
  return { compared: results.length, differences: results.filter((result) => result !== '') };
}
