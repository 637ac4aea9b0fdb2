import type { ByteWriter } from '../../binary/byte-writer.ts';
import { MethodBody } from '../cil/method-body.ts';
import type { Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { checkSize } from './primitives.ts';

/** Headers and exception tables are on boundaries of four bytes, so up to three lie between two bodies. */
const ALIGNMENT = 4;

/**
 * Copies every body of `source` as it is, a run of neighbours at a time. By position in the MethodDef table, `addresses`
 * gets each one's offset in `out` plus `shift`.
 */
export function copyBodies(source: DotnetModule, out: ByteWriter, shift: number, addresses: Uint32Array): void {
  const { MethodDef } = source.tables;
  const rvas = MethodDef.columns.RVA.rawCells();
  const rows: number[] = [];
  for (let row = 1; row < rvas.length; row++) if (rvas[row] !== 0) rows.push(row);
  rows.sort((a, b) => rvas[a] - rvas[b]);

  const body = new MethodBody(source);
  const before = MethodDef.token(0);
  let start = 0;
  let end = 0;
  /** Between a file offset in the run and its address. Another section has another. */
  let distance = Number.NaN;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!body.moveTo((before + row) as Token)) continue;
    const { offset } = body;
    if (offset >= end + ALIGNMENT || rvas[row] - offset !== distance) {
      checkSize(out.bytes(source.bytes, start, end).length);
      out.zeros((rvas[row] - out.length) & (ALIGNMENT - 1));
      start = offset;
      end = offset;
      distance = rvas[row] - offset;
    }
    addresses[row - 1] = out.length + offset - start + shift;
    end = Math.max(end, body.end);
  }
  out.bytes(source.bytes, start, end);
}
