/** One whole run, from the entry point or a named method to its outcome. `run`, `trace` and `record` share it. */
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { GuestObject, Slot } from '../runtime/values.ts';
import { invoke } from './calls.ts';
import { GuestException, RunStopped, ValueError } from './errors.ts';
import { construct, instantiate } from './operations.ts';
import type { HostValue } from './options.ts';
import { chooseOverload } from './overloads.ts';
import type { Session } from './session.ts';
import { toHost } from './to-host.ts';
import { Word } from './words.ts';

export interface Start {
  /** A selector. By default the entry point runs. */
  readonly method?: string;
  readonly args?: readonly HostValue[];
  /** For an instance method: the arguments with which its object is constructed. */
  readonly construct?: readonly HostValue[];
}

export interface Ending {
  /** The method's result, or the program's exit status. */
  readonly result?: HostValue;
  /** What the method left in its `ref` and `out` parameters, by name. */
  readonly references?: Readonly<Record<string, HostValue>>;
  /** What ended the run instead. */
  readonly error?: GuestException | RunStopped;
}

/** Makes of a guest value what the caller wants. Any guest code that it runs is in no count and no trace. */
export type Present = (session: Session, type: RuntimeType, slots: Slot[]) => HostValue;

const asHostValue: Present = (session, type, slots) => toHost(session, type, slots, 0);

function callMethod(
  session: Session,
  selector: string,
  { args = [], construct: given = [] }: Start,
  present: Present,
): Ending {
  const binding = chooseOverload(session, session.names.methods(selector), args);
  const { owner, closed, definition, parameters } = binding.method;
  if (closed.name === '.ctor') {
    const made = instantiate(session, owner, binding);
    return { result: session.aside(() => present(session, session.machine.runtime.object, [made])) };
  }
  let target: GuestObject | undefined;
  try {
    target = closed.isStatic ? undefined : construct(session, owner, given);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new ValueError(`${binding.method} needs an object, which cannot be made: ${error.message}`);
  }
  const [type, slots] = invoke(session, binding, target);
  return session.aside(() => {
    const references = parameters.flatMap((parameter, i) =>
      parameter.kind === 'byref'
        ? [[definition?.parameters[i].name || `${i + 1}`, present(session, parameter, binding.slots[i])]]
        : [],
    );
    const result = type.primitive === 'void' ? undefined : present(session, type, slots);
    return { result, references: Object.fromEntries(references) };
  });
}

export function runToEnd(session: Session, start: Start, present: Present = asHostValue): Ending {
  const { method, args = [] } = start;
  try {
    if (method !== undefined) return session.guarded(() => callMethod(session, method, start, present));
    return { result: session.runMain(args.map((arg) => (arg instanceof Word ? arg.text : arg))) };
  } catch (error) {
    if (error instanceof GuestException || error instanceof RunStopped) return { error };
    throw error;
  }
}
