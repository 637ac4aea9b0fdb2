import { u16be } from '../../binary/cursor.ts';
import { phrase, storePhrase, storeSpaces } from '../../binary/phrase.ts';
import { decimalDigits } from '../../binary/text-sink.ts';
import { type PoolIndex, Refers, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';
import { storeComment, storeLineEnd } from './line-writer.ts';
import type { Printer } from './printer.ts';
import { storeNumber } from './stores.ts';

const HASH = 0x23;
const TAG_COLUMNS = TAG_NAMES.map((name) => phrase(` = ${name.padEnd(19)}`));
const DOT_INDEX = phrase('.#');
const COLON_INDEX = phrase(':#');

function storeIndex(view: DataView, at: number, index: number): number {
  view.setUint8(at, HASH);
  return storeNumber(view, at + 1, index, 0);
}

/** The numbers of an entry that points at others. */
function storeOperands(view: DataView, at: number, bytes: Uint8Array, entry: number): number {
  const tag = bytes[entry];
  const isHandle = tag === Tag.MethodHandle;
  const end = isHandle ? storeNumber(view, at, bytes[entry + 1], 0) : storeIndex(view, at, u16be(bytes, entry + 1));
  if ((Refers.named >> tag) & 1) return end;
  const separator = (Refers.member >> tag) & 1 ? DOT_INDEX : COLON_INDEX;
  return storeNumber(view, storePhrase(view, end, separator), u16be(bytes, entry + (isHandle ? 2 : 3)), 0);
}

function storeEntry(printer: Printer, lineStart: number, index: PoolIndex, margin: number): number {
  const { pool, indent } = printer;
  const entry = pool.offset(index);
  const tag = pool.bytes[entry];
  const view = printer.room(lineStart, indent);
  let at = storePhrase(view, storeIndex(view, storeSpaces(view, lineStart, indent + margin), index), TAG_COLUMNS[tag]);
  if (tag >= Tag.Class) {
    at = storeComment(view, storeOperands(view, at, pool.bytes, entry), lineStart + indent);
    at = storeSpaces(view, at, tag === Tag.MethodType ? 1 : 0);
  }
  at = printer.constants.value(at, index);
  return storeLineEnd(printer.view, at, lineStart);
}

/** The whole `Constant pool:` section. */
export function printPool(printer: Printer): void {
  const { pool } = printer;
  printer.heading('Constant pool:');
  let { at } = printer;
  for (let index = 1, margin = decimalDigits(pool.count) - 1, wider = 10; index < pool.count; index++) {
    if (index === wider) {
      margin--;
      wider *= 10;
    }
    if (pool.tag(index) !== 0) at = storeEntry(printer, at, index as PoolIndex, margin);
  }
  printer.endLinesAt(at);
  printer.close();
}
