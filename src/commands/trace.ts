import { findProgram } from '../engine/host/find-program.ts';
import { budgetsOf, hostOf } from '../engine/host/options.ts';
import { direct } from '../engine/host/session.ts';
import { show } from '../engine/host/shown-value.ts';
import type { Activation } from '../engine/trace/activation.ts';
import type { Scope } from '../engine/trace/stepper.ts';
import { Describer } from '../engine/trace/steps.ts';
import { TracedRun } from '../engine/trace/traced-run.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { type RunRequest, type RunResult, resultOf, type Streams, startOf } from './run.ts';

export interface TraceRequest extends RunRequest, Scope {
  /** The indexes of the first and the last step that are wanted. The run ends at the last. */
  readonly steps?: readonly [first: number, last: number];
}

/**
 * Each step goes to `onStep` as it is made, and `describer.stepOf(activation)` gives it as data. The result is
 * `undefined` if the run was ended after the last step that is wanted.
 */
export function trace(
  inputs: Inputs,
  request: TraceRequest,
  onStep: (activation: Activation, describer: Describer) => void,
  streams: Streams = {},
): RunResult | undefined {
  const module = findProgram(inputs, {}, request.method);
  const [first, last] = request.steps ?? [0, Number.POSITIVE_INFINITY];
  const options = { ...request, ...startOf(request), budgets: budgetsOf(request.budgets, {}) };
  const outside = direct(hostOf({ ...streams, seed: request.seed }));
  const run: TracedRun = new TracedRun(module, outside, options, (activation, { index }) => {
    if (index > last) run.halt();
    if (index >= first) onStep(activation, describer);
  });
  const describer = new Describer(run.stepper);
  run.stepper.detailsFrom = first;
  const ending = run.toEnd(show);
  return ending && resultOf(run.session, ending, request);
}
