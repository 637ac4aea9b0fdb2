/** A Portable PDB with source lines and the names of locals, and the record that links a module to it. */
import { deflate } from '#compression';
import { digest } from '#digest';
import { ByteWriter } from '../../binary/byte-writer.ts';
import { i32le } from '../../binary/cursor.ts';
import { memoized } from '../../binary/maps.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import { PDB_HEADER } from '../metadata/metadata.ts';
import { NIL, rowOf, type Token } from '../metadata/token.ts';
import { SHA256_HASH } from '../pdb/documents.ts';
import { HIDDEN_LINE } from '../pdb/sequence-points.ts';
import {
  CODE_VIEW,
  CODE_VIEW_MAGIC,
  DebugType,
  EMBEDDED_PDB,
  EMBEDDED_PDB_MAGIC,
  PORTABLE_CODE_VIEW,
} from '../pe/debug-directory.ts';
import { GUID_SIZE } from '../pe/windows-types.ts';
import { emptyHeaps, type HeapBuilders } from './heap-builders.ts';
import { type Cells, heapStreams, maskOf, tableStream, writeRoot } from './metadata-streams.ts';
import type { DebugRecord, ModuleBuilder } from './module-builder.ts';
import { encodeGuid, encodeUtf8, writeCompressed, writeCompressedSigned } from './primitives.ts';

export interface PdbDocument {
  readonly name: string;
  /** A GUID. */
  readonly language: string;
  /** What the file holds, for its hash. */
  readonly content?: Uint8Array;
}

/** Lines and columns count from 1, and the end is exclusive. On `HIDDEN_LINE` the point is hidden. */
export interface PdbPoint {
  readonly offset: number;
  readonly document: PdbDocument;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

interface PdbMethod {
  /** In the order of their offsets. */
  readonly points: readonly PdbPoint[];
  /** By slot. */
  readonly localNames: readonly (string | undefined)[];
}

const FORMAT_VERSION = 0x100;
const LAST_COLUMN = 0xfffe;
const ID_SIZE = GUID_SIZE + 4;

/** Rows by their cells, which `tableStream` wants by column. */
function columnsOf(rows: readonly Record<string, number>[]): Cells {
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, Uint32Array.from(rows, (row) => row[name])]));
}

function documentRow({ blobs, guids }: HeapBuilders, { name, language, content }: PdbDocument): Record<string, number> {
  // A name with no separator is one part.
  const parts = new ByteWriter().u8(0);
  writeCompressed(parts, blobs.add(encodeUtf8(name)));
  return {
    Name: blobs.add(parts.written()),
    HashAlgorithm: content === undefined ? 0 : guids.push(encodeGuid(SHA256_HASH)),
    Hash: content === undefined ? 0 : blobs.add(digest('sha256', content)),
    Language: guids.push(encodeGuid(language)),
  };
}

/** Portable PDB, "Sequence Points Blob". With `isInOne` the row names the document, and the blob does not. */
function pointsBlob(
  points: readonly PdbPoint[],
  locals: Token,
  rowFor: (document: PdbDocument) => number,
  isInOne: boolean,
): Uint8Array {
  const out = new ByteWriter();
  let [previous] = points;
  let visible: { line: number; column: number } | undefined;
  writeCompressed(out, rowOf(locals));
  if (!isInOne) writeCompressed(out, rowFor(previous.document));
  for (const point of points) {
    if (point.document !== previous.document) writeCompressed(out.u8(0), rowFor(point.document));
    writeCompressed(out, point === previous ? point.offset : point.offset - previous.offset);
    previous = point;
    const { line } = point;
    if (line >= HIDDEN_LINE) {
      out.zeros(2);
      continue;
    }
    const lines = Math.max(Math.min(point.endLine, HIDDEN_LINE - 1) - line, 0);
    const column = Math.min(point.column, LAST_COLUMN);
    const columns = Math.min(point.endColumn, LAST_COLUMN) - column;
    writeCompressed(out, lines);
    // A range cannot be empty: that is how a hidden point is written.
    if (lines === 0) writeCompressed(out, Math.max(columns, 1));
    else writeCompressedSigned(out, columns);
    const writeStart = visible === undefined ? writeCompressed : writeCompressedSigned;
    writeStart(out, line - (visible?.line ?? 0));
    writeStart(out, column - (visible?.column ?? 0));
    visible = { line, column };
  }
  return out.written();
}

function pdbTables(
  module: ModuleBuilder,
  heaps: HeapBuilders,
  methodOf: (token: Token) => PdbMethod | undefined,
): Record<string, Cells> {
  type Rows = Record<string, number>[];
  const [Document, MethodDebugInformation, LocalScope, LocalVariable]: Rows[] = [[], [], [], []];
  const rowFor = memoized((document: PdbDocument) => Document.push(documentRow(heaps, document)));
  for (const token of module.tables.MethodDef) {
    const body = module.bodyOf(token);
    const { points = [], localNames = [] } = (body && methodOf(token)) ?? {};
    const isInOne = points.length > 0 && points.every(({ document }) => document === points[0].document);
    const SequencePoints =
      points.length === 0 ? 0 : heaps.blobs.add(pointsBlob(points, body?.localSignature ?? NIL, rowFor, isInOne));
    MethodDebugInformation.push({ Document: isInOne ? rowFor(points[0].document) : 0, SequencePoints });
    if (body === undefined || !localNames.some(Boolean)) continue;
    const VariableList = LocalVariable.length + 1;
    LocalScope.push({
      Method: rowOf(token),
      ImportScope: 0,
      VariableList,
      ConstantList: 1,
      StartOffset: 0,
      Length: body.code.length,
    });
    localNames.forEach((name, Index) => {
      if (name) LocalVariable.push({ Attributes: 0, Index, Name: heaps.strings.add(name) });
    });
  }
  const tables = Object.entries({ Document, MethodDebugInformation, LocalScope, LocalVariable });
  return Object.fromEntries(
    tables.filter(([, rows]) => rows.length > 0).map(([name, rows]) => [name, columnsOf(rows)]),
  );
}

/** The module's methods must already be in the order of the file. `fileName` is what the module will call the PDB. */
export function writePdb(
  module: ModuleBuilder,
  fileName: string,
  methodOf: (token: Token) => PdbMethod | undefined,
): { bytes: Uint8Array; record: DebugRecord } {
  const heaps = emptyHeaps();
  const tables = pdbTables(module, heaps, methodOf);
  const MethodDef = module.tables.MethodDef.count;
  const EntryPoint = module.tables.MethodDef.has(module.entryPoint) ? module.entryPoint : NIL;
  const header = new ByteWriter();
  writeLayout(header, PDB_HEADER, {
    Id: new Uint8Array(ID_SIZE),
    EntryPoint,
    ReferencedTypeSystemTables: maskOf(['MethodDef']),
  });
  const out = new ByteWriter();
  const offsets = writeRoot(out, 'PDB v1.0', {
    '#Pdb': header.u32le(MethodDef).written(),
    '#~': tableStream(tables, heaps, ['LocalScope'], { MethodDef }).bytes,
    ...heapStreams(heaps),
  });
  const id = Uint8Array.from(digest('sha256', out.written()).subarray(0, ID_SIZE));
  out.buffer.set(id, offsets['#Pdb']);

  const link = new ByteWriter();
  writeLayout(link, CODE_VIEW, {
    Signature: Uint8Array.from(CODE_VIEW_MAGIC),
    Guid: id.subarray(0, GUID_SIZE),
    Age: 1,
  });
  const data = link.bytes(encodeUtf8(fileName)).u8(0).written();
  const TimeDateStamp = i32le(id, GUID_SIZE) >>> 0;
  return {
    bytes: out.written(),
    record: {
      Type: DebugType.CodeView,
      TimeDateStamp,
      MajorVersion: FORMAT_VERSION,
      MinorVersion: PORTABLE_CODE_VIEW,
      data,
    },
  };
}

/** It goes beside the record that links to the PDB. */
export function embeddedPdbRecord(pdb: Uint8Array): DebugRecord {
  const out = new ByteWriter();
  writeLayout(out, EMBEDDED_PDB, { Signature: Uint8Array.from(EMBEDDED_PDB_MAGIC), UncompressedSize: pdb.length });
  const data = out.bytes(deflate(pdb)).written();
  return {
    Type: DebugType.EmbeddedPortablePdb,
    TimeDateStamp: 0,
    MajorVersion: FORMAT_VERSION,
    MinorVersion: FORMAT_VERSION,
    data,
  };
}
