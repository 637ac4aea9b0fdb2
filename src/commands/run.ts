import { type CodePlace, GuestException, type RunStopped } from '../engine/host/errors.ts';
import { findProgram } from '../engine/host/find-program.ts';
import { budgetsOf, hostOf, type ProgramOptions } from '../engine/host/options.ts';
import { type AllocationCount, allocationsOf } from '../engine/host/program.ts';
import { direct, Session, type SessionOptions } from '../engine/host/session.ts';
import { type ShownValue, show } from '../engine/host/shown-value.ts';
import { type Ending, runToEnd, type Start } from '../engine/host/start.ts';
import { Word } from '../engine/host/words.ts';
import type { Budgets } from '../engine/runtime/meter.ts';
import type { Inputs } from '../workspace/inputs.ts';

export interface RunRequest {
  /** A selector. By default the entry point runs. */
  readonly method?: string;
  /** As they were typed. For `method` they are read as its parameters. */
  readonly args?: readonly string[];
  /** Count allocations by site and type. */
  readonly allocs?: boolean;
  /** There is no limit of steps or time unless one is given. */
  readonly budgets?: Budgets;
  readonly seed?: number;
}

export type Streams = Pick<ProgramOptions, 'stdin' | 'stdout' | 'stderr'>;

export type OutcomeName = 'returned' | 'exited' | 'exception' | 'stackOverflow' | 'budget' | 'missing';

export interface RunResult {
  readonly outcome: OutcomeName;
  readonly status: number;
  /** The method's, unless it returns nothing. */
  readonly result?: ShownValue;
  /** What it left in its `ref` and `out` parameters. */
  readonly references?: Readonly<Record<string, ShownValue>>;
  readonly exception?: Pick<GuestException, 'type' | 'message' | 'stackTrace' | 'text'>;
  readonly budget?: 'steps' | 'time' | 'memory';
  /** The member or type that the engine lacks. */
  readonly missing?: string;
  /** For a stack overflow, a budget or something missing: the calls that led there, innermost first. */
  readonly calls?: readonly CodePlace[];
  readonly allocatedBytes: number;
  readonly allocations?: readonly AllocationCount[];
}

type Verdict = Omit<RunResult, 'allocatedBytes' | 'allocations'>;

/** 134 is what .NET ends with on Linux, and 124 what `timeout` does. */
const STATUSES = { exception: 134, stackOverflow: 134, budget: 124, missing: 125 } as const;

function failedWith(error: GuestException | RunStopped): Verdict {
  if (error instanceof GuestException) {
    const { type, message, stackTrace, text } = error;
    return { outcome: 'exception', status: STATUSES.exception, exception: { type, message, stackTrace, text } };
  }
  const { reason, calls } = error;
  if (reason.kind === 'exited') return { outcome: 'exited', status: reason.status };
  const budget = reason.kind === 'budget' ? reason.budget : undefined;
  const missing = reason.kind === 'missing' ? reason.what : undefined;
  return { outcome: reason.kind, status: STATUSES[reason.kind], budget, missing, calls };
}

function verdictOf({ result, references = {}, error }: Ending, isMethod: boolean): Verdict {
  if (error !== undefined) return failedWith(error);
  if (!isMethod) return { outcome: 'returned', status: result };
  return { outcome: 'returned', status: 0, result, references };
}

export function resultOf(session: Session, ending: Ending, { method, allocs }: RunRequest): RunResult {
  const { allocatedBytes } = session.machine;
  const allocations = allocs ? allocationsOf(session) : undefined;
  return { ...verdictOf(ending, method !== undefined), allocatedBytes, allocations };
}

export function startOf({ method, args = [] }: RunRequest): Start {
  return { method, args: args.map((text) => new Word(text)) };
}

export function run(
  inputs: Inputs,
  request: RunRequest,
  streams: Streams = {},
  tuning: Pick<SessionOptions, 'aroundCompiling'> = {},
): RunResult {
  const module = findProgram(inputs, {}, request.method);
  const options = { budgets: budgetsOf(request.budgets, {}), profile: request.allocs, ...tuning };
  const session = new Session(module, direct(hostOf({ ...streams, seed: request.seed })), options);
  return resultOf(session, runToEnd(session, startOf(request), show), request);
}
