/** The offsets of named time zones, from the JavaScript engine's own database. */
import { memoized } from '../../binary/maps.ts';
import type { KernelBodies } from '../runtime/kernel.ts';
import type { GuestString } from '../runtime/values.ts';

function formatOf(timeZone: string): Intl.DateTimeFormat | null {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch (error) {
    if (error instanceof RangeError && /time ?zone/i.test(error.message)) return null;
    throw error;
  }
}

export function timeZoneBodies(): KernelBodies {
  const formats = memoized(formatOf);
  return {
    OffsetMinutes: () => (id: GuestString, milliseconds: number) => {
      // With no name, `Intl` would give the host's own zone. It ignores case, and its memory is outside the budget.
      const text = formats(id.text.toLowerCase())?.format(milliseconds);
      if (text === undefined) return Number.NaN;
      const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(text) ?? [];
      return Number(`${sign}${60 * Number(hours) + Number(minutes)}`);
    },
  };
}
