/** Calls of every kind, and `newobj`. */
import type { Step } from '../../dotnet/flow/steps.ts';
import { constrainedCall, dispatch } from '../../dotnet/types/system/dispatch.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import type { CallSignature } from '../../dotnet/types/system/types.ts';
import { DELEGATE_BYTES, delegateEntry, FUNCTION_BLOCK } from '../runtime/dispatcher.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { missing } from '../runtime/stop.ts';
import { BOX_KEY } from '../runtime/values.ts';
import { callArrayMethod, elementPlace, newArray, newVector } from './arrays.ts';
import { coerce } from './coercion.ts';
import type { Frame } from './frame.ts';
import { payInFull } from './hooks.ts';
import { inline, irToInline } from './inlining.ts';
import { intrinsicFor } from './intrinsics.ts';
import { box, countAllocation, instantiate } from './objects.ts';
import { addressOf, heldPlace, load, newVariable, placeAt, store } from './places.ts';
import { integerOf, slotsOf, type Value, type Writer } from './writer.ts';

/** So many tail calls at once are made as plain calls, which are much faster. The stack stays bounded all the same. */
const PLAIN_TAIL_CALLS = 32;

function isDelegateInvoke({ owner, closed }: RuntimeMethod): boolean {
  return closed.name === 'Invoke' && owner.isDelegate;
}

export function missingMethod({ closed }: RuntimeMethod): unknown {
  return missing(closed.failure === undefined ? `${closed}` : `${closed} (${closed.failure.message})`);
}

/** The method of an instruction, which has to exist by now. */
function calleeOf(w: Writer, step: Step): RuntimeMethod {
  const method = w.runtime.methodOf(step.subject as Method);
  if (method.closed.failure !== undefined && method.hostBody === undefined) throw missingMethod(method);
  return method;
}

function callExpression(w: Writer, code: string, slots: readonly string[], mayWait: boolean): string {
  if (!mayWait) return `${code}(${slots})`;
  const target = w.atom(code);
  return `${target}.resumable===undefined?${target}(${slots}):yield*${target}.resumable(${slots})`;
}

/** Calls a JavaScript function. A tail call instead ends the method, and leaves the call to the dispatcher. */
function callCode(
  w: Writer,
  code: string,
  args: readonly Value[],
  type: RuntimeType,
  isTail: boolean,
  mayWait = w.isResumable,
): Value | undefined {
  const slots = slotsOf(args);
  if (isTail) {
    const dispatcher = w.constant(w.runtime.dispatcher);
    const [target, ...atoms] = [code, ...slots].map((slot) => w.atom(slot));
    payInFull(w);
    const depth = `${dispatcher}.tailDepth`;
    if (w.traceFrame === undefined) {
      const [result, plainCall] = [w.newTemp(), callExpression(w, target, atoms, mayWait)];
      w.line(`if(${depth}<${PLAIN_TAIL_CALLS}){${depth}++;${result}=${plainCall};${depth}--;return ${result};}`);
    }
    const rest = w.isResumable ? `${dispatcher}.finishTailCalls()` : dispatcher;
    w.line(`${dispatcher}.tailCode=${target};${dispatcher}.tailArguments=[${atoms}];return ${rest};`);
    return undefined;
  }
  w.settle();
  const expression = callExpression(w, code, slots, mayWait);
  if (type.primitive !== 'void') return w.result(type, expression);
  w.line(`${expression};`);
  return undefined;
}

/** Extra arguments travel as one array of boxes. */
function convertArguments(
  w: Writer,
  types: readonly RuntimeType[],
  args: readonly Value[],
  isVararg: boolean,
): Value[] {
  const fixed = types.map((type, i) => coerce(w, args[i], type));
  if (!isVararg) return fixed;
  const { object } = w.runtime;
  const extras = args.slice(types.length).map((value) => box(w, value.type, value, false));
  const array = newVector(w, object, w.value('int32', `${extras.length}`));
  const atoms = fixed.map((value) => w.atoms(value));
  extras.forEach((value, i) => void store(w, elementPlace(w, array.slots[0], `${i}`, object), value));
  return [...atoms, array];
}

/** The part of a direct call that needs no frame: `undefined` unless the method is written inline. */
export function builtInCall(
  method: RuntimeMethod,
): ((w: Writer, args: readonly Value[]) => Value | undefined) | undefined {
  if (method.hostBody !== undefined) return undefined;
  if (method.closed.arrayMethod !== undefined) return (w, args) => callArrayMethod(w, method, args, false);
  if (isDelegateInvoke(method)) return (w, args) => invokeDelegate(w, method, args, false);
  const intrinsic = intrinsicFor(method);
  return intrinsic && ((w, args) => intrinsic(w, args, method));
}

function invokeDelegate(
  w: Writer,
  method: RuntimeMethod,
  [self, ...rest]: readonly Value[],
  isTail: boolean,
): Value | undefined {
  const delegate = w.nonNull(self);
  const target = { type: w.runtime.object, slots: [`${delegate}.target`] };
  return callCode(w, `${delegate}.code`, [target, ...rest], method.returnType, isTail);
}

/** Calls a method's own code, with arguments that have its parameters' types. */
export function callCompiled(
  w: Writer,
  method: RuntimeMethod,
  args: readonly Value[],
  isTail = false,
): Value | undefined {
  const mayWait = w.isResumable && w.runtime.fibers?.waiting.has(method.definition) === true;
  return callCode(w, `${w.constant(method)}.code`, args, method.returnType, isTail, mayWait);
}

function callDirectly(
  frame: Frame,
  method: RuntimeMethod,
  given: readonly Value[],
  isTail: boolean,
): Value | undefined {
  const { w } = frame;
  const args = convertArguments(w, method.argumentTypes, given, method.closed.signature.convention === 'vararg');
  if (isDelegateInvoke(method)) return invokeDelegate(w, method, args, isTail);
  const builtIn = builtInCall(method);
  if (builtIn !== undefined) return builtIn(w, args);
  const ir =
    method.hostBody === undefined && args.length === method.argumentTypes.length
      ? irToInline(frame, method)
      : undefined;
  return ir === undefined ? callCompiled(w, method, args, isTail) : inline(frame, method, ir, args);
}

/** The only method that a virtual call can reach, where that is known. */
function devirtualise(w: Writer, method: RuntimeMethod, receiver: Value): RuntimeMethod | undefined {
  const { definition } = method;
  if (definition === undefined || !definition.isVirtual || definition.isFinal || isDelegateInvoke(method))
    return method;
  const exact = w.exactTypeOf(receiver);
  const found = exact && dispatch(exact.closed, method.closed).method;
  return found && w.runtime.methodOf(found);
}

function callVirtually(
  frame: Frame,
  method: RuntimeMethod,
  [given, ...rest]: readonly Value[],
  isTail: boolean,
): Value | undefined {
  const { w } = frame;
  if (given.type.kind !== 'object') return callDirectly(frame, method, [given, ...rest], isTail);
  const target = devirtualise(w, method, given);
  const object = w.nonNull(given);
  const receiver = { type: given.type, slots: [object] };
  if (target !== undefined) {
    const self = target.owner.isValueType ? addressOf(w, heldPlace(target.owner, object, BOX_KEY)) : receiver;
    return callDirectly(frame, target, [self, ...rest], isTail);
  }
  const args = convertArguments(w, method.parameters, rest, method.closed.signature.convention === 'vararg');
  const code = `${object}.${w.runtime.dispatcher.slotName(method)}`;
  return callCode(w, code, [receiver, ...args], method.returnType, isTail);
}

/** A static virtual method for one type. A failure is left to be raised when it is reached. */
function staticTarget(w: Writer, type: RuntimeType, method: RuntimeMethod): RuntimeMethod {
  const found = dispatch(type.require().closed, method.closed).method;
  if (found !== undefined) return w.runtime.methodOf(found);
  w.line(`${w.invoke(w.runtime.dispatcher, 'resolve', w.constant(type), w.constant(method))};`);
  return method;
}

/** ECMA-335 III.2.1 */
function callConstrained(
  frame: Frame,
  type: RuntimeType,
  method: RuntimeMethod,
  args: readonly Value[],
  isTail: boolean,
): Value | undefined {
  const { w } = frame;
  if (method.closed.isStatic) return callDirectly(frame, staticTarget(w, type, method), args, isTail);
  const [address, ...rest] = args;
  // The runtime hashes an enum as the number that it is, with no box.
  const isEnumHash =
    type.kind !== 'object' && type.primitive !== undefined && method.closed.name === 'GetHashCode' && rest.length === 0;
  const actual =
    isEnumHash && method.owner === w.runtime.object ? w.primitive(type.primitive as 'int32') : type.require();
  const plan = constrainedCall(actual.closed, method.closed);
  if (plan.action === 'call' && plan.target.method !== undefined) {
    return callDirectly(frame, w.runtime.methodOf(plan.target.method), args, isTail);
  }
  return callVirtually(frame, method, [box(w, type, load(w, placeAt(w, address, type))), ...rest], isTail);
}

function signatureTypes(w: Writer, { parameters }: CallSignature): RuntimeType[] {
  return parameters.map((type) => w.typeOf(type));
}

/** How many values a call or a `newobj` pops. */
export function argumentCount({ signature, form: { family } }: Step): number {
  const { parameters, hasThis } = signature as CallSignature;
  return parameters.length + Number(hasThis && family !== 'newobj') + Number(family === 'calli');
}

function callIndirectly(w: Writer, signature: CallSignature, given: Value[], isTail: boolean): Value | undefined {
  const [low, high] = coerce(w, given.pop() as Value, w.primitive('native int')).slots;
  const types = [...given.slice(0, Number(signature.hasThis)).map(({ type }) => type), ...signatureTypes(w, signature)];
  const args = convertArguments(w, types, given, false);
  const entry = signature.hasThis && types[0].kind === 'object' ? 'virtualCode' : 'code';
  return callCode(
    w,
    `${w.invoke(w.runtime.dispatcher, 'methodAt', low, high)}.${entry}`,
    args,
    w.typeOf(signature.returnType),
    isTail,
  );
}

/** `call`, `callvirt` and `calli`. After a tail call that was really made as one, it gives nothing. */
export function call(frame: Frame, step: Step, args: Value[]): Value | undefined {
  const { w } = frame;
  const { family } = step.form;
  const isTail = step.prefixed('tail.') !== undefined;
  if (family === 'calli') return callIndirectly(w, step.signature as CallSignature, args, isTail);
  const method = calleeOf(w, step);
  if (method.closed.arrayMethod !== undefined)
    return callArrayMethod(w, method, args, step.prefixed('readonly.') !== undefined);
  const { constraint } = step;
  if (constraint !== undefined) return callConstrained(frame, w.typeOf(constraint), method, args, isTail);
  const extras = (step.signature as CallSignature).parameters.slice(method.closed.signature.parameters.length);
  extras.forEach((type, i) => {
    const at = args.length - extras.length + i;
    args[at] = coerce(w, args[at], w.typeOf(type));
  });
  return family === 'call' ? callDirectly(frame, method, args, isTail) : callVirtually(frame, method, args, isTail);
}

/** `jmp` */
export function jumpToMethod(frame: Frame, step: Step): void {
  const args = frame.ir.flow.argumentTypes.map((_, i) => frame.load(i));
  callCompiled(frame.w, calleeOf(frame.w, step), args, true);
}

function newDelegate(w: Writer, type: RuntimeType, [target, pointer]: readonly Value[]): Value {
  const { dispatcher, methods } = w.runtime;
  const [low, high] = coerce(w, pointer, w.primitive('native int')).slots;
  const known = high === `${FUNCTION_BLOCK}` ? methods[integerOf(low) ?? -1] : undefined;
  const entry = known && delegateEntry(type, known);
  const object = w.atom(target.slots[0]);
  const general = w.invoke(
    dispatcher,
    'newDelegate',
    w.constant(type),
    w.invoke(dispatcher, 'methodAt', low, high),
    object,
  );
  if (known === undefined || entry === undefined) return w.result(type, general);
  // The general way has the exception for a null target.
  if (!known.closed.isStatic && entry !== 'openCode') w.line(`if(${object}===null)${general};`);
  countAllocation(w, type, DELEGATE_BYTES);
  return instantiate(w, type, object, w.constant(known), `${w.constant(known)}.${entry}`, 'null');
}

export function newObject(frame: Frame, step: Step, args: readonly Value[]): Value {
  const { w } = frame;
  const method = calleeOf(w, step);
  const type = method.owner;
  if (type.closed.kind === 'array') return newArray(w, type, args);
  if (type.isDelegate) return newDelegate(w, type, args);
  if (type === w.runtime.string)
    return callDirectly(frame, type.method('Ctor', method.parameters), args, false) as Value;
  if (type.isValueType) {
    const place = newVariable(w, type);
    callDirectly(frame, method, [addressOf(w, place), ...args], false);
    return load(w, place);
  }
  if (method.definition?.declaringType.isAbstract) {
    w.line(
      `throw ${w.exception('System.InvalidOperationException', 'Instances of abstract classes cannot be created.')};`,
    );
  }
  // An exception's class is not made until it is thrown.
  const isSeldom = frame.block.last.form.family === 'throw' && frame.method.isInClassLibrary;
  if (!isSeldom) countAllocation(w, type, type.objectSize);
  const object = isSeldom
    ? w.result(type, w.invoke(w.runtime.heap, 'newObject', w.constant(type)))
    : instantiate(w, type);
  callDirectly(frame, method, [object, ...args], false);
  return object;
}

/** `ldftn` and `ldvirtftn` */
export function functionPointer(w: Writer, step: Step): Value {
  const method = w.runtime.methodOf(step.subject as Method);
  const { constraint } = step;
  let low = `${(constraint === undefined ? method : staticTarget(w, w.typeOf(constraint), method)).id}`;
  if (step.form.family === 'ldvirtftn') {
    low = w.temp(`${w.nonNull(w.pop())}.${w.runtime.dispatcher.pointerName(method)}`);
  }
  return w.value('native int', low, `${FUNCTION_BLOCK}`);
}
