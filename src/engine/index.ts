/** `bytelens/engine`: runs .NET code, in Node or in a browser. See docs/engine.md. */
export { FormatError } from '../binary/errors.ts';
export { InputError } from '../workspace/input-error.ts';
export { type CheckOptions, type CheckResult, check, type MissingMember } from './check/check.ts';
export { GuestException, RunStopped, ValueError } from './host/errors.ts';
export type { ProgramSource } from './host/find-program.ts';
export { Handle } from './host/handle.ts';
export type { HostBody, HostValue, ProgramOptions } from './host/options.ts';
export { type AllocationCount, load, type Program } from './host/program.ts';
export { Word } from './host/words.ts';
export type { Budgets } from './runtime/meter.ts';
export type { TracedInstruction } from './trace/points.ts';
export { type RecordOptions, record, type Trace } from './trace/recording.ts';
export type { FrameState, HeapObject, NamedValue, StateValue, TraceState } from './trace/state.ts';
export type { StackValue, TraceStep } from './trace/steps.ts';
