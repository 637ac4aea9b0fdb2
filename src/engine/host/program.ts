import { type CodePlace, RunStopped } from './errors.ts';
import { findProgram, type ProgramSource } from './find-program.ts';
import type { Handle } from './handle.ts';
import { budgetsOf, type HostValue, hostOf, type ProgramOptions } from './options.ts';
import { direct, Session } from './session.ts';

/** The objects of one type that one instruction made, at .NET's sizes. */
export interface AllocationCount {
  readonly type: string;
  readonly count: number;
  readonly bytes: number;
  /** A part of the class library made them that does not allocate exactly as .NET does. */
  readonly isEstimate: boolean;
  /** The program's instruction that allocated, or that called the class library. `undefined` for the host's doing. */
  readonly site: CodePlace | undefined;
}

/** Most bytes first. */
export function allocationsOf(session: Session): AllocationCount[] {
  const merged = new Map<string, AllocationCount>();
  for (const { site, type, count, bytes, isEstimate } of session.machine.allocations) {
    // A method that is compiled for two ways in has each of its sites twice.
    const key = `${site?.method.id} ${site?.offset} ${type.closed.id} ${isEstimate}`;
    const known = merged.get(key) ?? {
      type: `${type.closed}`,
      count: 0,
      bytes: 0,
      isEstimate,
      site: site && session.placeOf(site),
    };
    merged.set(key, { ...known, count: known.count + count, bytes: known.bytes + bytes });
  }
  return [...merged.values()].filter(({ bytes }) => bytes !== 0).sort((a, b) => b.bytes - a.bytes);
}

/** A loaded assembly. Its static fields and its objects last from one call to the next. */
export class Program {
  readonly #session: Session;

  constructor(source: ProgramSource, options: ProgramOptions = {}) {
    const module = findProgram(source, options.files);
    this.#session = new Session(module, direct(hostOf(options)), { ...options, budgets: budgetsOf(options.budgets) });
  }

  /** Runs the entry point, and gives its exit status. */
  run(args: readonly string[] = []): number {
    try {
      return this.#session.runMain(args);
    } catch (error) {
      if (error instanceof RunStopped && error.reason.kind === 'exited') return error.reason.status;
      throw error;
    }
  }

  /** Calls a static method: `call('Cache<int>::Get(string)', 'key')`. */
  call(method: string, ...args: HostValue[]): HostValue {
    return this.#session.perform({ kind: 'call', name: method, args });
  }

  /** C#'s `new`. */
  create(type: string, ...args: HostValue[]): Handle {
    return this.#session.perform({ kind: 'create', name: type, args });
  }

  /** A static property or field: `get('Settings::Limit')`. */
  get(member: string): HostValue {
    return this.#session.perform({ kind: 'get', name: member, args: [] });
  }

  set(member: string, value: HostValue): void {
    this.#session.perform({ kind: 'set', name: member, args: [value] });
  }

  /** Instructions run since it was loaded, the class library's too. With no budget of steps or time none is counted. */
  get steps(): number {
    return this.#session.machine.steps;
  }

  /** Since it was loaded. */
  get allocatedBytes(): number {
    return this.#session.machine.allocatedBytes;
  }

  /** Since it was loaded, by site and type, with the most bytes first. Empty without the option `profile`. */
  get allocations(): AllocationCount[] {
    return allocationsOf(this.#session);
  }
}

/** Nothing of the program runs yet. */
export function load(source: ProgramSource, options: ProgramOptions = {}): Program {
  return new Program(source, options);
}
