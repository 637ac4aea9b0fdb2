/** Makes the JavaScript function for one way into a method. */

import { FormatError } from '../../binary/errors.ts';
import { isRuntimeAsync } from '../../dotnet/types/system/runtime-async.ts';
import { buildIr, type MethodIr } from '../ir/method-ir.ts';
import { announcesEstimates, isUncounted } from '../runtime/estimates.ts';
import { withResumable } from '../runtime/fibers.ts';
import { Constants } from '../runtime/generate.ts';
import type { Entry, RuntimeMethod } from '../runtime/runtime-method.ts';
import { isNumeric } from '../runtime/shape.ts';
import { missing, NO_RUNTIME_ASYNC, Stop } from '../runtime/stop.ts';
import { BOX_KEY, type Code } from '../runtime/values.ts';
import { absentMemberOf, raiseAbsence } from './absent-members.ts';
import { builtInCall, callCompiled, missingMethod } from './calls.ts';
import { emitBody, returnStatement } from './control.ts';
import { failureOf } from './failures.ts';
import { type Compiler, Frame } from './frame.ts';
import { chargesSites, enterTrace, openAccount } from './hooks.ts';
import { EXTRA_ARGUMENTS } from './instructions.ts';
import { addressOf, heldPlace } from './places.ts';
import { RootLists } from './roots.ts';
import { TraceReaders } from './trace-readers.ts';
import { carriedSlots, type Value, Writer } from './writer.ts';

/** The IR of a longer method is not kept, since it will not be inlined. */
const LONGEST_KEPT = 400;

interface Parameters {
  readonly names: string[];
  readonly values: Value[];
}

function parametersOf(w: Writer, method: RuntimeMethod, entry: Entry): Parameters {
  const names: string[] = [];
  const next = (): string => names[names.push(`a${names.length}`) - 1];
  if (entry === 'openCode') next();
  const values = method.argumentTypes.map((type, i) => {
    if (i === 0 && entry === 'boxedCode') return w.atoms(addressOf(w, heldPlace(method.owner, next(), BOX_KEY)));
    return { type, slots: carriedSlots(type).map(next) };
  });
  if (method.closed.signature.convention === 'vararg') names.push(EXTRA_ARGUMENTS);
  return { names, values };
}

function throwing(make: () => unknown): Code {
  return () => {
    throw make();
  };
}

/** A body that is written by hand is given real numbers, whatever unsafe code has passed off as one. */
function guarded(method: RuntimeMethod, body: Code): Code {
  const kinds = method.argumentTypes.flatMap(carriedSlots);
  if (!kinds.some(isNumeric)) return body;
  const constants = new Constants();
  const names = kinds.map((_, i) => `a${i}`);
  const slots = kinds.map((kind, i) => (isNumeric(kind) ? `+${names[i]}` : names[i]));
  return constants.run(`return(function g${method.id}(${names}){return ${constants.nameOf(body)}(${slots})})`);
}

/** A way into a method that is written inline, or has a body of the host's or the kernel's. */
function stubOf(method: RuntimeMethod, entry: Entry, isResumable: boolean): Code {
  const builtIn = builtInCall(method);
  const w = new Writer(method.runtime, { method, offset: 0, caller: undefined });
  w.isResumable = isResumable;
  const { names, values } = parametersOf(w, method, entry);
  w.line(returnStatement(w, builtIn === undefined ? callCompiled(w, method, values) : builtIn(w, values)));
  return w.finish((declarations, body) => `return(${w.keyword}(${names}){${declarations}${body}})`);
}

/** Pins and stack memory are released in the order of one stack, so a method that has them is never suspended. */
function offeringResumable(code: Code, method: RuntimeMethod, entry: Entry, ir: MethodIr): Code {
  const { runtime, definition } = method;
  const { fibers } = runtime;
  if (fibers === undefined || ir.usesOwnFrame || ir.pinnedLocals.length > 0) return code;
  return withResumable(code, () => (fibers.waiting.has(definition) ? runtime.compile(method, entry, true) : undefined));
}

export class MethodCompiler implements Compiler {
  readonly emitBody = emitBody;
  readonly traceReaders = new TraceReaders((method) => this.irOf(method));
  readonly #kernelBody: (method: RuntimeMethod) => Code | undefined;
  readonly #irs = new Map<RuntimeMethod, MethodIr>();

  constructor(kernelBody: (method: RuntimeMethod) => Code | undefined) {
    this.#kernelBody = kernelBody;
  }

  irOf(method: RuntimeMethod): MethodIr | undefined {
    const ir = this.#irs.get(method) ?? buildIr(method.closed);
    if (ir !== undefined && ir.flow.body.codeSize <= LONGEST_KEPT) this.#irs.set(method, ir);
    return ir;
  }

  compile(method: RuntimeMethod, entry: Entry, isResumable = false): Code {
    try {
      const builtIn = builtInCall(method);
      const ir = builtIn === undefined && method.hostBody === undefined ? this.irOf(method) : undefined;
      if (ir !== undefined && isRuntimeAsync(method.closed)) throw missing(`${method.closed}: ${NO_RUNTIME_ASYNC}`);
      const absent = ir && absentMemberOf(method.runtime, ir);
      if (absent !== undefined) return throwing(() => raiseAbsence(method.runtime, absent));
      if (ir !== undefined) {
        const code = this.#compileIl(method, entry, ir, isResumable);
        return isResumable ? code : offeringResumable(code, method, entry, ir);
      }
      if (entry === 'code' && builtIn === undefined) return this.#bodiless(method);
      const code = stubOf(method, entry, false);
      return method.runtime.fibers !== undefined && method.owner.isDelegate
        ? withResumable(code, () => stubOf(method, entry, true))
        : code;
    } catch (error) {
      if (error instanceof Stop || error instanceof FormatError) return throwing(failureOf(method.runtime, error));
      throw error;
    }
  }

  #bodiless(method: RuntimeMethod): Code {
    const body = method.hostBody ?? this.#kernelBody(method);
    if (body !== undefined) return guarded(method, body);
    if (method.definition?.isAbstract) {
      return throwing(() => method.runtime.exceptions.create('System.BadImageFormatException', 'Bad IL format.'));
    }
    return throwing(() => missingMethod(method));
  }

  #compileIl(method: RuntimeMethod, entry: Entry, ir: MethodIr, isResumable: boolean): Code {
    const { runtime } = method;
    const { blocks, dispatcher, heap, options, roots } = runtime;
    const w = new Writer(runtime, { method, offset: 0, caller: undefined });
    const { names, values } = parametersOf(w, method, entry);
    w.isResumable = isResumable;
    w.isPinningScope = () => ir.pinnedLocals.length > 0;
    const traceFrame = options.tracer?.traces(method) ? w.declare('frame') : undefined;
    const frame = new Frame(this, w, method, ir, values, undefined, traceFrame !== undefined);
    w.traceFrame = traceFrame;
    if (traceFrame !== undefined) enterTrace(frame);
    openAccount(w);
    frame.rootLists = roots !== undefined && ir.hasCalls ? new RootLists(frame, roots) : undefined;
    emitBody(frame);
    frame.rootLists?.finish();

    let [before, after] = ['', ''];
    const restore = (saved: string, statement: (name: string) => string): void => {
      const name = w.declare(`z${w.newId()}`);
      before += `${name}=${saved};`;
      after += `${statement(name)};`;
    };
    if (traceFrame !== undefined) after += `if(${traceFrame})${w.constant(options.tracer)}.leave(${traceFrame});`;
    const restoreProperty = (property: string): void => restore(property, (saved) => `${property}=${saved}`);
    if (frame.rootLists !== undefined) restoreProperty(`${w.constant(roots?.frames)}.length`);
    if (w.holdsBlocks) restore(`${w.constant(blocks)}.held.length`, (length) => w.invoke(blocks, 'release', length));
    if (chargesSites(frame)) restoreProperty(`${w.constant(heap)}.site`);
    if (chargesSites(frame) || (options.profile && announcesEstimates(method))) {
      const flag = `${w.constant(heap)}.isEstimating`;
      restoreProperty(flag);
      before += `${flag}=${method.isInClassLibrary};`;
    }
    if (isUncounted(method))
      restore(w.invoke(heap, 'setCountsAside'), (counts) => w.invoke(heap, 'restoreCounts', counts));
    if (after !== '') {
      // What stops the run in here must not be taken for the exception that was passing.
      const [name, flag] = [w.declare(`z${w.newId()}`), `${w.constant(runtime.exceptions)}.isUnwinding`];
      after = `${name}=${flag};${flag}=false;${after}${flag}=${name};`;
    }
    const finish =
      ir.hasTailCalls && !isResumable
        ? `r===${w.constant(dispatcher)}?${w.invoke(dispatcher, 'finishTailCalls')}:r`
        : undefined;

    return w.finish((declarations, statements) => {
      const body = after === '' ? statements : `${before}try{${statements}}finally{${after}}`;
      const code = `(${w.keyword} m${method.id}(${names}){${declarations}${body}})`;
      if (finish === undefined) return `return${code}`;
      return `const body=${code};\nconst code=(${names})=>{const r=body(${names});return ${finish}};code.body=body;return code`;
    });
  }
}
