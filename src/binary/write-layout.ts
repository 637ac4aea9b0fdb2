/* Turns the value that a layout reads back into its bytes, from the layout's shape. */
import type { ByteWriter } from './byte-writer.ts';
import type { Fields, Layout, Shape } from './layout.ts';
import { checkFits, WriteError, writing } from './write-error.ts';

type NumberShape = Extract<Shape, { kind: 'number' }>;
type Values = Readonly<Record<string, unknown>>;

function writeNumber(out: ByteWriter, { size, bigEndian }: NumberShape, value: number | bigint): void {
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  if (!isWhole || value < 0 || value >= 256 ** size) {
    throw new WriteError(`expected a whole number from 0 to ${256n ** BigInt(size) - 1n}, found ${value}`);
  }
  if (size === 8) out.view(8).setBigUint64(0, BigInt(value), !bigEndian);
  else if (size === 1) out.u8(Number(value));
  else if (size === 2) out[bigEndian ? 'u16be' : 'u16le'](Number(value));
  else out[bigEndian ? 'u32be' : 'u32le'](Number(value));
}

function writeCount(out: ByteWriter, layout: Layout<number>, count: number, what: string): void {
  const shape = layout.shape as NumberShape;
  checkFits(count, 256 ** shape.size - 1, what);
  writeNumber(out, shape, count);
}

function writeFields(out: ByteWriter, fields: Fields, values: Values): void {
  for (const name in fields) {
    try {
      writeLayout(out, fields[name], values[name]);
    } catch (error) {
      throw writing(error, name);
    }
  }
}

function writeItems(out: ByteWriter, item: Layout<unknown>, items: readonly unknown[]): void {
  let i = 0;
  try {
    for (; i < items.length; i++) writeLayout(out, item, items[i]);
  } catch (error) {
    throw writing(error, `[${i}]`);
  }
}

/**
 * Appends `value` as `layout` describes it. Counts and lengths come from the value. A number that does not fit its
 * field is a `WriteError` that names the field. A fixed array of bytes that is given too few is padded with zeros.
 */
export function writeLayout<Value>(out: ByteWriter, layout: Layout<Value>, value: NoInfer<Value>): void {
  const { shape } = layout;
  if (value === undefined) throw new WriteError('has no value');
  switch (shape.kind) {
    case 'number':
      writeNumber(out, shape, value as number);
      break;
    case 'bytes': {
      const bytes = value as Uint8Array;
      checkFits(bytes.length, shape.size, 'bytes');
      out.bytes(bytes).zeros(shape.size - bytes.length);
      break;
    }
    case 'blob':
      if (shape.length) writeCount(out, shape.length.layout, (value as Uint8Array).length, 'bytes');
      out.bytes(value as Uint8Array);
      break;
    case 'struct':
      writeFields(out, shape.fields, value as Values);
      break;
    case 'repeat': {
      const { length } = value as unknown[];
      if (length !== shape.count) throw new WriteError(`expected ${shape.count} entries, found ${length}`);
      writeItems(out, shape.item, value as unknown[]);
      break;
    }
    case 'list':
      writeCount(out, shape.count, (value as unknown[]).length, 'entries');
      writeItems(out, shape.item, value as unknown[]);
      break;
    case 'union': {
      const tag = (value as Values)[shape.tagName] as number;
      writeLayout(out, shape.tag, tag);
      writeLayout(out, shape.select(tag, out.length), value);
      break;
    }
    case 'recursive':
      writeLayout(out, shape.target(), value);
  }
}
