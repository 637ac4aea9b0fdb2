/**
 * A loop that has met every kind of array is slow for all of them, so each kind gets its own copy of the loop that
 * moves slots.
 */
import { Constants } from './generate.ts';
import type { Meter } from './meter.ts';
import type { Pointers } from './pointers.ts';
import type { Shape } from './shape.ts';
import type { Base, Key } from './values.ts';

/** `count` counts slots. */
export type Copier = (from: Base, fromKey: Key, to: Base, toKey: Key, count: number) => void;

/** Past this many slots, a native copy pays for the view that it needs. */
const LONGEST_LOOP = 48;
/** Past this many, a copy has to count against the time budget. */
const LONGEST_FREE_LOOP = 1024;

export function makeCopier(pointers: Pointers, meter: Meter, { Storage, holding }: Shape): Copier {
  const constants = new Constants();
  const kind = constants.nameOf(Storage ?? Array);
  const isLong = Storage === undefined ? '' : `n>${LONGEST_LOOP}||`;
  const spending = Storage === undefined ? `if(n>${LONGEST_FREE_LOOP})${constants.nameOf(meter)}.spend(n);` : '';
  return constants.run(`return(function copy${holding}(a,i,b,j,n){${spending}
    if(${isLong}!(a instanceof ${kind}&&b instanceof ${kind}))${constants.nameOf(pointers)}.copy(a,i,b,j,n);
    else if(j>i)while(n-->0)b[j+n|0]=a[i+n|0];
    else for(let m=0;m<n;m++)b[j+m|0]=a[i+m|0];})`);
}
