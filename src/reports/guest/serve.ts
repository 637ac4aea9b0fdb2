/** The worker of `run` and `trace`. */

import type { RunRequest, Streams } from '../../commands/run.ts';
import { withIlAssembled } from '../../commands/run-il.ts';
import { Stop } from '../../engine/runtime/stop.ts';
import { DiskHost } from '../../node/disk-host.ts';
import { RelayedStreams } from '../../node/relay/worker-side.ts';
import { RootedDisk } from '../../node/rooted-disk.ts';
import { leaveUntuned } from '../../node/tuning.ts';
import { isInputFault } from '../../workspace/input-error.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { printCheck } from './check-report.ts';
import type { GuestEnd, GuestJob } from './options.ts';
import { printRun } from './run-report.ts';
import { printTrace } from './trace-report.ts';

/** Of a stack overflow, whose error JavaScript makes. */
Error.stackTraceLimit = 100;

const streams = new RelayedStreams<GuestJob, GuestEnd>();

function standardInput(milliseconds = Number.POSITIVE_INFINITY): Streams['stdin'] {
  const deadline = Date.now() + milliseconds;
  return () => {
    const piece = streams.read(Math.max(deadline - Date.now(), 0));
    if (piece === undefined) throw new Stop({ kind: 'budget', budget: 'time' });
    return piece ?? undefined;
  };
}

function serve(job: GuestJob): GuestEnd {
  const { file, ref: refs, timeout, maxSteps, maxMemory } = job;
  const onWarning = (text: string): void => streams.write(2, Buffer.from(`warning: ${text}\n`));
  const budgets = { steps: maxSteps, milliseconds: timeout && timeout * 1000, memory: maxMemory * 2 ** 20 };
  try {
    const host = new DiskHost(job.root && new RootedDisk(job.root, onWarning));
    const workspace = new Workspace(host, [file], { refs, onWarning });
    workspace.references.places.checkRefs();
    const { inputs, method } = withIlAssembled(workspace);
    const request: RunRequest & GuestJob = { ...job, budgets, method: job.method ?? method };
    if (job.check) return printCheck(inputs, request, (bytes) => streams.write(1, bytes));
    const print = job.command === 'run' ? printRun : printTrace;
    return print(inputs, request, standardInput(budgets.milliseconds), (stream, bytes) => streams.write(stream, bytes));
  } catch (error) {
    if (isInputFault(error)) return error.message;
    throw error;
  }
}

if (streams.job.root !== undefined) leaveUntuned();
streams.end(serve(streams.job));
