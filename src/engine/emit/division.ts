/** Division of 64-bit integers by a positive int32, which is nearly all of it. `runtime/arithmetic.ts` has the rest. */
import { integerOf, type Writer } from './writer.ts';

const WORD = 2 ** 32;
/** Adding and then subtracting this rounds a double to a whole number. */
const ROUNDER = 1.5 * 2 ** 52;

interface Division {
  readonly isUnsigned: boolean;
  readonly wantsRemainder: boolean;
  /** Atoms. */
  readonly dividend: readonly string[];
  readonly divisor: string;
  /** The variables to assign. */
  readonly result: readonly string[];
}

/**
 * The high half is divided as an integer. A double then finds the rest of the quotient to within one, and what that
 * leaves over is small enough to be worked out in 32 bits.
 */
export function divideByInt32(w: Writer, { isUnsigned, wantsRemainder, dividend, divisor, result }: Division): void {
  const [[a, aHigh], [low, high]] = [dividend, result];
  const read = (half: string): string => (isUnsigned ? `(${half}>>>0)` : half);
  const literal = integerOf(divisor);
  w.line(`if(${aHigh}===${isUnsigned ? '0' : `${a}>>31`}){`);
  w.line(
    `${low}=${read(a)}${wantsRemainder ? '%' : '/'}${divisor}|0;${high}=${isUnsigned ? '0' : `${low}>>31`};}else{`,
  );
  const scaled = literal === undefined ? `/${divisor}` : `*${1 / literal}`;
  const quotient = w.temp(`((${read(aHigh)}%${divisor}|0)*${WORD}+(${a}>>>0))${scaled}+${ROUNDER}-${ROUNDER}`);
  const rest = w.temp(`${a}-Math.imul(${quotient}|0,${divisor})|0`);
  w.line(`${low}=${rest}+(${divisor}&${rest}>>31)|0;`);
  // That was division toward minus infinity. This is -1 where it differs from division toward zero.
  const excess = isUnsigned ? '0' : `((${aHigh}&0-${low})>>31)`;
  if (wantsRemainder) {
    w.line(`${low}=${low}-(${divisor}&${excess})|0;${high}=${low}>>31;}`);
    return;
  }
  w.line(`${quotient}+=(${rest}>>31)-${excess};`);
  w.line(`${low}=${quotient}|0;${high}=(${read(aHigh)}/${divisor}|0)+(Math.floor(${quotient}/${WORD})|0)|0;}`);
}
