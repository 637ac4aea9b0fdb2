import { DependencyGraph } from '../analysis/references/dependencies.ts';
import { type JdkModules, neededModules } from '../analysis/references/jvm/jdk-modules.ts';
import { findProblems, type LinkProblems } from '../analysis/references/problems.ts';
import { Program } from '../analysis/references/program.ts';
import type { Dependency, Grain, Use } from '../analysis/references/results.ts';
import { selectedPlaces } from '../analysis/references/subjects.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { Selectors } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';

export interface DepsRequest {
  /** `library` by default. A namespace is a `package`. */
  readonly by?: Grain;
  /** A library, a package or a type: only the edges that lead there, each with the references behind it. */
  readonly why?: string;
  /** Only what these types need. */
  readonly types?: readonly string[];
}

/** What the inputs need, of each other and of what lies outside, in order of name. */
export function deps(
  inputs: Inputs,
  { by = 'library', why, types }: DepsRequest = {},
  watcher: Watcher = {},
): Dependency[] {
  const program = new Program(inputs, watcher);
  const graph = new DependencyGraph(by);
  const isSelected = types?.length ? selectedPlaces(program, { types }) : undefined;
  if (why !== undefined) graph.explain(program, why, isSelected ?? (() => true));
  else for (const unit of program.units) program.within(unit, () => graph.add(unit, isSelected));
  return graph.dependencies;
}

/** The references behind one of the edges that `deps` gave for the same `by`. */
export function usesBehind(
  inputs: Inputs,
  { by = 'library', edge }: Pick<DepsRequest, 'by'> & { readonly edge: Dependency },
  watcher: Watcher = {},
): readonly Use[] {
  const graph = new DependencyGraph(by);
  graph.explainEdge(new Program(inputs, watcher), edge);
  return graph.dependencies[0]?.uses ?? [];
}

/** What would fail to link if the inputs ran together, and the types that they define twice. */
export function linkProblems(inputs: Inputs, request: Selectors = {}, watcher: Watcher = {}): LinkProblems {
  const program = new Program(inputs, watcher);
  return findProblems(program, selectedPlaces(program, request));
}

/** The modules of the JDK that the inputs need, as `jdeps --print-module-deps` gives them. */
export function jdkModules(inputs: Inputs, watcher: Watcher = {}): JdkModules {
  const program = new Program(inputs, watcher);
  const { jvm } = program;
  if (jvm === undefined) throw new InputError('The inputs hold no class file, so they need no module of a JDK.');
  if ((jvm.jdkRelease ?? 0) >= 9) return neededModules(program, jvm);
  throw new InputError(
    "No JDK 9 or later was found, so its modules are unknown. Set JAVA_HOME, or give a JDK's lib/modules with --ref.",
  );
}
