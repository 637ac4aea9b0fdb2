/** What metered, profiled and traced code have that fast code does not. */
import type { Family } from '../../dotnet/flow/forms.ts';
import type { Block, Step } from '../../dotnet/flow/steps.ts';
import { leadsToEstimates } from '../runtime/estimates.ts';
import type { Site } from '../runtime/sites.ts';
import type { Tracer, TraceSite, TraceVariables } from '../runtime/tracer.ts';
import type { Frame } from './frame.ts';
import type { Writer } from './writer.ts';

/** Instructions that neither allocate nor throw. */
const QUIET: readonly Family[] = [
  'nop',
  'ldc',
  'ldarg',
  'ldloc',
  'ldloca',
  'stloc',
  'dup',
  'br',
  'brtrue',
  'brfalse',
  'branchIf',
  'compare',
];

/** The variable in which a function adds up its steps, when it does not pay block by block. */
const OWED = 'owed';
const MOST_OWED = 1024;

/** A line that adds to what is owed. */
export interface Charge {
  readonly line: number;
  steps: number;
}

function adding(steps: number): string {
  return `${OWED}=${OWED}+${steps}|0;`;
}

/** `earlier` gives a charge that runs just as often as this block, to which its steps can be added. */
export function payForBlock(w: Writer, { steps }: Block, earlier: () => Charge | undefined): Charge | undefined {
  const { metering } = w.runtime;
  if (metering === 'exact') pay(w, `${steps.length}`);
  if (metering !== 'batched') return undefined;
  const charge = earlier();
  if (charge === undefined || !w.replace(charge.line, adding(charge.steps), adding(charge.steps + steps.length)))
    return { line: w.line(adding(steps.length)), steps: steps.length };
  charge.steps += steps.length;
  return charge;
}

function pay(w: Writer, steps: string): void {
  const { meter } = w.runtime;
  w.line(`if((${w.constant(meter)}.fuel-=${steps})<0)${w.invoke(meter, 'refuel')};`);
}

export function openAccount(w: Writer): void {
  if (w.runtime.metering === 'batched') w.line(`${w.declare(OWED)}=0;`);
}

/** Before a jump backward. */
export function payIfDue(w: Writer): void {
  if (w.runtime.metering !== 'batched') return;
  w.line(`if(${OWED}>${MOST_OWED}){${w.constant(w.runtime.meter.pay)}(${OWED});${OWED}=0;}`);
}

/**
 * A call inside a loop keeps the optimiser from moving anything out of it. So an innermost loop pays in a second loop around
 * it: this comes before the loop with that label, and gives what is to come after it.
 */
export function openPayingLoop(w: Writer, label: string): string {
  if (w.runtime.metering !== 'batched') return '';
  w.line(`P${label}:for(;;){`);
  payIfDue(w);
  w.line(`${OWED}|=0;`);
  return 'break;}';
}

export function continueLoop(w: Writer, label: string, isPaidOutside: boolean): void {
  const leaving = isPaidOutside ? `if(${OWED}>${MOST_OWED})continue P${label};` : '';
  w.line(`${leaving}continue ${label};`);
}

/** A method that calls nothing cannot go on for ever by returning, so it leaves the check to its caller. */
export function payOnReturn({ w, ir }: Frame): void {
  const { meter, metering } = w.runtime;
  if (metering !== 'batched') return;
  if (!ir.hasCalls) w.line(`${w.constant(meter)}.fuel-=${OWED};`);
  else if (ir.returnCount > 1) w.line(`${w.constant(meter.pay)}(${OWED});`);
  else pay(w, OWED);
}

/** A handler starts with this, since a recursion that only ever throws neither returns nor jumps backward. */
export function payNow(w: Writer): void {
  payInFull(w);
  openAccount(w);
}

/** Before the function ends. */
export function payInFull(w: Writer): void {
  if (w.runtime.metering === 'batched') pay(w, OWED);
}

/** Allocations are charged to the program's own instruction, also when the class library makes them. */
export function chargesSites({ w, method }: Frame): boolean {
  return w.runtime.options.profile === true && !method.isInClassLibrary;
}

export function beginStep(frame: Frame, step: Step): void {
  const { w, method, callSite } = frame;
  const isEstimate = chargesSites(frame) && leadsToEstimates(method, step);
  const site: Site = { method, offset: step.offset, caller: callSite, isEstimate };
  w.site = site;
  if (w.traceFrame !== undefined) w.line(`${w.traceFrame}.step=${w.constant(step)};`);
  if (chargesSites(frame) && !QUIET.includes(step.form.family))
    w.line(`${w.constant(w.runtime.heap)}.site=${w.constant(site)};`);
}

/** Shows the tracer the stack, less the values on top that the instruction takes. */
export function traceStep(w: Writer, hook: 'step' | 'call', step: Step, taken = 0): void {
  if (w.traceFrame === undefined) return;
  w.settle();
  const values = w.stack.slice(0, Math.max(w.stack.length - taken, 0));
  const site: TraceSite = { ...w.site, step, types: values.map(({ type }) => type), note: undefined };
  const slots = `[${values.flatMap((value) => value.slots)}]`;
  w.line(`${w.invoke(w.runtime.options.tracer as Tracer, hook, w.traceFrame, w.constant(site), slots)};`);
}

/** Comes after the arguments are in their cells. */
export function enterTrace(frame: Frame): void {
  const { w, method } = frame;
  const localTypes = frame.ir.flow.localTypes.map((type) => (w.typeOf(type).isComplete ? w.typeOf(type) : undefined));
  const variables: TraceVariables = { method, argumentTypes: method.argumentTypes, localTypes };
  const cells = [...variables.argumentTypes, ...localTypes].map((type, i) =>
    type ? frame.address(i).slots[0] : 'null',
  );
  w.line(`${w.traceFrame}={variables:${w.constant(variables)},cells:[${cells}],step:undefined,note:undefined};`);
  w.line(`${w.invoke(w.runtime.options.tracer as Tracer, 'enter', w.traceFrame as string)};`);
}
