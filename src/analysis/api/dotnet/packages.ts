/** Sorts assemblies into packages by their paths. A build's output folder, with a folder for each framework, is one too. */

import { cached } from '../../../binary/maps.ts';
import type { DotnetModuleView } from '../../../workspace/dotnet-view.ts';
import { segmentsOf } from '../../../workspace/slash-path.ts';
import { attempt, type Watcher } from '../../../workspace/watcher.ts';
import type { Side } from '../change.ts';
import { type Framework, nearestFramework, parseFramework } from './frameworks.ts';

export interface Assembly {
  readonly module: DotnetModuleView;
  /** The simple name, in lower case. */
  readonly name: string;
  /** Its path below the input. */
  readonly parts: readonly string[];
}

/** The assemblies of one folder. None means that the framework itself has them: NuGet's `_._`. */
export interface Assets {
  readonly role: 'ref' | 'lib';
  readonly framework: Framework;
  /** `win-x64`, or empty for any. */
  readonly runtime: string;
  readonly assemblies: Assembly[];
}

const PACKAGE_FOLDER = /^((?:.*\/)?)(?:runtimes\/([^/]+)\/(lib)|(?<!runtimes\/[^/]+\/)(lib|ref))\/([^/]+)\/[^/]+$/i;
const OUTPUT_FOLDER = /^((?:.*\/)?)(net(?:standard|coreapp)?\d[^/]*)\//i;
/** Assemblies that lie in no framework's folder. */
export const ANY_FRAMEWORK = parseFramework('');

export class Package {
  readonly root: string;
  readonly folders = new Map<string, Assets>();
  readonly names = new Set<string>();

  constructor(root: string) {
    this.root = root;
  }

  get isLoose(): boolean {
    return [...this.folders.values()].every(({ framework }) => framework === ANY_FRAMEWORK);
  }

  /** What runs: a runtime's own assemblies, those of the runtime that it is a kind of, or those for any. */
  running(framework: Framework, runtime: string): Assets | undefined {
    const family = runtime.replace(/-.*/, '');
    const kinds = runtime === '' ? [''] : [runtime, family, ...(family.startsWith('win') ? ['win'] : ['unix']), ''];
    return kinds.map((kind) => this.#nearest('lib', framework, kind)).find(Boolean);
  }

  /** What clients compile against. */
  compiling(framework: Framework): Assets | undefined {
    return this.#nearest('ref', framework, '') ?? this.#nearest('lib', framework, '');
  }

  #nearest(role: Assets['role'], project: Framework, runtime: string): Assets | undefined {
    const offered = [...this.folders.values()].filter((each) => each.role === role && each.runtime === runtime);
    const nearest = nearestFramework(
      project,
      offered.map(({ framework }) => framework),
    );
    return offered.find(({ framework }) => framework === nearest);
  }
}

type Place = Omit<Assets, 'assemblies'> & { readonly root: string };

function placeOf(path: string, isInPackage: boolean): Place | undefined {
  const [, root, runtime = '', , role = 'lib', folder] = PACKAGE_FOLDER.exec(path) ?? [];
  const framework = parseFramework(folder ?? '');
  if (root !== undefined && (isInPackage || framework.family !== 'other'))
    return { root, runtime, role: role.toLowerCase() as Assets['role'], framework };
  // Analyzers, tools and build tasks are nothing that clients link to.
  if (isInPackage) return undefined;
  const [, above, output = ''] = OUTPUT_FOLDER.exec(path) ?? [];
  const built = parseFramework(output);
  return built.family === 'other' ? undefined : { root: above, runtime: '', role: 'lib', framework: built };
}

/** A framework in the path that the user gave is the user's choice, and is not matched. */
function below(inputs: readonly string[], path: string): string {
  const [whole, ...given] = [path, ...inputs].map((each) => segmentsOf(each).join('/'));
  const input = given.filter((each) => whole.startsWith(each)).reduce((a, b) => (b.length > a.length ? b : a), '');
  return whole.slice(input.length).replace(/^!?\//, '');
}

export function packagesOf({ modules, paths }: Side<DotnetModuleView>, watcher: Watcher): Package[] {
  const packages = new Map<string, Package>();
  function folderAt({ root, ...place }: Place): [Package, Assets] {
    const home = cached(packages, root, () => new Package(root));
    const key = `${place.role} ${place.runtime} ${place.framework.name}`;
    return [home, cached(home.folders, key, () => ({ ...place, assemblies: [] }))];
  }
  const containers = new Set(modules.flatMap(({ entry }) => entry.container ?? []));
  const nupkgs = new Set([...containers].filter(({ nuspec }) => nuspec !== undefined));
  const placed = modules.map((module) => {
    const path = below(paths, module.path);
    const isInPackage =
      nupkgs.has(module.entry.container as never) &&
      !paths.some((each) => each.startsWith(`${module.entry.container?.path}!`));
    return { module, path, isInPackage, place: placeOf(path, isInPackage) };
  });
  const hasAssets = placed.some(({ isInPackage, place }) => isInPackage && place !== undefined);
  for (const { module, path, isInPackage, place } of placed) {
    attempt(watcher, module.path, () => {
      const identity = module.definition.assembly?.name;
      // A satellite has only resources, and a module is reached through its assembly.
      if (modules.length > 1 && (identity === undefined || identity.culture !== '')) return;
      if (place === undefined && isInPackage && hasAssets) return;
      const name = (identity?.name ?? module.definition.name).toLowerCase();
      const [home, assets] = folderAt(place ?? { root: '\0', role: 'lib', runtime: '', framework: ANY_FRAMEWORK });
      assets.assemblies.push({ module, name, parts: path.split('/') });
      home.names.add(name);
    });
  }
  for (const container of nupkgs) {
    for (const { name, path } of container.entries()) {
      const place = name === '_._' && hasAssets ? placeOf(below(paths, path), true) : undefined;
      if (place !== undefined) folderAt(place);
    }
  }
  return [...packages.values()];
}
