/** One program, loaded and ready to run. docs/engine-internals.md explains how it works. */

import { unlessDamaged } from '../binary/errors.ts';
import type { MethodDefinition } from '../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../dotnet/types/module-definition.ts';
import { Resolver } from '../dotnet/types/resolver.ts';
import type { DotnetFile, DotnetSearch } from '../dotnet/types/search.ts';
import { dotnetFile } from '../dotnet/types/search.ts';
import { MethodCompiler } from './emit/compile.ts';
import { accessorBody } from './kernel/accessors.ts';
import { KERNEL } from './kernel/index.ts';
import { Fibers } from './runtime/fibers.ts';
import type { Allocations } from './runtime/heap.ts';
import type { Host, Kernel } from './runtime/kernel.ts';
import { kernelBodies } from './runtime/kernel-bodies.ts';
import { observesCollections, Roots } from './runtime/roots.ts';
import { Runtime, type RuntimeOptions } from './runtime/runtime.ts';
import type { RuntimeMethod } from './runtime/runtime-method.ts';
import { kernelOf } from './runtime/services.ts';
import type { Site } from './runtime/sites.ts';
import { asConfusion, asStop, fromHost, type StopReason } from './runtime/stop.ts';
import type { GuestObject } from './runtime/values.ts';
import { takesTurns } from './runtime/waiting.ts';

export interface MachineOptions extends RuntimeOptions {
  /** The bytes of corlib/corlib.dll. */
  readonly classLibrary: Uint8Array;
  readonly program: DotnetFile;
  /** Where other assemblies, modules and PDBs are found. */
  readonly search?: DotnetSearch;
  readonly host: Host;
}

export type Outcome<Result> =
  | { readonly kind: 'returned'; readonly value: Result }
  /** `chain` is the calls that led there, innermost first. */
  | (StopReason & { readonly chain: readonly Site[] });

export class Machine {
  readonly runtime: Runtime;
  /** The host's way to make, read and call guest things too. Use it inside `run`. */
  readonly kernel: Kernel;
  readonly module: ModuleDefinition;
  #isRunning = false;

  constructor(options: MachineOptions) {
    const { host, aroundCompiling = (compile) => compile() } = options;
    const resolver = new Resolver(options.search, { classLibrary: dotnetFile('corlib.dll', options.classLibrary) });
    const classLibrary = resolver.classLibrary as ModuleDefinition;
    this.runtime = new Runtime(
      classLibrary,
      (method, entry, isResumable) => aroundCompiling(() => compiler.compile(method, entry, isResumable)),
      options,
    );
    this.module = resolver.open(options.program);
    if (unlessDamaged(() => observesCollections(this.module))) this.runtime.roots = new Roots();
    else if (unlessDamaged(() => takesTurns(this.module))) this.runtime.fibers = new Fibers(this.runtime);
    this.kernel = kernelOf(this.runtime, this.module, {
      write: fromHost((stream, text) => host.write(stream, text)),
      read: fromHost(() => host.read()),
      now: fromHost(() => host.now()),
      randomWord: fromHost((isSecret) => host.randomWord(isSecret)),
    });
    const kernelBody = kernelBodies(KERNEL, this.kernel);
    const compiler = new MethodCompiler((method) => kernelBody(method) ?? accessorBody(this.kernel, method));
  }

  get allocatedBytes(): number {
    return this.runtime.heap.allocatedBytes;
  }

  /** By site and type. Empty without the option `profile`. */
  get allocations(): Allocations[] {
    return this.runtime.heap.allocations;
  }

  /** Instructions run so far. Only metered code counts them. */
  get steps(): number {
    return this.runtime.meter.steps;
  }

  /** A generic one comes over its own parameters, and must be instantiated before it can run. */
  method(definition: MethodDefinition): RuntimeMethod {
    return this.runtime.methodOf(this.runtime.types.method(definition));
  }

  /**
   * All guest code runs inside this, under budgets that start afresh unless it is already running. For the host
   * to be the catcher of an exception, use `kernel.attempt` inside.
   */
  run<Result>(action: () => Result): Outcome<Result> {
    const { exceptions, meter, options, sites } = this.runtime;
    const { top } = exceptions;
    const wasRunning = this.#isRunning;
    if (!wasRunning) meter.start(options.budgets ?? {});
    this.#isRunning = true;
    exceptions.top = null;
    try {
      return { kind: 'returned', value: action() };
    } catch (error) {
      const stop = asStop(error);
      if (stop !== undefined) return { ...stop.reason, chain: sites.framesOf(stop.capture) };
      const confusion = asConfusion(error);
      const chain = confusion === undefined ? [] : sites.framesOf(confusion.capture);
      if (confusion === undefined || chain.length === 0) throw error;
      return { ...confusion.reason, chain };
    } finally {
      exceptions.top = top;
      exceptions.isUnwinding = false;
      this.#isRunning = wasRunning;
      if (!wasRunning) meter.stop();
    }
  }

  /** Runs an entry point. What is returned is the exit status. */
  runMain(entryPoint: MethodDefinition, args: readonly string[]): Outcome<number> {
    const { kernel } = this;
    const { exceptions, heap, string } = this.runtime;
    const end = (exception: GuestObject | null): void => kernel.atEnd?.code(kernel.atEnd.target, exception);
    exceptions.onUnhandled = end;
    const outcome = this.run(() => {
      kernel.args = args;
      const main = this.method(entryPoint);
      const array = heap.uncounted(() => heap.newArray(string, args.length));
      args.forEach((text, i) => {
        array.data[i] = heap.scratchString(text);
      });
      const status = main.code(array);
      if (main.returnType.primitive !== 'void') kernel.exitCode = status;
      end(null);
      return kernel.exitCode;
    });
    exceptions.onUnhandled = undefined;
    return outcome;
  }

  /** The exception's own `ToString()`, or the name of its type if that fails. */
  describe(exception: GuestObject): string {
    const { dispatcher, object } = this.runtime;
    const outcome = this.run(() => dispatcher.resolve(exception.type, object.method('ToString')).code(exception));
    return (outcome.kind === 'returned' ? outcome.value?.text : undefined) ?? `${exception.type}`;
  }
}
