/** `try` blocks with their handlers, and the ways out of them. */
import { cached } from '../../binary/maps.ts';
import type { Region } from '../../dotnet/flow/regions.ts';
import type { Stack } from '../../dotnet/flow/stack.ts';
import type { Step } from '../../dotnet/flow/steps.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import { finallyRegions, regionAround } from '../ir/control.ts';
import type { Catches } from '../runtime/exceptions.ts';
import type { Frame } from './frame.ts';
import { payNow } from './hooks.ts';
import type { Value, Writer } from './writer.ts';

/** The class library's `Errors` holds nothing but makers of exceptions. */
function makesNewObject(step: Step | undefined): boolean {
  if (step?.form.family !== 'call') return step?.form.family === 'newobj';
  const { definition } = step.subject as Method;
  return (
    definition?.declaringType.fullName === 'System.Errors' &&
    definition.module === definition.module.resolver.classLibrary
  );
}

/** Of one frame. Labels and the variables of handlers are named after their region's number. */
export class Handlers {
  readonly #frame: Frame;
  readonly #w: Writer;
  readonly #writeRegion: (region: Region) => void;
  readonly #ids = new Map<Region, number>();

  constructor(frame: Frame, writeRegion: (region: Region) => void) {
    this.#frame = frame;
    this.#w = frame.w;
    this.#writeRegion = writeRegion;
  }

  id(region: Region): number {
    return cached(this.#ids, region, () => this.#w.newId());
  }

  variable(letter: string, region: Region): string {
    return this.#w.declare(`${letter}${this.id(region)}`);
  }

  writeTry(region: Region): void {
    if (region.handlers[0].kind === 'catch') this.#tryCatch(region);
    else this.#tryFinally(region);
  }

  /** Before a jump out of `from` to the region around it that is `to`. */
  leave(from: Region, to: Region): void {
    const w = this.#w;
    let outermostCatching: Region | undefined;
    for (let left = from; left !== to; left = regionAround(left) as Region) {
      if (left.handlers[0]?.kind === 'catch') outermostCatching = left;
    }
    if (outermostCatching !== undefined)
      w.line(`${w.constant(w.runtime.exceptions)}.top=h${this.id(outermostCatching)}.next;`);
    const finals = finallyRegions(from, to);
    if (finals.length > 0) w.line(`x${this.id(finals[0])}=${finals.length};`);
  }

  /** The statement for a `throw`, `rethrow`, `endfinally` or `endfilter`. */
  exit(top: Value): string {
    const w = this.#w;
    const { exceptions } = w.runtime;
    const { last, region, steps } = this.#frame.block;
    switch (last.form.family) {
      case 'throw':
        return `throw ${w.invoke(exceptions, 'throw', top.slots[0], makesNewObject(steps.at(-2)))};`;
      case 'rethrow': {
        const caught = `e${this.id(region.enclosingHandler.guarded as Region)}.exception`;
        return `throw ${w.invoke(exceptions, 'raise', caught, true, true)};`;
      }
      case 'endfinally':
        return `break F${this.id(region)};`;
      default:
        return `return ${top.slots[0]};`;
    }
  }

  /** The exception is the one value on the stack where a catch or a filter starts. */
  #handler(region: Region, exception: string): void {
    const [{ slots }] = this.#frame.stackVariables(region.first.entry as Stack);
    this.#w.line(`${slots[0]}=${exception};`);
    this.#writeRegion(region);
  }

  #tryCatch(region: Region): void {
    const w = this.#w;
    const { exceptions } = w.runtime;
    const { compiler, ir } = this.#frame;
    const { handlers } = region;
    const handler = this.variable('h', region);
    const error = `e${this.id(region)}`;
    const catches: Catches = {
      method: this.#frame.method,
      start: region.start,
      end: region.end,
      types: handlers.map(({ catchType }) => catchType && w.typeOf(catchType)),
      needsTrace: (clause, type) => compiler.traceReaders.mayRead(ir, handlers[clause], type),
    };
    const start = `${handler}=${w.constant(exceptions)}.enter(${w.constant(catches)},`;
    if (handlers.some(({ filter }) => filter !== undefined)) {
      w.line(`${start}(clause,exception)=>{switch(clause){`);
      // A call can still return after a filter has run, if a `finally` in it throws something else that it catches.
      w.nested(() => {
        handlers.forEach(({ filter }, i) => {
          if (filter === undefined) return;
          w.line(`case ${i}:`);
          payNow(w);
          this.#handler(filter, 'exception');
        });
      });
      w.line('}});try{');
    } else {
      w.line(`${start}null);try{`);
    }
    this.#writeRegion(region);
    w.line(
      `}catch(${error}){${w.constant(exceptions)}.isUnwinding=false;switch(${w.invoke(exceptions, 'land', error, handler)}){`,
    );
    handlers.forEach((each, i) => {
      // No exception can be of a type that is not found.
      if (each.catchType?.kind === 'unresolved') return;
      w.line(`case ${i}:`);
      payNow(w);
      this.#handler(each, `${error}.caught`);
    });
    w.line('}}');
  }

  /**
   * Anything thrown but an `Unwind` is a stop, which runs no guest code. Catching it to look would double the cost of a
   * throw, so a `leave` says in a variable how many handlers it is to run, and otherwise the runtime is asked.
   */
  #tryFinally(region: Region): void {
    const w = this.#w;
    const [handler] = region.handlers;
    const exceptions = w.constant(w.runtime.exceptions);
    const setTop = (name: string): string => `if(${exceptions}.top!==${name})${exceptions}.top=${name};`;
    const [outer, leaving, pending, isUnwinding] = ['h', 'x', 'p', 'u'].map((letter) => this.variable(letter, region));
    w.line(`${outer}=${exceptions}.top;${leaving}=0;try{`);
    this.#writeRegion(region);
    const runs = handler.kind === 'finally' ? `${isUnwinding}||${leaving}>0` : isUnwinding;
    w.line(`}finally{${isUnwinding}=${exceptions}.isUnwinding;if(${runs}){${exceptions}.isUnwinding=false;`);
    w.line(`${pending}=${exceptions}.top;${setTop(outer)}F${this.id(handler)}:{`);
    payNow(w);
    this.#writeRegion(handler);
    const next = finallyRegions(region.parent, undefined).at(0);
    const handOn = next === undefined ? '' : `if(!${isUnwinding}&&${leaving}>1)x${this.id(next)}=${leaving}-1;`;
    w.line(`}${setTop(pending)}${handOn}${exceptions}.isUnwinding=${isUnwinding};}}`);
  }
}
