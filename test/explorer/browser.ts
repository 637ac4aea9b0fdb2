/** Chromium and `bytelens explore`, for the tests and the benchmark. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

function chromiumPath(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const path = process.env.BYTELENS_CHROMIUM ?? onPath.find((each) => existsSync(each));
  if (path === undefined) throw new Error('no chromium on PATH: install it, or name one in BYTELENS_CHROMIUM');
  return path;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: chromiumPath(), args: QUIET_FLAGS });
}

export interface Explorer {
  readonly address: string;
  stop(): void;
}

export async function startExplorer(...words: string[]): Promise<Explorer> {
  const server = spawn(process.execPath, ['dist/cli/bytelens.cjs', 'explore', '--no-open', ...words], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [first] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  if (!Buffer.isBuffer(first)) throw new Error(`explore ended with status ${first}`);
  return { address: `${first}`.trim(), stop: () => server.kill() };
}
