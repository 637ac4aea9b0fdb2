import { type Cause, CauseFinder } from '../analysis/allocations/causes.ts';
import { DotnetAllocations } from '../analysis/allocations/dotnet/analysis.ts';
import { Follower, type Outcome } from '../analysis/allocations/follow.ts';
import { JvmAllocations } from '../analysis/allocations/jvm/analysis.ts';
import {
  type CallGraph,
  type MethodSites,
  type ModuleAnalysis,
  type Noter,
  type Root,
  scannedOnce,
} from '../analysis/allocations/platform.ts';
import type { MethodName } from '../analysis/source/place.ts';
import type { Runtime } from '../dotnet/types/system/layout.ts';
import type { Inputs, Module } from '../workspace/inputs.ts';
import { overSelection, type Selected, Selection, type Selectors } from '../workspace/selection.ts';
import type { MemberView } from '../workspace/view.ts';
import type { Watcher } from '../workspace/watcher.ts';

export interface AllocsRequest extends Selectors {
  /** Method selectors. Calls are followed from each match, which gets a verdict. `types` narrows them. */
  readonly from?: readonly string[];
  /** The same for each method marked `NoAlloc`. */
  readonly marked?: boolean;
  /** For .NET's sizes and removed boxes. By default Mono for a Unity assembly, and CoreCLR otherwise. */
  readonly runtime?: Runtime;
  /** Sites that run only when a collection or a pool grows leave the verdict `none`. */
  readonly allowGrowth?: boolean;
  /** Gives each judged method its `causes`, for a gate: those that no earlier one has. */
  readonly withCauses?: boolean;
}

interface InModule {
  readonly path: string;
  readonly platform: Module['platform'];
}

export type ListedMethod = InModule & MethodSites & { readonly verdict?: undefined };
export type JudgedMethod = InModule & MethodName & Outcome & { readonly causes?: readonly Cause[] };

export interface Allocs {
  /** With `from` or `marked`, each root with its verdict. Otherwise each method that has sites of its own. */
  readonly methods: Iterable<ListedMethod | JudgedMethod>;
  /** What the results assume and were worked out against. Complete once `methods` has been read. */
  readonly notes: ReadonlySet<string>;
}

type Analyser = (module: Module) => ModuleAnalysis;

/** A platform's code is not touched until one of its modules is met. */
function analyser(inputs: Inputs, request: AllocsRequest, note: Noter): Analyser {
  let dotnet: DotnetAllocations | undefined;
  let jvm: JvmAllocations | undefined;
  return (module) => {
    if (module.platform === 'jvm') {
      jvm ??= new JvmAllocations(inputs, note);
      return jvm.of(module);
    }
    dotnet ??= new DotnetAllocations(inputs, request.runtime, note);
    return dotnet.of(module);
  };
}

function listed(inputs: Inputs, request: Selectors, watcher: Watcher, analyse: Analyser): Iterable<ListedMethod> {
  return overSelection(inputs, request, watcher, function* (module, selected) {
    const { path, platform } = module;
    for (const { type, name, method, source, sites } of analyse(module).list(selected))
      yield { path, platform, type, name, method, source, sites };
  });
}

type Judge = (root: unknown) => Omit<JudgedMethod, keyof InModule | keyof MethodName>;

function judgeOver(graph: CallGraph<unknown>, { allowGrowth = false, withCauses = false }: AllocsRequest): Judge {
  const shared = withCauses ? scannedOnce(graph) : graph;
  const follower = new Follower(shared, allowGrowth);
  if (!withCauses) return (root) => follower.follow(root);
  const finder = new CauseFinder(shared, allowGrowth);
  return (root) => {
    const outcome = follower.follow(root);
    return { ...outcome, causes: finder.causes(root, outcome) };
  };
}

function* judged(inputs: Inputs, request: AllocsRequest, watcher: Watcher, analyse: Analyser): Iterable<JudgedMethod> {
  const { types, from = [], marked = false } = request;
  const selection = new Selection({ types, methods: from });
  const judges = new WeakMap<CallGraph<unknown>, Judge>();

  function* rootsIn(module: Module, analysis: ModuleAnalysis): Generator<Root<unknown>> {
    const selected = selection.isEverything ? undefined : [...selection.from(module.types())];
    for (const { type, methods = [] } of selected ?? []) {
      for (const method of methods) {
        for (const typeArguments of selection.instantiations(type, method)) yield analysis.root(method, typeArguments);
      }
    }
    if (!marked) return;
    const chosen =
      from.length === 0 && selected !== undefined ? new Set(selected.map(({ type }) => type.name)) : undefined;
    for (const root of analysis.marked()) if (chosen?.has(root.type) ?? true) yield root;
  }

  yield* inputs.flatMap(watcher, function* (module) {
    const analysis = analyse(module);
    const done = new Set<unknown>();
    for (const { node, ...name } of rootsIn(module, analysis)) {
      if (done.has(node)) continue;
      done.add(node);
      watcher.signal?.throwIfAborted();
      const judge = judges.get(analysis.graph) ?? judgeOver(analysis.graph, request);
      judges.set(analysis.graph, judge);
      yield { path: module.path, platform: module.platform, ...name, ...judge(node) };
    }
  });
  selection.checkMatched(inputs, 'from');
}

/** Where the inputs allocate, found without running them. */
export function allocs(inputs: Inputs, request: AllocsRequest = {}, watcher: Watcher = {}): Allocs {
  const notes = new Set<string>();
  const analyse = analyser(inputs, request, (note) => notes.add(note));
  const follows = request.marked === true || (request.from ?? []).length > 0;
  return { methods: (follows ? judged : listed)(inputs, request, watcher, analyse), notes };
}

/** The same for a caller that has the modules and members in hand, and so needs no selectors. */
export class AllocsInspector {
  readonly notes = new Set<string>();
  readonly #analyse: Analyser;

  constructor(inputs: Inputs) {
    this.#analyse = analyser(inputs, {}, (note) => this.notes.add(note));
  }

  sitesIn(module: Module, selected?: readonly Selected[]): Iterable<MethodSites> {
    return this.#analyse(module).list(selected);
  }

  follow(module: Module, method: MemberView): Outcome {
    const analysis = this.#analyse(module);
    return judgeOver(analysis.graph, {})(analysis.root(method, new Map()).node);
  }
}
