import { dependencyGraph, type GraphFormat } from '../../analysis/references/graph-text.ts';
import type { Dependency, Library, Use } from '../../analysis/references/results.ts';
import { groupBy } from '../../binary/maps.ts';
import { escapeControls } from '../../binary/text.ts';
import { type DepsRequest, deps, jdkModules, linkProblems } from '../../commands/deps.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import type { Watcher } from '../../workspace/watcher.ts';
import { type Page, toJson } from '../page.ts';
import type { Report } from '../report.ts';
import { printProblems } from './deps-missing.ts';
import { kindText, placeText, printRows } from './places.ts';

interface Flags extends DepsRequest {
  readonly format?: GraphFormat;
  readonly missing?: boolean;
  readonly verbose?: boolean;
  readonly printModuleDeps?: boolean;
}

/** One long name should not push a whole column away. */
const WIDEST_COLUMN = 60;

function* printLibrary(
  page: Page,
  inputs: Inputs,
  edges: readonly Dependency[],
  isByLibrary: boolean,
): Generator<void> {
  const { dim, yellow } = page.colours;
  const widthOf = (end: 'from' | 'to'): number =>
    edges.reduce((widest, edge) => Math.min(Math.max(widest, edge[end].length), WIDEST_COLUMN), 0);
  const [fromWidth, toWidth] = [widthOf('from'), widthOf('to')];
  function libraryText({ name, path }: Library): string {
    if (path !== null) return dim(escapeControls(isByLibrary ? path : (name as string)));
    if (name === null && isByLibrary) return '';
    return yellow(name === null || isByLibrary ? 'not found' : `${escapeControls(name)}, not found`);
  }
  function useText(use: Use): string {
    const text = escapeControls(`${use.from.text} -> ${use.to.text}`);
    return `      ${kindText(page, use.kind)} ${text}${placeText(page, inputs, use)}`;
  }
  page.heading(edges[0].fromLibrary.path as string);
  for (const { from, to, toLibrary, uses = [] } of edges) {
    const start = isByLibrary ? '' : `${escapeControls(from).padEnd(fromWidth)} `;
    yield page.line(`  ${start}-> ${escapeControls(to).padEnd(toWidth)}  ${libraryText(toLibrary)}`.trimEnd());
    yield* printRows(page, uses, useText);
  }
}

function printModules(page: Page, inputs: Inputs, isJson: boolean | undefined, watcher: Watcher): void {
  const found = jdkModules(inputs, watcher);
  const [first, ...others] = found.notFound;
  page.line(isJson ? toJson(found) : escapeControls(found.modules.join(',')));
  if (first === undefined) return;
  const classes = others.length === 0 ? `${first} was` : `${first} and ${others.length} more classes were`;
  inputs.references.warn(`${classes} not found, and may need more modules`);
}

export const report: Report<Flags, boolean> = {
  *print(page, inputs, options, watcher) {
    const { json, format, by = 'library' } = options;
    if (options.printModuleDeps) {
      printModules(page, inputs, json, watcher);
      return false;
    }
    if (options.missing) {
      const found = linkProblems(inputs, options, watcher);
      if (json) yield* printLists(page, { ...found });
      else yield* printProblems(page, inputs, found, options.verbose ?? false);
      return found.problems.length > 0;
    }
    const dependencies = deps(inputs, options, watcher);
    if (json) yield* printLists(page, { dependencies });
    else if (format !== undefined) page.sink.text(dependencyGraph(dependencies, format));
    else {
      for (const edges of groupBy(dependencies, ({ fromLibrary }) => fromLibrary).values()) {
        yield* printLibrary(page, inputs, edges, by === 'library');
      }
    }
    return false;
  },
  finish: (_page, [hasProblems]) => hasProblems,
};

/** A JSON object of arrays, one item a line. */
function* printLists(page: Page, lists: Readonly<Record<string, readonly unknown[]>>): Generator<void> {
  for (const [position, [name, items]] of Object.entries(lists).entries()) {
    page.line(`${position === 0 ? '{' : '],'}"${name}":[`);
    for (const [at, item] of items.entries()) yield page.line(toJson(item) + (at < items.length - 1 ? ',' : ''));
  }
  page.line(']}');
}
