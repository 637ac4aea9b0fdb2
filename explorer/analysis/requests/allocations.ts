import { frequencyText } from '../../../src/analysis/allocations/gate-findings.ts';
import type { MethodSites } from '../../../src/analysis/allocations/platform.ts';
import {
  counts,
  type Reached,
  type Site,
  type UnknownCall,
  type Verdict,
} from '../../../src/analysis/allocations/site.ts';
import { type Place as CodePlace, DEFINITION, innerBody } from '../../../src/analysis/source/place.ts';
import { reading } from '../../../src/binary/errors.ts';
import { oncePer } from '../../../src/binary/maps.ts';
import { shortPlace } from '../../../src/binary/text.ts';
import { AllocsInspector } from '../../../src/commands/allocs.ts';
import { labelOf } from '../../../src/dotnet/cil/instructions.ts';
import type { MemberView } from '../../../src/workspace/view.ts';
import { attempt, guarded, type Watcher } from '../../../src/workspace/watcher.ts';
import type { Place } from '../../place.ts';
import type { Page, Window, Work } from '../../workers/protocol.ts';
import { Memo, orOnFault, pageOf } from '../../workers/work.ts';
import { nodeOf } from '../links.ts';
import type { Session } from '../session.ts';
import { type FileNode, filesOf } from '../tree/file-node.ts';
import type { TreeNode } from '../tree/node.ts';
import { unqualified } from '../unqualified.ts';

interface Linked {
  /** `undefined` in a file that is not open. */
  readonly place?: Place;
}

export interface SiteRow extends Linked, Pick<Site, 'kind' | 'allocated' | 'bytes' | 'fix' | 'mayBeRemoved'> {
  readonly is: 'site';
  readonly when: string;
  readonly isRare: boolean;
  readonly where: string;
}

export type AllocationRow =
  | SiteRow
  | (Linked & { readonly is: 'method'; readonly method: string; readonly count: number })
  | (Linked & { readonly is: 'call'; readonly method: string; readonly where: string; readonly isFirst: boolean })
  | (Linked & { readonly is: 'unknown'; readonly callee: string; readonly where: string })
  | { readonly is: 'advice' | 'damage'; readonly text: string };

export interface Summary {
  /** Only a method has one. */
  readonly verdict?: Verdict;
  readonly isPartial?: boolean;
  readonly sites: number;
  readonly methods: number;
  readonly unknownCalls: number;
  readonly notes: readonly string[];
}

interface Query {
  readonly place: Place;
  /** Also those that run once, or only on the way to a throw. */
  readonly withRare: boolean;
}

interface Report {
  readonly summary: Summary;
  /** Each is worked out when it comes into view, since its link opens a file. */
  readonly rows: readonly (() => AllocationRow)[];
}

type Survey = { readonly methods: MethodSites[]; readonly faults: string[]; readonly notes: readonly string[] };

const surveys = new Memo<Survey>();
const reportsOf = oncePer((_: Session) => new Memo<Report>());

function isUsual({ when }: Site): boolean {
  return counts(when, false);
}

function linked(session: Session, found: CodePlace): Linked & { where: string } {
  const node = orOnFault(() => nodeOf(session, found[DEFINITION]));
  const { source, offset } = found;
  const label = 'token' in (found[DEFINITION] as object) ? labelOf(offset) : `offset ${offset}`;
  return {
    place: node && { ...node.place, view: 'code', offset: `${offset}` },
    where: source === null ? label : shortPlace(source),
  };
}

function siteRow(session: Session, site: Site): SiteRow {
  const { kind, allocated, bytes, fix, mayBeRemoved } = site;
  return {
    is: 'site',
    kind,
    allocated,
    bytes,
    fix,
    mayBeRemoved,
    when: frequencyText(site),
    isRare: !isUsual(site),
    ...linked(session, site),
  };
}

function chainRows(session: Session, found: Reached<Site | UnknownCall>): Report['rows'] {
  const { chain, omittedCalls } = found;
  const rows = [...chain, found].map(
    (call, i) => (): AllocationRow => ({
      is: 'call',
      method: unqualified(call.method) + innerBody(call),
      isFirst: i === 0,
      ...linked(session, call),
    }),
  );
  if (omittedCalls > 0)
    rows.splice(chain.length / 2, 0, () => ({ is: 'advice', text: `… ${omittedCalls} more calls` }));
  return chain.length === 0 ? [] : rows;
}

/** All that one method reaches. */
function* followed(session: Session, { module }: FileNode, method: MemberView, withRare: boolean): Work<Report> {
  yield { text: 'Following calls' };
  const inspector = new AllocsInspector(session.workspace);
  const { verdict, isPartial, sites: all, unknownCalls } = reading(module.path, () => inspector.follow(module, method));
  const sites = withRare ? all : all.filter(isUsual);
  const rows = [
    ...sites.flatMap((site, i): Report['rows'] => [
      () => siteRow(session, site),
      ...chainRows(session, site),
      ...(site.fix === sites[i + 1]?.fix ? [] : [(): AllocationRow => ({ is: 'advice', text: site.fix })]),
    ]),
    ...unknownCalls.flatMap((call): Report['rows'] => [
      () => ({ is: 'unknown', callee: unqualified(call.callee), ...linked(session, call) }),
      ...chainRows(session, call),
      () => ({ is: 'advice', text: call.reason }),
    ]),
  ];
  const methods = new Set(sites.map((site) => site.method)).size;
  return {
    rows,
    summary: {
      verdict,
      isPartial,
      sites: sites.length,
      methods,
      unknownCalls: unknownCalls.length,
      notes: [...inspector.notes],
    },
  };
}

function* survey(session: Session, node: TreeNode): Work<Survey> {
  const inspector = new AllocsInspector(session.workspace);
  const methods: MethodSites[] = [];
  const faults: string[] = [];
  const watcher: Watcher = { onFault: ({ message }) => faults.push(message) };
  const files = filesOf(node);
  for (const [i, file] of files.entries()) {
    const { path } = file.entry;
    const progress = { text: 'Finding allocations', fraction: files.length > 1 ? i / files.length : undefined };
    yield progress;
    const found =
      file.format === 'pdb' ? [] : attempt(watcher, path, () => inspector.sitesIn(file.module, node.selected));
    for (const method of guarded(watcher, path, found ?? [])) {
      methods.push(method);
      yield progress;
    }
  }
  return { methods, faults, notes: [...inspector.notes] };
}

/** Each method's own sites. */
function* listed(session: Session, node: TreeNode, withRare: boolean): Work<Report> {
  const { methods, faults, notes } = yield* surveys.get(node, () => survey(session, node));
  const rows = faults.map((text) => (): AllocationRow => ({ is: 'damage', text }));
  const summary = { sites: 0, methods: 0, unknownCalls: 0, notes };
  for (const { method, sites: all } of methods) {
    const sites = withRare ? all : all.filter(isUsual);
    if (sites.length === 0) continue;
    summary.methods++;
    summary.sites += sites.length;
    rows.push(() => {
      const { place } = linked(session, sites.find((site) => site.body === site.method) ?? sites[0]);
      return {
        is: 'method',
        method,
        count: sites.length,
        place: place && { ...place, view: 'allocations', offset: undefined },
      };
    });
    for (const site of sites) rows.push(() => siteRow(session, site));
  }
  return { rows, summary };
}

function reportOf(session: Session, { place, withRare }: Query): Work<Report> {
  const node = session.find(place);
  return reportsOf(session).get(`${node.id} ${withRare}`, () =>
    node.member?.kind === 'method'
      ? followed(session, session.fileOf(place), node.member, withRare)
      : listed(session, node, withRare),
  );
}

export function* summary(session: Session, query: Query): Work<Summary> {
  return (yield* reportOf(session, query)).summary;
}

export function* rows(session: Session, question: Query & Window): Work<Page<AllocationRow>> {
  return pageOf((yield* reportOf(session, question)).rows, question, (row) => row());
}
