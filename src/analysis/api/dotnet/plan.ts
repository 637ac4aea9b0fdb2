/** Pairs packages by their assemblies, frameworks as NuGet would, and assemblies by name. File names do not count. */
import { cached, groupBy } from '../../../binary/maps.ts';
import type { DotnetModuleView } from '../../../workspace/dotnet-view.ts';
import { attempt } from '../../../workspace/watcher.ts';
import { sharedEnd } from '../../gate/source-tree.ts';
import { fromTo, libraryFinding, type Plan, type PlanOptions, type Roles, type Side } from '../change.ts';
import type { ChangeKind } from '../rules.ts';
import { AssemblyLibrary } from './assembly-library.ts';
import { canUse, type Framework } from './frameworks.ts';
import { compareIdentities, frameworkOf, friendsOf } from './identity.ts';
import { ANY_FRAMEWORK, type Assembly, type Assets, type Package, packagesOf } from './packages.ts';

function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  return items.reduce<Item | undefined>(
    (most, item) => (most === undefined || score(item) > score(most) ? item : most),
    undefined,
  );
}

/** Finds an assembly's namesake. Of several it takes the one whose path ends most alike. */
function namesakes(assets: Assets | undefined): (assembly: Assembly) => Assembly | undefined {
  const byName = groupBy(assets?.assemblies ?? [], ({ name }) => name);
  return ({ name, parts }) => best(byName.get(name) ?? [], (other) => sharedEnd(parts, other.parts));
}

function nameOf({ module: { definition } }: Assembly): string {
  return definition.assembly?.name.name ?? definition.name;
}

class Planner {
  readonly plan: Plan = { pairings: [], findings: [], notes: [] };
  readonly #options: PlanOptions;
  readonly #path: string;
  /** Two files are compared with each other even if the assembly has another name now. */
  readonly #isOneToOne: boolean;
  readonly #libraries = new Map<DotnetModuleView, AssemblyLibrary>();

  constructor(old: Side<DotnetModuleView>, next: Side<DotnetModuleView>, options: PlanOptions) {
    const [before, after] = [old, next].map((side) => packagesOf(side, options.watcher));
    this.#options = options;
    this.#path = next.path;
    this.#isOneToOne = [before, after].every((packages) => packages.length === 1 && packages[0].names.size === 1);
    const unpaired = new Set(after);
    for (const was of before) {
      const shared = ({ names }: Package): number => [...was.names].filter((name) => names.has(name)).length;
      const related = after.filter((each) => shared(each) > 0 || before.length + after.length === 2);
      const now = best(related, (each) => shared(each) + Number(each.root === was.root) / 2);
      if (now === undefined) this.#tellOfAll('library-removed', was);
      else this.#pairPackages(was, now);
      if (now !== undefined) unpaired.delete(now);
    }
    for (const now of unpaired) this.#tellOfAll('library-added', now);
  }

  #tell(kind: ChangeKind, subject: string, target: string, detail = '', path = this.#path): void {
    this.plan.findings.push({ finding: libraryFinding({ platform: 'dotnet', path }, kind, subject, detail), target });
  }

  #tellOfAll(kind: ChangeKind, { folders }: Package): void {
    for (const { assemblies } of folders.values()) for (const each of assemblies) this.#tell(kind, nameOf(each), '');
  }

  #pairPackages(old: Package, next: Package): void {
    if (old.isLoose || next.isLoose) {
      const [[assets]] = [old, next].filter(({ isLoose }) => isLoose).map(({ folders }) => folders.values());
      const { module } = assets.assemblies[0];
      const declared =
        attempt(this.#options.watcher, module.path, () => frameworkOf(module.definition.assembly)) ?? ANY_FRAMEWORK;
      const [was, now] = [old, next].map(
        (each) => each.running(declared, '') ?? best([...each.folders.values()], ({ framework }) => framework.version),
      );
      this.#pairAssets({ old: was, new: now }, '');
      return;
    }
    const folders = [...old.folders.values(), ...next.folders.values()];
    const targets = new Map(
      folders.map(({ framework, runtime }) => [
        [framework.name, runtime].filter(Boolean).join('/'),
        { framework, runtime },
      ]),
    );
    for (const [target, { framework, runtime }] of targets) this.#pairTarget(old, next, framework, runtime, target);
  }

  #pairTarget(old: Package, next: Package, framework: Framework, runtime: string, target: string): void {
    const was = old.compiling(framework) ?? old.running(framework, runtime);
    const reference = next.compiling(framework);
    // A package of reference assemblies alone is compared as that.
    const ran = old.running(framework, runtime);
    const now = next.running(framework, runtime) ?? (ran === undefined ? reference : undefined);
    if (was === undefined) {
      if (now !== undefined) this.#tell('framework-added', target, '');
    } else if (now === undefined) this.#tell('framework-removed', target, '');
    else if (now.assemblies.length === 0 && was.assemblies.length > 0)
      this.plan.notes.push(
        `On ${target} the package now leaves its assemblies to the framework, so they were not compared.`,
      );
    else {
      const oldImplementation = ran === was ? undefined : ran;
      this.#pairAssets(
        { old: was, new: now, reference: reference === now ? undefined : reference, oldImplementation },
        target,
      );
    }
  }

  #pairAssets({ old, new: next, reference, oldImplementation }: Partial<Roles<Assets>>, target: string): void {
    const [inOld, inNew, inReference, inImplementation] = [old, next, reference, oldImplementation].map(namesakes);
    for (const was of old?.assemblies ?? []) {
      const now = inNew(was) ?? (this.#isOneToOne ? next?.assemblies[0] : undefined);
      const ran = inImplementation(was);
      if (now !== undefined)
        attempt(this.#options.watcher, now.module.path, () =>
          this.#pair({ old: was, new: now, reference: inReference(now), oldImplementation: ran }, target),
        );
      else if (oldImplementation === undefined || ran !== undefined) this.#tell('library-removed', nameOf(was), target);
    }
    for (const now of this.#isOneToOne ? [] : (next?.assemblies ?? []))
      if ((inOld(now) ?? inImplementation(now)) === undefined)
        this.#tell('library-added', nameOf(now), target, '', now.module.path);
  }

  #pair({ old, new: next, reference, oldImplementation }: Roles<Assembly>, target: string): void {
    const { withInternals } = this.#options;
    const library = ({ module }: Assembly): AssemblyLibrary =>
      cached(this.#libraries, module, () => new AssemblyLibrary(module, this.#options));
    this.plan.pairings.push({
      old: library(old),
      new: library(next),
      reference: reference && library(reference),
      oldImplementation: oldImplementation && library(oldImplementation),
      target,
    });
    const [was, now] = [old.module.definition.assembly, next.module.definition.assembly];
    if (was === undefined || now === undefined) return;
    const tell = (kind: ChangeKind, detail?: string): void =>
      this.#tell(kind, nameOf(old), target, detail, next.module.path);
    const standing = new Set<string | undefined>();
    const ran = oldImplementation?.module.definition.assembly;
    if (ran !== undefined) compareIdentities(was, ran, withInternals, (_, detail) => standing.add(detail));
    compareIdentities(was, now, withInternals, (kind, detail) => standing.has(detail) || tell(kind, detail));
    const [before, after] = [frameworkOf(was), frameworkOf(now)];
    if (target === '' && before && after && !canUse(before, after))
      tell('runtime-raised', fromTo(before.name, after.name));
    if (!withInternals && friendsOf(was).length > 0)
      this.plan.notes.push('Internals are visible to some assemblies, and were not compared. --internals does that.');
  }
}

export function planDotnet(old: Side<DotnetModuleView>, next: Side<DotnetModuleView>, options: PlanOptions): Plan {
  return new Planner(old, next, options).plan;
}
