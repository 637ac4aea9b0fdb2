import type { Attribute } from '../classfile/attributes.ts';
import { FrameCursor, OBJECT_TAG, UNINITIALIZED_TAG } from '../classfile/frame-cursor.ts';
import { COUNTED } from '../classfile/frame-layouts.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import type { Printer } from './printer.ts';
import { type Stamp, stamp, stamps, storeNumber, storeStamp } from './stores.ts';

/** By tag. An Object is shown by its class. */
const TYPE_WORDS = ['top', 'int', 'float', 'double', 'long', 'null', 'this', '', 'uninitialized '].map((word) =>
  stamp(` ${word}`),
);
const COMMA = stamp(',');
const BRACKET = stamp(']');
const SPACED_BRACKET = stamp(' ]');
const LOCALS = stamp('locals = [');
const STACK = stamp('stack = [');
const FRAMES = stamps('StackMapTable: number_of_entries = ');
const OFFSET_DELTA = stamp('offset_delta = ');

/** By frame type. */
const FRAME_HEADINGS = new Array<Stamp[] | undefined>(256).fill(undefined);

function printTypes(printer: Printer, label: Stamp, frames: FrameCursor, declared: number): void {
  let at = storeStamp(printer.open().view, printer.at, label);
  const count = frames.typeCount(declared);
  for (let left = count; left > 0; left--) {
    const tag = frames.type();
    at = storeStamp(printer.room(at, 0), at, TYPE_WORDS[tag]);
    if (tag === OBJECT_TAG) at = printer.constants.described(at, frames.operand as PoolIndex);
    else if (tag === UNINITIALIZED_TAG) at = storeNumber(printer.view, at, frames.operand, 0);
    at = storeStamp(printer.view, at, left > 1 ? COMMA : SPACED_BRACKET);
  }
  printer.at = count === 0 ? storeStamp(printer.view, at, BRACKET) : at;
  printer.end();
}

export function printStackMapTable(printer: Printer, attribute: Attribute): void {
  const frames = new FrameCursor(attribute);
  const count = frames.number();
  printer.open().putAll(FRAMES).number(count).nest();
  for (let left = count; left > 0; left--) {
    const { name, hasDelta, locals, stack } = frames.frame();
    const { frameType } = frames;
    FRAME_HEADINGS[frameType] ??= stamps(`frame_type = ${frameType} /* ${name} */`);
    printer.open().putAll(FRAME_HEADINGS[frameType]).nest();
    if (hasDelta) printer.open().put(OFFSET_DELTA).number(frames.number()).end();
    if (locals !== 0) printTypes(printer, LOCALS, frames, locals);
    if (stack !== 0) printTypes(printer, STACK, frames, stack);
    printer.close();
  }
  frames.finish();
  printer.close();
}

export function printStackMap(printer: Printer, attribute: Attribute): void {
  const frames = new FrameCursor(attribute);
  const count = frames.number();
  printer.heading(`StackMap: number_of_entries = ${count}`);
  for (let left = count; left > 0; left--) {
    printer.heading(`frame_type = 255 offset = ${frames.number()}`);
    printTypes(printer, LOCALS, frames, COUNTED);
    printTypes(printer, STACK, frames, COUNTED);
    printer.close();
  }
  frames.finish();
  printer.close();
}
