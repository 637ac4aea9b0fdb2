/*
 * Any number of rows may share one long name or blob. Spelling it out for each would take time that grows as the
 * square of the file's size, so such rows are shown by number, and the long thing once, where it lies in its heap.
 */
import { LIMITS } from '../../binary/limits.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { TableRows } from '../metadata/table.ts';
import { NIL, type Token, tableOf } from '../metadata/token.ts';
import { LONGEST_VALUE } from './value-text.ts';

/** Enough bytes of UTF-8 for all that a span shows. */
const LONGEST_NAME = 4 * LONGEST_VALUE;

/** The start of a #Strings entry, with its terminator when that comes soon enough. */
export function nameStart({ bytes, strings }: Metadata, offset: number): Uint8Array {
  return bytes.subarray(strings.start + offset, strings.start + Math.min(offset + LONGEST_NAME, strings.size));
}

/** The row whose name is part of this row's. */
function namedWith(metadata: Metadata, table: TableRows, token: Token): Token {
  const { tables } = metadata;
  switch (table.name) {
    case 'TypeDef':
    case 'Field':
    case 'MethodDef':
    case 'Param':
    case 'Property':
    case 'Event':
      return metadata.ownerOf(token);
    case 'MemberRef':
      return tables.MemberRef.Class(token);
    case 'MethodSpec':
      return tables.MethodSpec.Method(token);
    case 'GenericParam':
      return tables.GenericParam.Owner(token);
    default:
      return NIL;
  }
}

function hasShortCells(metadata: Metadata, table: TableRows, token: Token): boolean {
  for (const name in table.columns) {
    const { schema } = table.columns[name];
    if (schema.kind === 'string') {
      const start = nameStart(metadata, table.columns[name].raw(token));
      if (start.length === LONGEST_NAME && !start.includes(0)) return false;
    } else if (schema.kind === 'blob' && schema.content !== 'bytes') {
      if (metadata.blobs.cursor(Reflect.get(table, name)(token)).remaining > LONGEST_VALUE) return false;
    }
  }
  return true;
}

/** Whether naming the row reads only short names and blobs. A cycle is left for the naming to report. */
export function isBrief(metadata: Metadata, token: Token): boolean {
  for (let row = token, depth = 0; row !== NIL && depth < LIMITS.nesting.most; depth++) {
    const table = metadata.table(tableOf(row)) as TableRows;
    if (!hasShortCells(metadata, table, row)) return false;
    row = namedWith(metadata, table, row);
  }
  return true;
}
