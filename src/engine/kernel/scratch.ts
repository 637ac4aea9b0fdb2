/** Strings and arrays that are real guest objects, but are not counted as allocations. */
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { Base, GuestString, Key } from '../runtime/values.ts';
import { lowerCase, upperCase } from './unicode.ts';

/** V8's limit, which is the lowest among JavaScript engines. .NET's is twice that. */
const LONGEST_STRING = 2 ** 29 - 24;

export function checkStringLength(kernel: Kernel, length: number): void {
  if (length > LONGEST_STRING) throw kernel.exception('System.OutOfMemoryException');
}

export function scratchBodies(kernel: Kernel): KernelBodies {
  const scratch = kernel.scratchString;
  const latin1 = Array.from({ length: 0x100 }, (_, code) => scratch(String.fromCharCode(code)));
  return {
    Keep: () => (value: GuestString) => kernel.newString(value.text),
    'Of(char)': () => (code: number) => (code < 0x100 ? latin1[code] : scratch(String.fromCharCode(code))),
    'Of(ReadOnlySpan<char>)': () => (base: Base, key: Key, length: number) => scratch(kernel.textAt(base, key, length)),
    Join: () => (left: GuestString, right: GuestString) => {
      checkStringLength(kernel, left.text.length + right.text.length);
      return scratch(left.text + right.text);
    },
    Slice: () => (value: GuestString, start: number, length: number) =>
      scratch(value.text.slice(start, start + length)),
    Repeat: () => (code: number, count: number) => {
      checkStringLength(kernel, count);
      return scratch(String.fromCharCode(code).repeat(count));
    },
    Replace: () => (value: GuestString, oldValue: GuestString, newValue: GuestString) => {
      const [{ text }, { length }] = [value, oldValue.text];
      let replaced = '';
      let start = 0;
      for (let at = text.indexOf(oldValue.text); at >= 0; at = text.indexOf(oldValue.text, start)) {
        checkStringLength(kernel, replaced.length + text.length - start - length + newValue.text.length);
        replaced += text.slice(start, at) + newValue.text;
        start = at + length;
      }
      return scratch(replaced + text.slice(start));
    },
    Upper: () => (value: GuestString) => scratch(upperCase(value.text)),
    Lower: () => (value: GuestString) => scratch(lowerCase(value.text)),
    Array:
      ({ typeArguments: [element] }) =>
      (length: number) =>
        kernel.scratchArray(element, length),
  };
}
