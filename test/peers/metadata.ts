/** Compares every row, heap entry, method header, opcode count and source line with System.Reflection.Metadata. */
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FormatError } from '../../src/binary/errors.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { findPdb } from '../../src/dotnet/pdb/find-pdb.ts';
import { dumpMetadata } from './metadata-dump.ts';
import { buildCSharpDriver, type Comparison, driverSource } from './tools.ts';

/** The driver's text for each path in turn. It is empty for a file that System.Reflection.Metadata cannot open. */
export async function* metadataReaderDumps(paths: readonly string[]): AsyncGenerator<string> {
  if (paths.length === 0) return;
  const driver = buildCSharpDriver(driverSource('MetadataDump.cs'));
  const child = spawn('dotnet', [driver], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = new Promise((done) => child.on('close', done));
  child.stdin.end(paths.map((path) => resolve(path)).join('\0'));
  let chunks: Buffer[] = [];
  let received = 0;
  let wanted = 4;
  for await (const chunk of child.stdout) {
    chunks.push(chunk);
    received += chunk.length;
    if (received < wanted) continue;
    let pending = Buffer.concat(chunks);
    for (;;) {
      wanted = pending.length < 4 ? 4 : 4 + pending.readUInt32LE(0);
      if (pending.length < wanted) break;
      yield pending.toString('utf8', 4, wanted);
      pending = pending.subarray(wanted);
    }
    chunks = [pending];
    received = pending.length;
  }
  if ((await exited) !== 0) throw new Error('the System.Reflection.Metadata driver failed');
}

function ourDump(path: string): string {
  const beside = (name: string): Uint8Array | undefined => {
    const file = join(dirname(path), name);
    return existsSync(file) ? readFileSync(file) : undefined;
  };
  try {
    const module = new DotnetModule(readFileSync(path));
    return dumpMetadata(module, findPdb(module, beside, basename(path)).pdb);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return error.message;
  }
}

function firstDifference(ours: string, theirs: string): string {
  const ourLines = ours.split('\n');
  const theirLines = theirs.split('\n');
  const at = theirLines.findIndex((line, i) => line !== ourLines[i]);
  const show = (line: string | undefined): string => JSON.stringify(line?.slice(0, 300));
  return `ours ${show(ourLines.at(at))}, theirs ${show(theirLines.at(at))}`;
}

/** Files that System.Reflection.Metadata cannot open, such as native DLLs, are not counted. */
export async function compareWithMetadataReader(paths: string[]): Promise<Comparison> {
  const differences: string[] = [];
  let compared = 0;
  let index = 0;
  for await (const theirs of metadataReaderDumps(paths)) {
    const path = paths[index++];
    if (theirs === '') continue;
    compared++;
    const ours = ourDump(path);
    if (ours !== theirs) differences.push(`${path}: ${firstDifference(ours, theirs)}`);
  }
  return { compared, differences };
}
