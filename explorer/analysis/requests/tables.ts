import { oncePer } from '../../../src/binary/maps.ts';
import { firstIndexWhere } from '../../../src/binary/search.ts';
import { hex } from '../../../src/binary/text.ts';
import type { RawLink, RawRow, RawTable } from '../../../src/commands/tables/raw-table.ts';
import { tables } from '../../../src/commands/tables.ts';
import type { TypeDefinition } from '../../../src/dotnet/types/type-definition.ts';
import { numberIn, type Place } from '../../place.ts';
import type { Page, Window, Work } from '../../workers/protocol.ts';
import { Memo, orOnFault, pageOf } from '../../workers/work.ts';
import { type Target, targetOf } from '../links.ts';
import type { Session } from '../session.ts';
import type { FileNode } from '../tree/file-node.ts';
import type { Definition } from '../tree/member-node.ts';

export interface TableEntry {
  readonly name: string;
  readonly number: number | undefined;
  /** `undefined` for a heap that is damaged. */
  readonly count: number | undefined;
}

export interface Shown {
  readonly name: string;
  readonly meaning: string;
  readonly columns: readonly { readonly name: string; readonly characters: number }[];
  /** The key of the row that the place picks. */
  readonly key: number | undefined;
}

export interface TableRow {
  readonly key: number;
  /** Of a damaged row, only what is wrong. */
  readonly texts: readonly string[];
  readonly links: readonly RawLink[];
  readonly isDamaged: boolean;
}

export interface RowDetail extends TableRow {
  readonly at?: string;
  readonly target: Target;
}

/** Which rows of a table are shown, and in what order. */
export interface Arrangement {
  readonly place: Place;
  readonly table: string;
  readonly filter?: string;
  /** A column's name, with `-` in front for the reverse. */
  readonly sort?: string;
}

interface Item {
  readonly row: RawRow;
  readonly key: number;
  texts?: readonly string[];
  isDamaged?: boolean;
}

const SAMPLED_ROWS = 200;
/** The share of a column's cells that it is wide enough for. The row's detail has the rest in full. */
const FITTING_SHARE = 0.95;
const WIDEST = { flags: 22, other: 48, last: 160 };

const tablesOf = oncePer((file: FileNode) => tables(file.inputs));
const items = new Memo<readonly Item[]>(8);
const arrangementsOf = oncePer((_: Session) => new Memo<readonly Item[]>());

function itemsOf(table: RawTable): Work<readonly Item[]> {
  return items.get(table, function* () {
    const all: Item[] = [];
    for (const row of table.rows()) {
      all.push({ row, key: row.key ?? all.length });
      yield { text: `Reading ${table.table}` };
    }
    return all;
  });
}

function textsOf(item: Item): readonly string[] {
  item.texts ??= orOnFault(
    () => item.row.texts(),
    ({ message }) => {
      item.isDamaged = true;
      return [message];
    },
  );
  return item.texts;
}

function rowOf(item: Item): TableRow {
  const texts = textsOf(item);
  const links = orOnFault(
    () => item.row.links?.() ?? [],
    () => [],
  );
  return { key: item.key, texts, links, isDamaged: item.isDamaged === true };
}

function itemAt(all: readonly Item[], key: number): Item | undefined {
  return all[firstIndexWhere(all.length, (i) => all[i].key > key) - 1];
}

/** A cell that starts with a number goes by it, and before any that does not. */
function sortKey(text: string): number | string {
  const number = /^(?:#|\w+\[)?(0x[\da-f]+|-?\d+(?:\.\d+)?)(?=$|[ \]])/.exec(text)?.[1];
  return number === undefined ? text.toLowerCase() : Number(number);
}

function compare(a: number | string, b: number | string): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

function* arrange(table: RawTable, { filter = '', sort = '' }: Arrangement): Work<readonly Item[]> {
  const all = yield* itemsOf(table);
  const wanted = filter.trim().toLowerCase();
  const column = table.columns.indexOf(sort.replace(/^-/, ''));
  if (wanted === '' && column < 0) return all;
  const kept: { item: Item; by: number | string }[] = [];
  for (const [i, item] of all.entries()) {
    const texts = textsOf(item);
    if (texts.some((text) => text.toLowerCase().includes(wanted)))
      kept.push({ item, by: sortKey(texts[column] ?? '') });
    yield { text: `Reading ${table.table}`, fraction: i / all.length };
  }
  const direction = sort.startsWith('-') ? -1 : 1;
  return kept.sort((a, b) => direction * compare(a.by, b.by)).map(({ item }) => item);
}

function arranged(session: Session, arrangement: Arrangement): Work<readonly Item[]> {
  const file = session.fileOf(arrangement.place);
  const { table, filter, sort } = arrangement;
  return arrangementsOf(session).get(JSON.stringify([file.id, table, filter, sort]), () =>
    arrange(tablesOf(file).table(table), arrangement),
  );
}

/** With no table named, it is the one that has the row, or what is selected. */
function chosen(session: Session, place: Place): [RawTable, key?: number] {
  const file = session.fileOf(place);
  const raw = tablesOf(file);
  const key = numberIn(place.row);
  if (place.table !== undefined) return [raw.table(place.table), key];
  if (key !== undefined) return [raw.table(raw.detail(key).table.table), key];
  const node = session.find(place);
  if (node === file || node.type === undefined)
    return [file.format === 'assembly' ? raw.table('TypeDef') : raw.tables[0]];
  const definition = (node.member ?? node.type).definition as Definition | TypeDefinition;
  if ('token' in definition) return [raw.table(`${definition.token >>> 24}`), definition.token];
  return [raw.table(definition.location), definition.index];
}

export function* catalogue(session: Session, { place }: { place: Place }): Work<TableEntry[]> {
  const entries: TableEntry[] = [];
  for (const table of tablesOf(session.fileOf(place)).tables) {
    entries.push({
      name: table.table,
      number: table.number,
      count: orOnFault(() => table.count()),
    });
    yield { text: 'Counting rows' };
  }
  return entries;
}

export function* shown(session: Session, { place }: { place: Place }): Work<Shown> {
  const [table, key] = chosen(session, place);
  const all = yield* itemsOf(table);
  const step = Math.ceil(all.length / SAMPLED_ROWS);
  const sample = all.filter((item, i) => i % step === 0 && textsOf(item) && !item.isDamaged).map(textsOf);
  const columns = table.columns.map((name, column) => {
    const lengths = sample.map((texts) => texts[column].length).sort((a, b) => a - b);
    const usual = lengths[Math.floor(lengths.length * FITTING_SHARE)] ?? 0;
    const widest =
      column === table.columns.length - 1 ? WIDEST.last : /flags$/i.test(name) ? WIDEST.flags : WIDEST.other;
    return { name, characters: Math.max(name.length + 2, Math.min(usual, widest)) };
  });
  return {
    name: table.table,
    meaning: table.meaning,
    columns,
    key: key === undefined ? undefined : itemAt(all, key)?.key,
  };
}

export function* rows(session: Session, question: Arrangement & Window): Work<Page<TableRow>> {
  return pageOf(yield* arranged(session, question), question, rowOf);
}

/** The position of a row among those that are shown, or -1. */
export function* locate(session: Session, question: Arrangement & { key: number }): Work<number> {
  return (yield* arranged(session, question)).findIndex(({ key }) => key === question.key);
}

export function* detail(session: Session, question: { place: Place; table: string; key: number }): Work<RowDetail> {
  const file = session.fileOf(question.place);
  const table = tablesOf(file).table(question.table);
  const item = itemAt(yield* itemsOf(table), question.key) as Item;
  const { offset } = item.row;
  const refers = file.hasCode && (table.number !== undefined || table.table === 'constant_pool');
  return {
    ...rowOf(item),
    at: offset === undefined ? undefined : hex(offset),
    target: refers ? targetOf(session, file.module, item.key) : {},
  };
}
