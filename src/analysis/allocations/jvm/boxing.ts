import { classText } from '../../source/jvm/descriptors.ts';
import { plainObjectSize } from './sizes.ts';
import type { Allocation } from './target.ts';
import { asRange, declared, type Value } from './values.ts';

/** By descriptor: the class of the box, and the values for which `valueOf` has one ready (JLS 5.1.7). */
const BOXES: Readonly<Record<string, readonly [name: string, low?: number, high?: number]>> = {
  Z: ['java/lang/Boolean', -Infinity, Infinity],
  B: ['java/lang/Byte', -Infinity, Infinity],
  C: ['java/lang/Character', 0, 127],
  S: ['java/lang/Short', -128, 127],
  I: ['java/lang/Integer', -128, 127],
  J: ['java/lang/Long', -128, 127],
  F: ['java/lang/Float'],
  D: ['java/lang/Double'],
};

export const BOXED_TYPES = Object.keys(BOXES);

export function boxClass(primitive: string): string | undefined {
  return BOXES[primitive]?.[0];
}

/** What boxing a value of a primitive type allocates: nothing if it is sure to be in the cache. */
export function boxing(primitive: string, value: Value): Allocation[] {
  if (!(primitive in BOXES)) return [];
  const [name, lowest, highest] = BOXES[primitive];
  const box = { kind: 'box', allocated: classText(name), bytes: plainObjectSize([primitive]) } as const;
  if (lowest === undefined || highest === undefined) return [{ ...box, when: 'always' }];
  const { low, high } = asRange(value, asRange(declared(primitive)));
  if (low >= lowest && high <= highest) return [];
  const fix = `Keep the value primitive, with a primitive collection or interface; only ${lowest} to ${highest} are cached.`;
  return [{ ...box, when: high < lowest || low > highest ? 'always' : 'sometimes', fix }];
}
