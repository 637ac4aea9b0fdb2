import {
  type Change,
  mergeFindings,
  type Plan,
  type Side,
  type Targeted,
  type VersionStep,
  versionStep,
} from '../analysis/api/change.ts';
import { compareAll } from '../analysis/api/compare.ts';
import { planDotnet } from '../analysis/api/dotnet/plan.ts';
import { classPlacer, type PlacedClass, planJvm } from '../analysis/api/jvm/plan.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';
import { InputError } from '../workspace/input-error.ts';
import { eachFaultOnce, noting, QUIET, type Watcher } from '../workspace/watcher.ts';
import { Workspace } from '../workspace/workspace.ts';
import { ApiSelection, type ApiSelectors } from './diff-selection.ts';

export interface DiffRequest extends ApiSelectors {
  /** Counts what is internal, package-private or not exported as API too. */
  readonly internals?: boolean;
  /** A change that breaks recompiling or changes behaviour calls for a major version too. */
  readonly strict?: boolean;
  /** Leaves out the declarations of changes that no client notices, for a caller that only counts those. */
  readonly terse?: boolean;
}

export interface Diff {
  /** The worst first, and then by name. */
  readonly changes: readonly Change[];
  readonly step: VersionStep;
  /** The frameworks or Java releases that were compared one by one. */
  readonly targets: readonly string[];
  /** What the result leaves out. */
  readonly notes: readonly string[];
}

/** The same inputs, with references that never lead into the other version. */
function apartFrom(own: Workspace, other: Workspace): Workspace {
  const locations = ({ references }: Workspace): string[] =>
    Array.from(references.places.inputs(), ({ entry }) => entry.location);
  const mine = new Set(locations(own));
  // On Windows and macOS, a path that was typed may differ in case from the one that a search finds.
  const foreign = new Set(locations(other).map((location) => location.toLowerCase()));
  const ignore = (location: string): boolean => !mine.has(location) && foreign.has(location.toLowerCase());
  return new Workspace(own.host, own.paths, { ...own.references.options, ignore });
}

type Module = DotnetModuleView | PlacedClass;

/** One version, read whole. */
class Version {
  readonly workspace: Workspace;
  readonly modules: readonly Module[];
  /** Of all its modules, in bytes. */
  size = 0;
  isComplete = true;

  constructor(workspace: Workspace, watcher: Watcher) {
    const noted = noting(watcher, () => {
      this.isComplete = false;
    });
    this.workspace = workspace;
    let place: ReturnType<typeof classPlacer> | undefined;
    const held = workspace.flatMap<Module>(noted, (module) => {
      this.size += module.entry.size;
      if (module.platform === 'dotnet') return [module];
      place ??= classPlacer();
      return [place(module)];
    });
    this.modules = [...held];
    if (this.modules.length === 0 && this.isComplete)
      throw new InputError(`${workspace.paths.join(', ')}: no .NET assembly and no class file to compare`);
  }

  on<Platform extends Module['platform']>(platform: Platform): Side<Extract<Module, { platform: Platform }>> {
    const { paths, references } = this.workspace;
    const modules = this.modules.filter(
      (module): module is Extract<Module, { platform: Platform }> => module.platform === platform,
    );
    return { path: paths[0], paths, modules, references };
  }
}

function plansFor(old: Version, next: Version, withInternals: boolean, watcher: Watcher): Plan[] {
  if (old.modules.length === 0 || next.modules.length === 0) return [];
  const [before, after] = [old, next].map(({ modules }) => new Set(modules.map(({ platform }) => platform)));
  if (![...before].some((platform) => after.has(platform))) {
    const [jvm, dotnet] = before.has('jvm') ? [old, next] : [next, old];
    throw new InputError(
      `${jvm.workspace.paths[0]} is for the JVM and ${dotnet.workspace.paths[0]} for .NET, so they are not two versions of one library`,
    );
  }
  const options = { withInternals, watcher };
  return Array.from(new Set([...before, ...after]), (platform) =>
    platform === 'jvm'
      ? planJvm(old.on('jvm'), next.on('jvm'), options)
      : planDotnet(old.on('dotnet'), next.on('dotnet'), options),
  );
}

/** A library that seems to be gone may be in a file that could not be read. */
function inDoubt({ finding, target }: Targeted): Targeted {
  if (!/^(library|framework)-removed$/.test(finding.kind)) return { finding, target };
  return {
    finding: { ...finding, kind: 'unresolved', impact: 'unknown', detail: 'gone, unless it is in a damaged file' },
    target,
  };
}

/** How the API of `next` differs from that of `old`, and what each change does to clients of `old`. */
export function diff(old: Workspace, next: Workspace, request: DiffRequest = {}, outer: Watcher = {}): Diff {
  const selection = new ApiSelection(request);
  const faults = new Set<string>();
  // Every subtype of a damaged type meets the same fault.
  const watcher = eachFaultOnce(outer, faults);
  const before = new Version(apartFrom(old, next), watcher);
  const after = new Version(apartFrom(next, old), watcher);
  const plans = plansFor(before, after, request.internals === true, watcher);
  outer.onOpened?.(before.size + after.size);
  const pairings = plans.flatMap((plan) => plan.pairings);
  const findings = [
    ...(selection.picksTypes
      ? []
      : plans.flatMap((plan) => (after.isComplete ? plan.findings : plan.findings.map(inDoubt)))),
    ...compareAll(pairings, {
      select: selection.select,
      isComplete: after.isComplete,
      isTerse: request.terse === true,
      watcher,
    }),
  ];
  if (faults.size === 0) selection.checkMatched(old.over(() => [...old.roots(QUIET), ...next.roots(QUIET)]));
  const targets = new Set(pairings.map(({ target }) => target).filter(Boolean));
  const changes = mergeFindings(findings, targets);
  const step = versionStep(changes, request.strict === true);
  const notes = [...new Set(plans.flatMap((plan) => plan.notes))];
  return { changes, step: faults.size > 0 && step !== 'major' ? 'unknown' : step, targets: [...targets], notes };
}
