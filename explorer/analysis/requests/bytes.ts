import { oncePer } from '../../../src/binary/maps.ts';
import { firstIndexWhere } from '../../../src/binary/search.ts';
import { type Span, tile } from '../../../src/binary/spans.ts';
import { hex } from '../../../src/binary/text.ts';
import { explain } from '../../../src/commands/explain.ts';
import type { TableRows } from '../../../src/dotnet/metadata/table.ts';
import { tableOf } from '../../../src/dotnet/metadata/token.ts';
import { MethodDefinition } from '../../../src/dotnet/types/method-definition.ts';
import type { TypeDefinition } from '../../../src/dotnet/types/type-definition.ts';
import { Method } from '../../../src/jvm/classfile/members.ts';
import type { DotnetModuleView } from '../../../src/workspace/dotnet-view.ts';
import { readAll } from '../../../src/workspace/host.ts';
import { InputError } from '../../../src/workspace/input-error.ts';
import { QUIET } from '../../../src/workspace/watcher.ts';
import { numberIn, type Place } from '../../place.ts';
import type { Page, Window } from '../../workers/protocol.ts';
import { orOnFault } from '../../workers/work.ts';
import { type Opened, type OutlineRow, outlinePage, type Revealed, revealIn } from '../outline.ts';
import type { Session } from '../session.ts';
import { hueOf, type Spans, StructureNode, spansBetween } from '../structure.ts';
import type { FileNode } from '../tree/file-node.ts';
import type { Definition } from '../tree/member-node.ts';
import type { TreeNode } from '../tree/node.ts';

/** The part of one span that is in one row. */
export interface HexRun {
  readonly offset: number;
  readonly bytes: Uint8Array;
  readonly hue: number;
  readonly path: string;
  readonly isStart: boolean;
  readonly isEnd: boolean;
}

export interface Picked {
  /** The bytes to mark. */
  readonly start: number;
  readonly end: number;
  /** Of the structure, which may be more. */
  readonly offset: number;
  readonly size: number;
  readonly path: string;
  readonly value?: string;
  readonly meaning?: string;
}

/** In a larger span only the one byte is marked, so that the view stays on it. */
const LARGEST_MARKED = 256;

/** A class file can only be explained from its start, so its spans are kept. */
function remembered(file: Spans): Spans {
  const all = [...file.from(0)];
  function* from(offset: number): Generator<Span> {
    for (let i = firstIndexWhere(all.length, (at) => all[at].offset + all[at].size > offset); i < all.length; i++)
      yield all[i];
  }
  return { ...file, from };
}

function unexplained({ entry }: FileNode): Spans {
  const bytes = readAll(entry);
  const span = {
    offset: 0,
    size: bytes.length,
    path: 'unread',
    value: '',
    meaning: 'Not read: the file could not be opened.',
  };
  const regions = [{ ...span, spans: () => [span] }];
  return { bytes, regions: () => regions, from: (offset) => tile(bytes, regions, offset, () => {}) };
}

const opened = oncePer((file: FileNode) => {
  const explained = file.format === undefined ? unexplained(file) : explain(file.inputs, {}, QUIET);
  function methodName(row: number): string | undefined {
    const { MethodDef } = (file.module as DotnetModuleView).file.module.tables;
    return MethodDef.Name(MethodDef.token(row));
  }
  const spans: Spans =
    file.format === 'class'
      ? remembered(explained)
      : {
          ...explained,
          methodName: (row) => orOnFault(() => methodName(row)),
        };
  return { spans, root: new StructureNode(spans) };
});

/** Where a selection is in its file: an instruction, a method's body, or a row. */
function rangeOf(node: TreeNode, codeOffset: number | undefined): [start: number, size?: number] {
  const definition = (node.member ?? node.type)?.definition as Definition | TypeDefinition | undefined;
  if (definition === undefined || node === node.file) return [0];
  if (!('token' in definition)) {
    const code = definition instanceof Method ? definition.code : undefined;
    return code && codeOffset !== undefined ? [code.start + codeOffset] : [definition.offset, definition.size];
  }
  const body = definition instanceof MethodDefinition ? definition.body : undefined;
  if (body !== undefined)
    return codeOffset === undefined
      ? [body.offset, body.codeOffset + body.codeSize - body.offset]
      : [body.codeOffset + codeOffset];
  const table = definition.module.metadata.table(tableOf(definition.token)) as TableRows;
  return [table.offset + table.indexOf(definition.token) * table.rowSize, table.rowSize];
}

function pickedNode(session: Session, place: Place): { node: StructureNode; range?: [number, number] } {
  const selection = session.find(place);
  const file = session.fileOf(place);
  const { root, spans } = opened(file);
  const { length } = spans.bytes;
  const at = numberIn(place.at);
  if (length === 0) throw new InputError(`${file.entry.path} is empty.`);
  // The fault of a file that is cut short is at its very end.
  if (at !== undefined && at > length)
    throw new InputError(`Offset ${hex(at)} is past the end of the file, which has ${hex(length)} bytes.`);
  const fault = (selection.failure ?? file.failure)?.fault;
  const [start, size] =
    at !== undefined
      ? [at, numberIn(place.size)]
      : fault?.file === file.entry.path
        ? [fault.offset]
        : orOnFault(
            () => rangeOf(selection, numberIn(place.offset)),
            (failure): [number] => [failure.fault?.offset ?? 0],
          );
  const offset = Math.min(start, length - 1);
  const node = root.find(offset, size);
  const { path = '', size: spanSize = 0 } = node.span ?? {};
  if (size === undefined && (path.endsWith('unread') || spanSize > LARGEST_MARKED))
    return { node, range: [offset, offset + 1] };
  return { node, range: size === undefined ? undefined : [offset, Math.min(offset + size, length)] };
}

export function picked(session: Session, { place }: { place: Place }): Picked {
  const { node, range } = pickedNode(session, place);
  const [start, end] = range ?? [node.stretch.start, node.stretch.end];
  let whole = node;
  while (whole.parent?.parent !== undefined && whole.stretch.end < end) whole = whole.parent;
  const { stretch } = whole;
  return {
    start,
    end,
    offset: stretch.start,
    size: stretch.end - stretch.start,
    path: whole.path,
    value: whole.span?.value,
    meaning: whole.span?.meaning,
  };
}

export function rows(session: Session, question: Window & { place: Place; width: number }): Page<HexRun[]> {
  const { spans } = opened(session.fileOf(question.place));
  const { start, count, width } = question;
  const first = start * width;
  const last = Math.min((start + count) * width, spans.bytes.length);
  const rows: HexRun[][] = [];
  for (const { offset, size, path } of spansBetween(spans, first, last)) {
    const hue = hueOf(path);
    for (let at = Math.max(offset, first); at < Math.min(offset + size, last); ) {
      const row = Math.floor(at / width);
      const end = Math.min(offset + size, (row + 1) * width);
      rows[row - start] ??= [];
      rows[row - start].push({
        offset: at,
        bytes: spans.bytes.slice(at, end),
        hue,
        path,
        isStart: at === offset,
        isEnd: end === offset + size,
      });
      at = end;
    }
  }
  return { total: Math.ceil(spans.bytes.length / width), start, rows };
}

export function structure(session: Session, question: Opened & Window & { place: Place }): Page<OutlineRow> {
  return outlinePage(opened(session.fileOf(question.place)).root, question);
}

export function reveal(session: Session, question: Opened & { place: Place }): Revealed {
  return revealIn(
    opened(session.fileOf(question.place)).root,
    pickedNode(session, question.place).node,
    question,
    false,
  );
}
