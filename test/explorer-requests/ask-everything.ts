/** Puts each of the analysis worker's requests about each node, with no browser. */
import * as allocations from '../../explorer/analysis/requests/allocations.ts';
import * as bytes from '../../explorer/analysis/requests/bytes.ts';
import * as code from '../../explorer/analysis/requests/code.ts';
import * as dependencies from '../../explorer/analysis/requests/dependencies.ts';
import * as graph from '../../explorer/analysis/requests/graph.ts';
import * as overview from '../../explorer/analysis/requests/overview.ts';
import * as program from '../../explorer/analysis/requests/program.ts';
import * as search from '../../explorer/analysis/requests/search.ts';
import * as tables from '../../explorer/analysis/requests/tables.ts';
import * as text from '../../explorer/analysis/requests/text.ts';
import * as tree from '../../explorer/analysis/requests/tree.ts';
import * as uses from '../../explorer/analysis/requests/uses.ts';
import { Session } from '../../explorer/analysis/session.ts';
import { hashOf, placeOf } from '../../explorer/place.ts';
import { openBytes } from '../../src/index.ts';
import { isInputFault } from '../../src/workspace/input-error.ts';

export const ROOM = { width: 1000, height: 400 };
export const ALL_ROWS = { start: 0, count: 2 ** 20 };

export function sessionOf(files: Record<string, Uint8Array>): Session {
  return new Session((onWarning) => openBytes(files, { onWarning }));
}

export function finished(result) {
  if (result?.[Symbol.toStringTag] !== 'Generator') return result;
  for (;;) {
    const { done, value } = result.next();
    if (done) return value;
  }
}

export function* nodesUnder(node) {
  yield node;
  for (const child of node.children) yield* nodesUnder(child);
}

/** Gives the messages of the requests that were refused. Any other failure is thrown. */
export function askEverything(session: Session, isWanted = (_: number) => true): string[] {
  const refusals: string[] = [];
  function ask(request, question) {
    try {
      return finished(request(session, question));
    } catch (error) {
      if (!isInputFault(error)) throw error;
      refusals.push(error.message);
      return undefined;
    }
  }

  ask(search.rows, { query: 'a', ...ALL_ROWS });
  for (const node of [...nodesUnder(session.root)].filter((_, i) => isWanted(i))) {
    const place = placeOf(hashOf(node.place));
    const list = { place, start: 0, count: 200 };
    const { level, format, kind } = tree.subject(session, { place });
    tree.rows(session, { ...list, open: tree.reveal(session, { place, open: [] }).open });
    for (const request of [overview.identity, overview.totals, overview.sizes]) ask(request, { place });
    if (format !== 'pdb' && format !== 'unknown') ask(allocations.rows, { ...list, withRare: true });
    for (const by of level === 'member' ? [] : ['library', 'package', 'type']) {
      const query = { ...list, by, filter: '', room: ROOM };
      if (level !== 'type') ask(dependencies.drawn, query);
      const [edge] = ask(dependencies.rows, query)?.rows ?? [];
      if (edge !== undefined) ask(dependencies.why, { ...query, ...edge.place });
    }
    if (level === 'files') continue;
    const start = (ask(bytes.picked, { place })?.start ?? 0) >> 4;
    ask(bytes.rows, { ...list, start, width: 16 });
    ask(bytes.structure, { ...list, open: ask(bytes.reveal, { place, open: [] })?.open ?? [] });
    if (format === 'unknown') continue;
    const shown = ask(tables.shown, { place });
    if (shown?.key !== undefined) ask(tables.detail, { place, table: shown.name, key: shown.key });
    for (const { name: table } of node === node.file ? (ask(tables.catalogue, { place }) ?? []) : []) {
      const sort = ask(tables.shown, { place: { ...place, table } })?.columns.at(-1).name;
      for (const { key } of ask(tables.rows, { ...list, table, sort })?.rows ?? [])
        ask(tables.detail, { place, table, key });
    }
    if (format === 'pdb') continue;
    ask(text.rows, list);
    if (level === 'type' || level === 'member') ask(code.rows, list);
    for (const callees of level === 'type' || level === 'member' ? [false, true] : [])
      ask(uses.rows, { ...list, callees });
    if (kind === 'method') ask(graph.flow, { place });
    if (format === 'assembly') ask(program.start, { place });
  }
  return refusals;
}
