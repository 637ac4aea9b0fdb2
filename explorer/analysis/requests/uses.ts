import { openForQueries } from '../../../src/analysis/references/program.ts';
import { USE_KINDS, type Use, type UseKind } from '../../../src/analysis/references/results.ts';
import { groupBy, oncePer } from '../../../src/binary/maps.ts';
import { type RefsRequest, refs } from '../../../src/commands/refs.ts';
import type { Place } from '../../place.ts';
import type { Page, Window, Work } from '../../workers/protocol.ts';
import { Memo, pageOf } from '../../workers/work.ts';
import type { Session } from '../session.ts';
import type { TreeNode } from '../tree/node.ts';
import { type UseRow, useRow } from '../use-rows.ts';

export interface UsesQuery {
  readonly place: Place;
  /** What the selection uses, instead of what uses it. */
  readonly callees: boolean;
}

export interface UsesSummary {
  readonly total: number;
  readonly kinds: readonly { readonly kind: UseKind; readonly count: number }[];
  readonly isConstant: boolean;
  /** The first of the damaged files, whose uses are unknown. */
  readonly fault: string | undefined;
}

interface Found {
  readonly summary: UsesSummary;
  readonly uses: readonly Use[];
  readonly byKind: ReadonlyMap<string, readonly Use[]>;
}

const foundIn = oncePer((_: Session) => new Memo<Found>());

function subjectsOf({ type, member, file }: TreeNode): RefsRequest['subjects'] {
  if (type === undefined) return [];
  const { token } = (member ?? type).definition as { token?: number };
  return [{ type: type.name, name: member?.name, descriptor: member?.descriptor, token, path: file?.entry.path }];
}

function* search(session: Session, node: TreeNode, callees: boolean): Work<Found> {
  const progress = { text: 'Finding uses' };
  const faults: string[] = [];
  const uses: Use[] = [];
  let isConstant = false;
  for (const _ of openForQueries(session.workspace, {})) yield { text: 'Opening files' };
  yield progress;
  const request = { subjects: subjectsOf(node), callees };
  for (const subject of refs(session.workspace, request, { onFault: ({ message }) => faults.push(message) })) {
    isConstant ||= subject.isConstant;
    for (const use of subject.references) {
      uses.push(use);
      yield progress;
    }
  }
  const byKind = groupBy(uses, ({ kind }) => kind);
  const kinds = USE_KINDS.map((kind) => ({ kind, count: byKind.get(kind)?.length ?? 0 })).filter(({ count }) => count);
  return { uses, byKind, summary: { total: uses.length, kinds, isConstant, fault: faults[0] } };
}

function found(session: Session, { place, callees }: UsesQuery): Work<Found> {
  const node = session.find(place);
  return foundIn(session).get(`${node.id} ${callees}`, () => search(session, node, callees));
}

export function* summary(session: Session, query: UsesQuery): Work<UsesSummary> {
  return (yield* found(session, query)).summary;
}

export function* rows(session: Session, question: UsesQuery & Window & { kind?: string }): Work<Page<UseRow>> {
  const { uses, byKind } = yield* found(session, question);
  const shown = question.kind === undefined ? uses : (byKind.get(question.kind) ?? []);
  return pageOf(shown, question, (use) => useRow(session, use));
}
