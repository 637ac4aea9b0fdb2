/** Runs a program on .NET under the settings that define what the engine must do. */
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { STANDARD_INPUT, transcript } from '../engine/recordings.ts';
import { scratch } from './tools.ts';

const SETTINGS = {
  DOTNET_TieredCompilation: '0',
  DOTNET_JITMinOpts: '1',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  TZ: 'UTC',
};
const ABORTED = 134;

export function transcriptOnDotnet(assembly: string, args: readonly string[]): string {
  const config = join(scratch('programs'), 'any.runtimeconfig.json');
  const framework = { name: 'Microsoft.NETCore.App', version: '10.0.0' };
  writeFileSync(config, JSON.stringify({ runtimeOptions: { tfm: 'net10.0', framework } }));
  const { stdout, status, signal } = spawnSync('dotnet', ['exec', '--runtimeconfig', config, assembly, ...args], {
    input: STANDARD_INPUT,
    env: { ...process.env, ...SETTINGS },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return transcript(stdout, signal === 'SIGABRT' ? ABORTED : status);
}
