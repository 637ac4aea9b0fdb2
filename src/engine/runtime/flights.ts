/** What is kept of each throw of an exception, and the `StackTrace` that is made of it when it is read. */
import type { Handler } from './exceptions.ts';
import { type Site, type Sites, stateMachineOf } from './sites.ts';
import type { GuestObject } from './values.ts';

/** One throw of an exception. */
export interface Flight {
  /** `undefined` when no handler could see the exception. */
  capture: Error | undefined;
  /** The most frames that `capture` could hold. */
  depth: number;
  /** The innermost `try` at the throw. */
  readonly top: Handler | null;
  /** The `try` that has it so far. */
  catcher: Handler | undefined;
  /** `ExceptionDispatchInfo` marks the joint in the trace, and `rethrow` does not. */
  readonly isRethrow: boolean;
  readonly earlier: Flight | undefined;
}

/** The property that holds an exception's last flight. A `WeakMap` would double the time spent collecting garbage. */
export const FLIGHT = Symbol('flight');

export type Thrown = GuestObject & { [FLIGHT]?: Flight };

const JOINT = '--- End of stack trace from previous location ---';
const CUT = '   ... (further frames were not kept)';

/** The frame whose `try` caught. In a recursion, inner calls that are in the same `try` declined it first. */
function catchingFrame(frames: readonly Site[], { top, catcher }: Flight): number {
  if (catcher === undefined) return -1;
  const { method, start, end } = catcher.catches;
  let declined = 0;
  for (let handler = top as Handler; handler !== catcher; handler = handler.next as Handler) {
    if (handler.catches === catcher.catches) declined++;
  }
  const isInTry = (site: Site): boolean => site.method === method && site.offset >= start && site.offset < end;
  return frames.findIndex((site) => isInTry(site) && declined-- === 0);
}

/** The frames that one throw passed through. `isCaught` says that the last one has the handler. */
function pathOf(sites: Sites, flight: Flight): { frames: Site[]; isCaught: boolean } {
  const all = flight.capture === undefined ? [] : sites.framesOf(flight.capture);
  const last = catchingFrame(all, flight);
  return { frames: all.slice(flight.isRethrow ? 1 : 0, last < 0 ? undefined : last + 1), isCaught: last >= 0 };
}

/** Of all its throws, innermost first. */
export function framesOfException(sites: Sites, exception: Thrown): Site[] {
  const parts: Site[][] = [];
  for (let flight = exception[FLIGHT]; flight !== undefined; flight = flight.earlier)
    parts.push(pathOf(sites, flight).frames);
  return parts.reverse().flat();
}

function linesOf(sites: Sites, flight: Flight, isJoined: boolean): (string | undefined)[] {
  const { capture, depth } = flight;
  if (capture === undefined) return [CUT];
  const { frames, isCaught } = pathOf(sites, flight);
  const catcher = isCaught ? frames.at(-1) : undefined;
  const lines = frames.map((site) => sites.describe(site));
  if (!isCaught && `${capture.stack}`.split('\n').length > depth) lines.push(CUT);
  // .NET marks no joint after the frame of an async method.
  if (isJoined && !(catcher && stateMachineOf(catcher.method)?.isAsync)) lines.push(JOINT);
  return lines;
}

/** `undefined` for an exception that was never thrown. */
export function stackTraceOf(sites: Sites, exception: Thrown): string | undefined {
  const parts: (string | undefined)[][] = [];
  let isJoined = false;
  for (let flight = exception[FLIGHT]; flight !== undefined; flight = flight.earlier) {
    parts.push(linesOf(sites, flight, isJoined));
    isJoined = !flight.isRethrow;
  }
  return parts.length === 0 ? undefined : parts.reverse().flat().filter(Boolean).join('\n');
}
