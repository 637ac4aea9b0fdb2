/* The extra fields of a central directory header: zip64 sizes and timestamps. */
import { i32le, u16le, viewOf } from '../binary/cursor.ts';
import { u32le, u64le } from './unsigned.ts';
import { CENTRAL_HEADER, EXTRA_FIELD, IN_ZIP64 } from './zip-records.ts';

/** The order in which the zip64 field holds those that overflowed (APPNOTE 4.5.3). */
const WIDE_FIELDS = [
  CENTRAL_HEADER.uncompressedSize,
  CENTRAL_HEADER.compressedSize,
  CENTRAL_HEADER.localHeaderOffset,
] as const;
const MILLISECONDS_1601_TO_1970 = 11_644_473_600_000;
const NTFS_TIME_UNKNOWN = 2 ** 63;

/** Stops at a field that overruns the rest: tools that align entries pad with bytes that are no field. */
export function* fieldsIn(bytes: Uint8Array, start: number, end: number): Generator<[id: number, data: Uint8Array]> {
  for (let at = start; at + 4 <= end; ) {
    const next = at + 4 + u16le(bytes, at + 2);
    if (next > end) return;
    yield [u16le(bytes, at), bytes.subarray(at + 4, next)];
    at = next;
  }
}

function extraFields(directory: Uint8Array, header: number): Iterable<[id: number, data: Uint8Array]> {
  const start = header + CENTRAL_HEADER.size + u16le(directory, header + CENTRAL_HEADER.nameLength);
  return fieldsIn(directory, start, start + u16le(directory, header + CENTRAL_HEADER.extraLength));
}

function zip64Field(directory: Uint8Array, header: number, field: number): number {
  const overflowed: number[] = WIDE_FIELDS.filter((each) => u32le(directory, header + each) === IN_ZIP64);
  const at = 8 * overflowed.indexOf(field);
  for (const [id, data] of extraFields(directory, header)) {
    if (id === EXTRA_FIELD.zip64 && at + 8 <= data.length) return u64le(data, at);
  }
  return IN_ZIP64;
}

/** A size or the offset of the header at `header`, from the zip64 field when that is where it is. */
export function wideField(directory: Uint8Array, header: number, field: (typeof WIDE_FIELDS)[number]): number {
  const value = u32le(directory, header + field);
  return value === IN_ZIP64 ? zip64Field(directory, header, field) : value;
}

/** A day or a month out of range carries over, as in `java.util.zip`. */
function dosTime(date: number, time: number): number {
  return Date.UTC(1980 + (date >> 9), ((date >> 5) & 15) - 1, date & 31, time >> 11, (time >> 5) & 63, (time & 31) * 2);
}

/** As `ZipEntry.getTime` reads it in UTC: the last timestamp field wins, and the MS-DOS time is the fallback. */
export function modifiedTime(directory: Uint8Array, header: number): number {
  let time = dosTime(u16le(directory, header + CENTRAL_HEADER.date), u16le(directory, header + CENTRAL_HEADER.time));
  for (const [id, data] of extraFields(directory, header)) {
    if (id === EXTRA_FIELD.extendedTimestamp && data.length >= 5 && data[0] & 1) time = i32le(data, 1) * 1000;
    const isNtfsTimes = id === EXTRA_FIELD.ntfs && data.length >= 32 && u16le(data, 4) === 1 && u16le(data, 6) === 24;
    if (isNtfsTimes && u64le(data, 8) !== NTFS_TIME_UNKNOWN) {
      const ticks = viewOf(data).getBigInt64(8, true);
      time = Number(ticks / 10_000n) - MILLISECONDS_1601_TO_1970;
    }
  }
  return time;
}
