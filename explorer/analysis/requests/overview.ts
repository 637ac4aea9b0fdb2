import { reading } from '../../../src/binary/errors.ts';
import { groupDigits } from '../../../src/binary/text.ts';
import { abridged } from '../../../src/commands/abridge.ts';
import { surveyContainer } from '../../../src/commands/info/container.ts';
import { type Facts, factsOf } from '../../../src/commands/info/facts.ts';
import { info } from '../../../src/commands/info.ts';
import { type Stats, type StatsPart, sumStats } from '../../../src/commands/stats/sum.ts';
import { moduleStats } from '../../../src/commands/stats.ts';
import { QUIET } from '../../../src/workspace/watcher.ts';
import type { Place } from '../../place.ts';
import type { Work } from '../../workers/protocol.ts';
import { Memo, orOnFault } from '../../workers/work.ts';
import type { Session } from '../session.ts';
import { FileNode, filesOf } from '../tree/file-node.ts';
import { isReferences, type TreeNode } from '../tree/node.ts';

const MOST_VALUES = 300;
const MOST_TILES = 60;
const MOST_DAMAGED = 20;

export interface Fact {
  readonly label: string;
  readonly values: readonly string[];
  /** Of values, of which only the first are here. */
  readonly total: number;
}

export interface Identity {
  readonly declaration?: string;
  readonly attributes: readonly string[];
  readonly facts: readonly Fact[];
}

export interface Tile {
  readonly label: string;
  readonly size: number;
  readonly place?: Place;
}

export interface Totals extends Pick<Stats, 'files' | 'bytes' | 'types' | 'methods' | 'fields' | 'instructions'> {
  readonly parts: readonly Tile[];
  readonly damaged: readonly { readonly message: string; readonly place: Place }[];
  readonly damagedCount: number;
}

const PART_NAMES: Readonly<Record<string, string>> = {
  il: 'IL',
  tables: 'Metadata tables',
  strings: '#Strings',
  userStrings: '#US',
  blobs: '#Blob',
  guids: '#GUID',
};

function partName(part: string): string {
  return (
    PART_NAMES[part] ?? part[0].toUpperCase() + part.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
  );
}

function* fileFacts(session: Session, file: FileNode): Work<Facts> {
  const { content } = file;
  if (content.kind !== 'container') return factsOf([...info(file.inputs)][0]);
  const survey = surveyContainer(session.workspace, content, QUIET);
  for (let done = 0; ; done++) {
    const step = reading(content.path, () => survey.next());
    if (step.done) return factsOf(step.value[0]);
    yield { text: 'Reading classes', fraction: done / content.archive.count };
  }
}

const knownFacts = new Memo<Facts>();

export function* identity(session: Session, { place }: { place: Place }): Work<Identity> {
  const node = session.find(place);
  const facts = node instanceof FileNode ? yield* knownFacts.get(node, () => fileFacts(session, node)) : {};
  const declared = node.member ?? node.type;
  const warnings = [...session.warnings].filter(
    (warning) => node instanceof FileNode && warning.includes(node.entry.path),
  );
  // The declaration has a place of its own.
  const { Class: _, Annotations: __, ...rest }: Facts = { Warnings: warnings, ...facts };
  return {
    declaration: declared?.declaration,
    attributes: declared?.attributes.slice(0, MOST_VALUES).map(abridged) ?? [],
    facts: Object.entries(rest).flatMap(([label, value]) => {
      const values = [value || []].flat();
      return values.length === 0 ? [] : { label, values: values.slice(0, MOST_VALUES), total: values.length };
    }),
  };
}

function* totalsOf(node: TreeNode): Work<Totals> {
  const files = filesOf(node);
  const parts: StatsPart[] = [];
  const damaged: Totals['damaged'][number][] = [];
  for (const [i, file] of files.entries()) {
    if (file.format === 'pdb') continue;
    orOnFault(
      () => parts.push(reading(file.entry.path, () => moduleStats(file.module, node.selected))),
      ({ message }) => damaged.push({ message, place: file.place }),
    );
    yield { text: 'Counting', fraction: i / files.length };
  }
  const { space, files: count, bytes, types, methods, fields, instructions } = sumStats(parts);
  return {
    ...{ files: count, bytes, types, methods, fields, instructions },
    parts: Object.entries(space).map(([part, size]) => ({ label: partName(part), size })),
    damaged: damaged.slice(0, MOST_DAMAGED),
    damagedCount: damaged.length,
  };
}

const knownTotals = new Memo<Totals>(16);

export function totals(session: Session, { place }: { place: Place }): Work<Totals> {
  const node = session.find(place);
  return knownTotals.get(node, () => totalsOf(node));
}

/** The children that take any space. If there is only one, its own: one tile would say nothing. */
function* sizedIn({ children }: TreeNode): Work<{ node: TreeNode; size: number }[]> {
  const sized: { node: TreeNode; size: number }[] = [];
  for (const [i, node] of children.entries()) {
    const size = isReferences(node) ? 0 : node.size;
    if (size > 0) sized.push({ node, size });
    yield { text: 'Measuring', fraction: i / children.length };
  }
  // The size of a file is not the sum of what is in it.
  return sized.length === 1 && !(sized[0].node instanceof FileNode) ? yield* sizedIn(sized[0].node) : sized;
}

/** The largest of what is in the selection. */
export function* sizes(session: Session, { place }: { place: Place }): Work<Tile[]> {
  const sized = yield* sizedIn(session.find(place));
  const rest = sized.sort((a, b) => b.size - a.size).splice(MOST_TILES);
  const tiles: Tile[] = sized.map(({ node, size }) => ({ label: node.label, size, place: node.place }));
  if (rest.length > 0)
    tiles.push({ label: `${groupDigits(rest.length)} more`, size: rest.reduce((sum, { size }) => sum + size, 0) });
  return tiles;
}
