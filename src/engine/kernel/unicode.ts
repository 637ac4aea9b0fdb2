/** Categories and simple case mapping, from the JavaScript engine's own Unicode tables. */

import { memoized } from '../../binary/maps.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { GuestString } from '../runtime/values.ts';

/** In the order of `UnicodeCategory`. */
const CATEGORIES = 'Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Zs Zl Zp Cc Cf Cs Co Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Cn';

const NOT_ASCII = /[^\0-\x7f]/;

/** Dotless i and long s, which the invariant culture keeps apart from the ASCII letters. */
const WITHOUT_UPPER_CASE = '\u0131\u017f';

/** JavaScript maps some characters to several. The only ones of those with a simple mapping have an iota below. */
function upperCharacter(character: string): string {
  const upper = character.toUpperCase();
  if (upper.length === character.length) return WITHOUT_UPPER_CASE.includes(character) ? character : upper;
  const code = character.charCodeAt(0);
  const titles = [code + 8, code + 9].map((each) => String.fromCharCode(each));
  return titles.find((title) => title.toLowerCase() === character) ?? character;
}

function lowerCharacter(character: string): string {
  const lower = character.toLowerCase();
  return lower.length === character.length ? lower : character;
}

export function upperCase(text: string): string {
  return NOT_ASCII.test(text) ? Array.from(text, upperCharacter).join('') : text.toUpperCase();
}

export function lowerCase(text: string): string {
  return NOT_ASCII.test(text) ? Array.from(text, lowerCharacter).join('') : text.toLowerCase();
}

export function unicodeBodies(): KernelBodies {
  const patterns = CATEGORIES.split(' ').map((name) => new RegExp(`\\p{${name}}`, 'u'));
  const categoryOf = memoized((codePoint: number) =>
    patterns.findIndex((pattern) => pattern.test(String.fromCodePoint(codePoint))),
  );
  return { Category: () => categoryOf };
}

export function stringInfoBodies(kernel: Kernel): KernelBodies {
  const segmenter = new Intl.Segmenter('en');
  return {
    Starts:
      () =>
      ({ text }: GuestString) => {
        const starts = Array.from(segmenter.segment(text), ({ index }) => index);
        const array = kernel.newArray(kernel.coreType('System.Int32'), starts.length);
        (array.data as Int32Array).set(starts);
        return array;
      },
  };
}
