/** `run --check`: says what will not run, and runs nothing. */
import type { CodePlace } from '../host/errors.ts';
import { findProgram, type ProgramSource } from '../host/find-program.ts';
import { hostOf, type ProgramOptions } from '../host/options.ts';
import { direct, Session } from '../host/session.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { Site } from '../runtime/sites.ts';
import { isCertain } from './gaps.ts';
import { Reach } from './reach.ts';

export interface CheckOptions extends Pick<ProgramOptions, 'files'> {
  /** A selector, all of whose methods are checked. By default the entry point is. */
  readonly method?: string;
}

export interface MissingMember {
  /** A method, a field or a type. */
  readonly name: string;
  readonly reason: string;
  /** The method to run cannot return without it. Any other lies behind a branch, a virtual call or a delegate. */
  readonly isCertain: boolean;
  /** A chain of calls that reaches it, innermost first. */
  readonly calls: readonly CodePlace[];
}

export interface CheckResult {
  /** The certain ones first, and then by the length of their chains. */
  readonly missing: readonly MissingMember[];
  /** Each generic instance counts, and so do the class library's methods. */
  readonly reachedMethods: number;
  /** The program can call methods through reflection, and those were not followed. */
  readonly usesReflection: boolean;
  /** Some generic code has endless or very many instances, and only the first were read. */
  readonly isCutShort: boolean;
}

/** As `run --method` does, it makes the object and the arguments. */
function enter(reach: Reach, { closed }: RuntimeMethod): void {
  if (!closed.isStatic) reach.construct(closed.owner, undefined);
  for (const type of closed.signature.parameters) if (type.kind === 'array') reach.make(type, undefined);
  reach.call(closed, undefined);
}

function chainOf(session: Session, innermost: Site | undefined): CodePlace[] {
  const calls: CodePlace[] = [];
  for (let site = innermost; site !== undefined; site = site.caller) calls.push(session.placeOf(site));
  return calls;
}

export function check(source: ProgramSource, { method, files }: CheckOptions = {}): CheckResult {
  const session = new Session(findProgram(source, files, method), direct(hostOf({})), { budgets: {} });
  const { machine, names } = session;
  const reach = new Reach(machine);
  for (const root of method === undefined ? [machine.method(session.entryPoint)] : names.methods(method))
    enter(reach, root);
  reach.finish();
  const missing = reach.gaps.all.map(({ name, reason, site }) => ({
    name,
    reason,
    isCertain: isCertain(site),
    calls: chainOf(session, site),
  }));
  return {
    missing: missing.sort((a, b) => Number(b.isCertain) - Number(a.isCertain) || a.calls.length - b.calls.length),
    reachedMethods: reach.methods.size,
    usesReflection: reach.usesReflection,
    isCutShort: reach.isCutShort,
  };
}
