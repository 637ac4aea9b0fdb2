import { createRequire } from 'node:module';
import { join } from 'node:path';
import { DiskHost } from '../node/disk-host.ts';
import { explorerInputs } from '../node/explorer-inputs.ts';
import { serveExplorer } from '../node/explorer-server.ts';
import { surroundingsOf } from '../node/explorer-surroundings.ts';
import { servedDisk } from '../node/served-disk.ts';
import type { Watcher } from '../workspace/watcher.ts';

export interface ExploreOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly ref?: readonly string[];
  readonly search: boolean;
  readonly beside?: boolean;
  readonly json?: boolean;
}

/** The server keeps the process alive until it is interrupted. */
export async function explore(paths: readonly string[], options: ExploreOptions): Promise<void> {
  const watcher: Watcher = { onFault: ({ message }) => console.error(`passed over ${message}`) };
  const named = options.ref ?? [];
  const { pdbs, refs: found } = options.search
    ? surroundingsOf(paths, named, options.beside ?? false)
    : { pdbs: [], refs: [] };
  const refs = [...named, ...found];
  const host = new DiskHost(servedDisk([...paths, ...pdbs, ...refs]));
  const address = await serveExplorer(
    join(__dirname, '../explorer'),
    { host, list: () => explorerInputs(host, paths, { pdbs, refs }, watcher) },
    options.port ?? 0,
  );
  console.log(options.json ? JSON.stringify({ address }) : address);
  if (process.stderr.isTTY) console.error('The explorer is served to this machine only. Press Ctrl+C to stop.');
  if (process.stderr.isTTY && paths.length > 0 && options.search && !options.beside)
    console.error('Add --beside to follow references into the libraries that lie beside an input.');
  if (!options.open) return;
  const sayNoBrowser = (): void => console.error('No browser could be started: open the address yourself.');
  // The command line is CommonJS, and the bundler would wrap this ES module's default export a second time.
  const { default: open }: typeof import('open') = createRequire(__filename)('open');
  await open(address).catch(sayNoBrowser);
}
