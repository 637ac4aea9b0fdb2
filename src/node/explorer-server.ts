/** Serves the explorer's site and its inputs, to this machine alone. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { type Entry, readAll } from '../workspace/host.ts';
import { isInputFault } from '../workspace/input-error.ts';
import type { DiskHost } from './disk-host.ts';
import type { ExplorerInputs } from './explorer-inputs.ts';
import { systemFault } from './system-fault.ts';

const LOOPBACK = '127.0.0.1';
const INPUTS = '/inputs/';

/** The page's own policy, in index.html, is stricter: only the stepper's worker has to compile code. */
const HEADERS = {
  'Content-Security-Policy': "default-src 'self'; script-src 'self' 'unsafe-eval'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

interface InputSource {
  readonly host: DiskHost;
  /** Reads through `host`. */
  readonly list: () => ExplorerInputs;
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${reason}\n`);
}

/** Another site may point its own name at this address. A forwarded port differs from ours, and does no harm. */
function isForLoopback({ headers }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? '');
}

/** A file is asked for by its position, so no request ever names a path. */
function entriesNamed(name: string, { index, entries }: ExplorerInputs): readonly Entry[] | undefined {
  if (name === 'batch') return entries.filter((_, position) => index.files[position].isBatched);
  return /^\d+$/.test(name) && Number(name) < entries.length ? [entries[Number(name)]] : undefined;
}

function send(response: ServerResponse, type: string, body: string | Uint8Array): void {
  response
    .writeHead(200, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body), 'Cache-Control': 'no-store' })
    .end(body);
}

/** The inputs are listed anew for each index, and no file stays open, so a reload shows a new build. */
function inputServer({ host, list }: InputSource): (path: string, response: ServerResponse) => void {
  let inputs = list();
  host.close();

  function serve(path: string, response: ServerResponse): void {
    if (path === 'index.json') {
      inputs = list();
      send(response, 'application/json', JSON.stringify(inputs.index));
      return;
    }
    const folder = `${inputs.index.version}/`;
    const entries = path.startsWith(folder) ? entriesNamed(path.slice(folder.length), inputs) : undefined;
    if (entries === undefined) refuse(response, 404, 'Not found.');
    else
      send(
        response,
        'application/octet-stream',
        entries.length === 1 ? readAll(entries[0]) : Buffer.concat(entries.map(readAll)),
      );
  }

  return (path, response) => {
    try {
      serve(path, response);
    } catch (error) {
      if (!isInputFault(error)) throw error;
      refuse(response, 410, error.message);
    } finally {
      host.close();
    }
  };
}

/** Gives the address. Port 0 is any that is free. */
export async function serveExplorer(site: string, source: InputSource, port: number): Promise<string> {
  const serveInput = inputServer(source);
  // It lists the site's files now, and serves no others.
  const serveSite = sirv(site, { etag: true, extensions: ['html'] });
  const server = createServer((request, response) => {
    const { method, url = '' } = request;
    response.setHeaders(new Map(Object.entries(HEADERS)));
    if (!isForLoopback(request)) refuse(response, 403, `Only ${LOOPBACK} and localhost are served.`);
    else if (method !== 'GET' && method !== 'HEAD') refuse(response, 405, 'Only GET and HEAD are served.');
    else if (url.startsWith(INPUTS)) serveInput(url.slice(INPUTS.length), response);
    else serveSite(request, response, () => refuse(response, 404, 'Not found.'));
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    throw systemFault(error, `port ${port}`);
  }
  const bound = server.address() as AddressInfo;
  return `http://${bound.address}:${bound.port}/`;
}
