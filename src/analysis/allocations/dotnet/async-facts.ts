/** What `async` and `await` cost. The builders keep their state in ways that only these rules can follow. */

import type { Step } from '../../../dotnet/flow/steps.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import { typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import { isRuntimeAsync } from '../../../dotnet/types/system/runtime-async.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { generatedKind } from '../../source/dotnet/compiler-names.ts';
import type { When } from '../site.ts';
import type { CallSite } from './calls.ts';
import { type Allocation, allocation } from './effects.ts';
import type { Evaluation } from './evaluation.ts';
import type { Fact } from './fact.ts';
import type { Program } from './program.ts';
import { isToken, startedMachine } from './tokens.ts';
import { COMPLETED, constant, UNKNOWN, type Value } from './value.ts';

const BUILDER = /^System\.Runtime\.CompilerServices\.(Pooling)?Async\w+MethodBuilder(`1)?$/;
const HELPERS = 'System.Runtime.CompilerServices.AsyncHelpers';
const AWAITABLE =
  /^System\.(Threading\.Tasks\.(Value)?Task(`1)?$|Runtime\.CompilerServices\.\w*Task(Awaiter|Awaitable))/;

function isStateMachine(type: Type): boolean {
  return type.kind === 'defined' && generatedKind(type.definition) !== undefined;
}

/** The method is an async one's own code, in which `GetResult` comes only after the wait. */
function awaitsInPlace({ flow: { method } }: Evaluation): boolean {
  return isStateMachine(method.owner) || isRuntimeAsync(method);
}

function suspends({ live }: Evaluation): boolean {
  return live.some((one) =>
    one?.acts.some(({ effect }) => effect.is === 'allocation' && effect.kind === 'async state machine'),
  );
}

function succeeds({ live }: Evaluation): boolean {
  return live.some((one) =>
    one?.block.steps.some(({ subject }) => subject?.kind === 'method' && subject.name === 'SetResult'),
  );
}

/** The task is finished when it is handed back, unless `MoveNext` can get to an `await` that waits. */
const start: Fact = (site, { methodArguments: [machine] }) => {
  const [moveNext] = machine?.kind === 'defined' ? machine.definition.methodsNamed('MoveNext') : [];
  if (machine?.kind !== 'defined' || moveNext === undefined) return undefined;
  const { program, evaluation } = site;
  const args = [startedMachine(evaluation)];
  site.invoke(machine.method(moveNext), args);
  const run = program.follows
    ? program.aside(() => program.evaluate(program.use(machine.method(moveNext), args)))
    : undefined;
  // The caller carries on, with the exception in the task.
  if (run !== undefined && !suspends(run) && !succeeds(run))
    site.add(allocation('exception', program.system.core('System.Exception'), undefined));
  evaluation.awaited = run === undefined || suspends(run) ? UNKNOWN : COMPLETED;
  return UNKNOWN;
};

/** The first wait moves the state machine into a box of the runtime's, which is also the task. */
const wait: Fact = (site, { methodArguments }) => {
  const machine = methodArguments[1];
  return machine && site.add(allocation('async state machine', machine, undefined));
};

/** The runtime keeps finished tasks for both booleans, for -1 to 8, and for the default of a primitive or a class. */
function newTask(program: Program, result: Type, { constant: value }: Value): Allocation | undefined {
  const isDefault = value === 0 && (result.primitive !== undefined || result.isReferenceType);
  const isSmall = result.primitive === 'int32' && value !== undefined && value >= -1 && value <= 8;
  if (result.primitive === 'bool' || isDefault || isSmall) return undefined;
  const task = program.system.core('System.Threading.Tasks.Task`1', [result]);
  return allocation('object', task, program.layouts.objectSize(task), value === undefined ? 'sometimes' : 'always');
}

function finishedTask(site: CallSite, result: Type, value: Value): Value {
  const task = newTask(site.program, result, value);
  if (task !== undefined) site.add(task);
  return COMPLETED;
}

const BUILDER_FACTS: Readonly<Record<string, Fact>> = {
  Start: start,
  AwaitOnCompleted: wait,
  AwaitUnsafeOnCompleted: wait,
  Create: (site, { owner }) =>
    // It tells the synchronisation context, whatever that is.
    owner.fullName.includes('Void') && site.program.follows ? undefined : UNKNOWN,
  get_Task: ({ evaluation }) => evaluation.awaited,
  SetResult: (site, { owner }, [, value]) => {
    if (owner.fullName.includes('Void')) return undefined;
    return owner.fullName.endsWith('.AsyncTaskMethodBuilder`1')
      ? finishedTask(site, typeArgumentsOf(owner)[0], value)
      : UNKNOWN;
  },
};

function takesResult({ owner, signature }: Method): boolean {
  return signature.parameters.length === 1 && signature.parameters[0] === typeArgumentsOf(owner)[0];
}

/** A default `ValueTask` is a finished one. */
function isFinished({ isCompleted, constant: value }: Value, { owner }: Method): boolean {
  return isCompleted || (value === 0 && owner.isValueType === true);
}

const freeIfFinished: Fact = (_site, method, [task]) => (isFinished(task, method) ? UNKNOWN : undefined);

/** The framework hands back such a task where it would otherwise throw. */
const failsInstead: Fact = (site, method, args) => {
  if (!site.evaluation.isFramework) return undefined;
  site.enter(method, args, 'throw');
  return COMPLETED;
};

/** A token that can be cancelled makes it an ordinary outcome, which the caller sees without any throw. */
const cancels: Fact = (site, method, args) => {
  if (!isToken(method.signature.parameters[0]) || args[0].constant === 0) return failsInstead(site, method, args);
  if (!site.evaluation.isFramework) return undefined;
  site.enter(method, args, 'sometimes');
  return COMPLETED;
};

const AWAITABLE_FACTS: Readonly<Record<string, Fact>> = {
  get_CompletedTask: () => COMPLETED,
  FromResult: (site, { owner, methodArguments: [result] }, [value]) => {
    if (owner.isValueType) return COMPLETED;
    return site.program.runtime === 'coreclr' && result !== undefined ? finishedTask(site, result, value) : undefined;
  },
  FromCanceled: cancels,
  FromException: failsInstead,
  '.ctor': (_site, method, [, task]) =>
    method.owner.isValueType && (takesResult(method) || task?.isCompleted) ? COMPLETED : undefined,
  ConfigureAwait: (_site, method, [task]) =>
    isFinished(task, method) && method.signature.parameters[0]?.primitive === 'bool' ? COMPLETED : undefined,
  // The awaiter goes through a local whose address is taken, so it is remembered for the test that follows.
  GetAwaiter: ({ evaluation }, method, [task]) => {
    evaluation.awaited = isFinished(task, method) ? COMPLETED : UNKNOWN;
    return evaluation.awaited;
  },
  get_IsCompleted: ({ evaluation }, method, [task]) => {
    const isAwait = awaitsInPlace(evaluation) && method.owner.fullName.includes('Awaiter');
    if (isFinished(isAwait ? evaluation.awaited : task, method)) return constant(true);
    return isAwait ? UNKNOWN : undefined;
  },
  GetResult: ({ evaluation }, method, [task]) =>
    awaitsInPlace(evaluation) || isFinished(task, method) ? UNKNOWN : undefined,
  get_Result: freeIfFinished,
  get_IsCompletedSuccessfully: freeIfFinished,
  get_IsFaulted: freeIfFinished,
  get_IsCanceled: freeIfFinished,
  Wait: freeIfFinished,
};

/** Where the runtime suspends a method itself, each wait makes an object for the live variables. */
function continues(when: When): Fact {
  return (site) => {
    const continuation = site.program.system.core('System.Runtime.CompilerServices.Continuation');
    return site.add(allocation('async state machine', continuation, undefined, when));
  };
}

const HELPER_FACTS: Readonly<Record<string, Fact>> = {
  Await: (site, method, args) => {
    const [{ isCompleted, constant: value }] = args;
    return isCompleted || value === 0 ? UNKNOWN : continues('sometimes')(site, method, args);
  },
  AwaitAwaiter: continues('always'),
  UnsafeAwaitAwaiter: continues('always'),
};

/** The calls that make a task or wait for one. */
export const TASK_MAKERS: readonly string[] = [
  'AwaitOnCompleted',
  'AwaitUnsafeOnCompleted',
  'SetResult',
  'FromResult',
  ...Object.keys(HELPER_FACTS),
];

/** A `ret` of a method that the runtime makes async. A caller of that kind which awaits at once does without the task. */
export function returnInTask(evaluation: Evaluation, step: Step, value: Value): void {
  const { returnType } = evaluation.flow.method.signature;
  if (returnType.fullName !== 'System.Threading.Tasks.Task`1') return;
  const task = newTask(evaluation.program, typeArgumentsOf(returnType)[0], value);
  if (task !== undefined) evaluation.add(step, { ...task, when: 'sometimes' });
}

/** What the caller of such a method gets. It carries on even if the method can only throw, with the exception in the task. */
export function taskOf(evaluation: Evaluation): Value {
  if (evaluation.returned !== undefined) return suspends(evaluation) ? UNKNOWN : COMPLETED;
  const effect = allocation('exception', evaluation.program.system.core('System.Exception'), undefined);
  for (const one of evaluation.live) {
    if (one?.thrower !== undefined) one.acts = [...one.acts, { step: one.thrower, effect }];
  }
  return UNKNOWN;
}

const NAMES = new Set([BUILDER_FACTS, AWAITABLE_FACTS, HELPER_FACTS].flatMap(Object.keys));

export function asyncFact(type: string, name: string): Fact | undefined {
  if (!NAMES.has(name)) return undefined;
  const facts = BUILDER.test(type)
    ? BUILDER_FACTS
    : AWAITABLE.test(type)
      ? AWAITABLE_FACTS
      : type === HELPERS
        ? HELPER_FACTS
        : undefined;
  return facts !== undefined && Object.hasOwn(facts, name) ? facts[name] : undefined;
}
