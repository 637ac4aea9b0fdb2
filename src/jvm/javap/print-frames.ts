import { type Phrase, phrase, storePhrase } from '../../binary/phrase.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { FrameCursor, OBJECT_TAG, UNINITIALIZED_TAG } from '../classfile/frame-cursor.ts';
import { COUNTED } from '../classfile/frame-layouts.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import type { Printer } from './printer.ts';
import { storeNumber } from './stores.ts';

/** By tag. An Object is shown by its class. */
const TYPE_WORDS = ['top', 'int', 'float', 'double', 'long', 'null', 'this', '', 'uninitialized '].map((word) =>
  phrase(` ${word}`),
);
const COMMA = phrase(',');
const BRACKET = phrase(']');
const SPACED_BRACKET = phrase(' ]');
const LOCALS = phrase('locals = [');
const STACK = phrase('stack = [');
const FRAMES = phrase('StackMapTable: number_of_entries = ');
const OFFSET_DELTA = phrase('offset_delta = ');

/** By frame type. */
const FRAME_HEADINGS = new Array<Phrase | undefined>(256).fill(undefined);

function printTypes(printer: Printer, label: Phrase, frames: FrameCursor, declared: number): void {
  let at = storePhrase(printer.open().view, printer.at, label);
  const count = frames.typeCount(declared);
  for (let left = count; left > 0; left--) {
    const tag = frames.type();
    at = storePhrase(printer.room(at, 0), at, TYPE_WORDS[tag]);
    if (tag === OBJECT_TAG) at = printer.constants.described(at, frames.operand as PoolIndex);
    else if (tag === UNINITIALIZED_TAG) at = storeNumber(printer.view, at, frames.operand, 0);
    at = storePhrase(printer.view, at, left > 1 ? COMMA : SPACED_BRACKET);
  }
  printer.at = count === 0 ? storePhrase(printer.view, at, BRACKET) : at;
  printer.end();
}

export function printStackMapTable(printer: Printer, attribute: Attribute): void {
  const frames = new FrameCursor(attribute);
  const count = frames.number();
  printer.open().put(FRAMES).number(count).nest();
  for (let left = count; left > 0; left--) {
    const { name, hasDelta, locals, stack } = frames.frame();
    const { frameType } = frames;
    FRAME_HEADINGS[frameType] ??= phrase(`frame_type = ${frameType} /* ${name} */`);
    printer.open().put(FRAME_HEADINGS[frameType]).nest();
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
