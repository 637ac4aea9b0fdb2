/** One loaded program, and all that the host can ask of it. */
import { classLibrary } from '#class-library';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import type { DotnetModuleView } from '../../workspace/dotnet-view.ts';
import { InputError } from '../../workspace/input-error.ts';
import { Machine, type Outcome } from '../machine.ts';
import type { Host } from '../runtime/kernel.ts';
import type { Budgets } from '../runtime/meter.ts';
import type { RuntimeOptions } from '../runtime/runtime.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { Site } from '../runtime/sites.ts';
import type { Tracer } from '../runtime/tracer.ts';
import type { Code, GuestObject } from '../runtime/values.ts';
import { hostCode } from './bodies.ts';
import { type CodePlace, GuestException, RunStopped, ValueError } from './errors.ts';
import { Handle } from './handle.ts';
import { Names } from './names.ts';
import { type Operation, operate } from './operations.ts';
import type { HostBody, HostValue, ProgramOptions } from './options.ts';

/** All that lies outside the guest. A recording notes what it answers, and a replay gives those answers again. */
export interface Outside {
  readonly host: Host;
  /** A body may change its `args`, and may perform operations of its own. */
  call(session: Session, body: HostBody, args: HostValue[]): HostValue;
  /** Told of each operation before it starts. */
  onOperation?(operation: Operation): void;
  /** A replay is given the handles of the recording, and keeps its own here in the order of their making. */
  readonly replayed?: GuestObject[];
}

export interface SessionOptions
  extends Pick<ProgramOptions, 'bodies' | 'profile'>,
    Pick<RuntimeOptions, 'aroundCompiling'> {
  readonly budgets: Budgets;
  readonly tracer?: Tracer & { isPaused: boolean };
}

const DEEPEST_CAUSE = 32;
const HELD = new WeakMap<Handle, { readonly session: Session; readonly object: GuestObject; readonly order: number }>();

export function direct(host: Host): Outside {
  return { host, call: (_, body, args) => body(...args) };
}

export class Session {
  readonly machine: Machine;
  readonly names: Names;
  readonly outside: Outside;
  readonly #tracer: SessionOptions['tracer'];
  readonly #bodies: { readonly matches: (method: RuntimeMethod) => boolean; readonly body: HostBody }[] = [];
  readonly #handles = new WeakMap<GuestObject, Handle>();
  #handleCount = 0;

  constructor(module: DotnetModuleView, outside: Outside, options: SessionOptions) {
    const { bodies = {}, budgets, profile, tracer, aroundCompiling } = options;
    this.outside = outside;
    this.#tracer = tracer;
    this.machine = new Machine({
      classLibrary: classLibrary(),
      program: module.file,
      search: module.definition.resolver.search,
      host: outside.host,
      budgets,
      profile,
      tracer,
      aroundCompiling,
      bodyOf: (method) => this.#bodyOf(method),
    });
    this.names = new Names(this.machine);
    for (const [selector, body] of Object.entries(bodies)) {
      if (typeof body !== 'function') throw new ValueError(`the body of ${selector} is not a function`);
      this.#bodies.push({ matches: this.names.matcher(selector), body });
    }
  }

  get entryPoint(): MethodDefinition {
    const { entryPoint, path } = this.machine.module;
    if (entryPoint === undefined) {
      throw new InputError(`${path} is a library, with no entry point. Name a method to run: --method Type::Name.`);
    }
    return entryPoint;
  }

  /** The exit status, if the entry point returns. */
  runMain(args: readonly string[]): number {
    const { entryPoint } = this;
    if (!Array.isArray(args) || !args.every((arg) => typeof arg === 'string')) {
      throw new ValueError("expected the program's arguments as an array of strings");
    }
    return this.#valueOf(this.machine.runMain(entryPoint, args));
  }

  perform(operation: Operation): HostValue {
    this.outside.onOperation?.(operation);
    return this.guarded(() => operate(this, operation));
  }

  /** Runs guest code with the host as the catcher of its exceptions, so `finally` blocks run. */
  guarded<Result>(action: () => Result): Result {
    let result: Result | undefined;
    const attempt = (): GuestObject | undefined =>
      this.machine.kernel.attempt(() => {
        result = action();
      });
    const thrown = this.#valueOf(this.machine.run(attempt));
    if (thrown !== undefined) throw this.#describe(thrown);
    return result as Result;
  }

  /** For guest code that runs on our account: it is in no count and no trace. */
  aside<Result>(action: () => Result): Result {
    const tracer = this.#tracer ?? { isPaused: false };
    const { isPaused } = tracer;
    tracer.isPaused = true;
    try {
      return this.machine.runtime.heap.uncounted(action);
    } finally {
      tracer.isPaused = isPaused;
    }
  }

  handleOf(object: GuestObject): Handle {
    let handle = this.#handles.get(object);
    if (handle === undefined) {
      handle = new Handle(this, `${object.type.closed}`);
      this.#handles.set(object, handle);
      HELD.set(handle, { session: this, object, order: this.#handleCount++ });
      this.machine.runtime.roots?.lent.add(object);
      this.outside.replayed?.push(object);
    }
    return handle;
  }

  objectOf(handle: Handle): GuestObject {
    const held = HELD.get(handle);
    const object = held?.session === this ? held.object : held && this.outside.replayed?.[held.order];
    if (object === undefined) throw new ValueError(`this ${handle.type} belongs to another program`);
    return object;
  }

  placeOf(site: Site): CodePlace {
    const source = this.machine.runtime.sites.sourceOf(site);
    return { method: `${site.method}`, offset: site.offset, file: source?.file, line: source?.line };
  }

  #bodyOf(method: RuntimeMethod): Code | undefined {
    const found = this.#bodies.findLast(({ matches }) => matches(method));
    return found && hostCode(this, method, method.argumentTypes, found.body);
  }

  #valueOf<Result>(outcome: Outcome<Result>): Result {
    if (outcome.kind === 'returned') return outcome.value;
    if (outcome.kind === 'unhandled') throw this.#describe(outcome.exception);
    const { chain, ...reason } = outcome;
    const calls = chain.map((site) => this.placeOf(site));
    throw new RunStopped(reason, calls);
  }

  /** Its members are the guest's code, and may fail in their turn. */
  #describe(exception: GuestObject, depth = 0): GuestException {
    const { machine } = this;
    const property = (name: string): GuestObject | undefined => {
      const outcome = machine.run(() => {
        const getter = machine.runtime.coreType('System.Exception').method(`get_${name}`);
        return machine.kernel.resolveVirtual(exception.type, getter).code(exception);
      });
      return outcome.kind === 'returned' ? (outcome.value ?? undefined) : undefined;
    };
    return this.aside(() => {
      const inner = depth < DEEPEST_CAUSE ? property('InnerException') : undefined;
      return new GuestException(`${exception.type}`, property('Message')?.text, {
        handle: this.handleOf(exception),
        stackTrace: machine.kernel.stackTrace(exception) ?? '',
        text: machine.describe(exception),
        cause: inner && this.#describe(inner, depth + 1),
      });
    });
  }
}
