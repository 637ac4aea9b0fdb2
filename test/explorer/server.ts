import { spawn } from 'node:child_process';
import { once } from 'node:events';

interface Explorer {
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
