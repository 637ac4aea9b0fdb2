import { viewOf } from '../../binary/cursor.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { stepKey } from '../runtime/memory.ts';
import type { Base, GuestString, Key } from '../runtime/values.ts';

const UTF8 = 65001;
const UTF16 = 1200;
const UTF16_BIG_ENDIAN = 1201;
const UTF32 = 12000;
const UTF32_BIG_ENDIAN = 12001;
const ASCII = 20127;
const QUESTION_MARK = 0x3f;

function limitOf(codePage: number): number {
  return codePage === ASCII ? 0x80 : 0x100;
}

function encodeUtf32(text: string, isLittleEndian: boolean): Uint8Array {
  const characters = [...text.toWellFormed()];
  const view = new DataView(new ArrayBuffer(4 * characters.length));
  for (const [i, character] of characters.entries())
    view.setUint32(4 * i, character.codePointAt(0) as number, isLittleEndian);
  return new Uint8Array(view.buffer);
}

function decodeUtf32(bytes: Uint8Array, isLittleEndian: boolean): string {
  const { length } = bytes;
  const view = viewOf(bytes);
  let text = '';
  for (let at = 0; at < length; at += 4) {
    const code = at + 4 <= length ? view.getUint32(at, isLittleEndian) : 0xfffd;
    text += code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : '\ufffd';
  }
  return text;
}

/** Below this length, a loop over ASCII text is faster than a call of the platform's converters. */
const SHORT_TEXT = 64;
const NOT_ASCII = /[^\0-\x7f]/;

function isAscii(base: Base, key: Key, length: number): boolean {
  for (let i = 0; i < length; i++) if (base[stepKey(key, i)] & 0x80) return false;
  return true;
}

function encode(codePage: number, text: string): Uint8Array {
  if (codePage === UTF8 && text.length <= SHORT_TEXT && !NOT_ASCII.test(text)) {
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }
  if (codePage === UTF8) return new TextEncoder().encode(text);
  if (codePage === UTF32 || codePage === UTF32_BIG_ENDIAN) return encodeUtf32(text, codePage === UTF32);
  if (codePage !== UTF16 && codePage !== UTF16_BIG_ENDIAN) {
    return Uint8Array.from(text.split(''), (unit) =>
      unit.charCodeAt(0) < limitOf(codePage) ? unit.charCodeAt(0) : QUESTION_MARK,
    );
  }
  const wellFormed = text.toWellFormed();
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, wellFormed.charCodeAt(i), codePage === UTF16);
  return new Uint8Array(view.buffer);
}

export function encodingBodies(kernel: Kernel): KernelBodies {
  const scratch = kernel.scratchString;
  const byte = kernel.coreType('System.Byte');
  const labels: Readonly<Record<number, string>> = {
    [UTF8]: 'utf-8',
    [UTF16]: 'utf-16le',
    [UTF16_BIG_ENDIAN]: 'utf-16be',
  };
  return {
    Encode: () => (codePage: number, value: GuestString) => {
      const bytes = encode(codePage, value.text);
      const array = kernel.scratchArray(byte, bytes.length);
      (array.data as Uint8Array).set(bytes);
      return array;
    },
    Decode: () => (codePage: number, base: Base, key: Key, length: number) => {
      if (codePage === UTF8 && length <= SHORT_TEXT && isAscii(base, key, length))
        return scratch(kernel.textAt(base, key, length));
      const bytes =
        base instanceof Uint8Array
          ? base.subarray(key, key + length)
          : Uint8Array.from({ length }, (_, i) => base[stepKey(key, i)]);
      if (codePage === UTF32 || codePage === UTF32_BIG_ENDIAN) return scratch(decodeUtf32(bytes, codePage === UTF32));
      if (codePage in labels) return scratch(new TextDecoder(labels[codePage], { ignoreBOM: true }).decode(bytes));
      const codes = Uint16Array.from(bytes, (each) => (each < limitOf(codePage) ? each : QUESTION_MARK));
      return scratch(kernel.textAt(codes, 0, length));
    },
  };
}
