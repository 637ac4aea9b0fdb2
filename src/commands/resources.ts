import { nearest } from '../binary/nearest.ts';
import type { ResourceLocation } from '../dotnet/types/resource.ts';
import type { Container } from '../workspace/container.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';
import { readAll } from '../workspace/host.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { globSource } from '../workspace/selector.ts';
import { attempt, QUIET, type Watcher } from '../workspace/watcher.ts';

export interface ResourcesRequest {
  /** Globs over the whole name. */
  readonly names?: readonly string[];
}

export interface ListedResource {
  /** The assembly or container that lists it. */
  readonly path: string;
  readonly name: string;
  /** `entry` for a file in a container. */
  readonly location: ResourceLocation | 'entry';
  /** `undefined` when the file that has it is not found. */
  readonly size: number | undefined;
  /** The folders that keep it apart from other owners' resources when it is extracted. They come from files, so are not safe. */
  readonly folders: readonly string[];
  read(): Uint8Array;
}

function manifestResources(
  inputs: Inputs,
  { path, definition }: DotnetModuleView,
  folders: readonly string[],
): ListedResource[] {
  for (const { resolution } of definition.resources) if (resolution.caveat) inputs.references.warn(resolution.caveat);
  return definition.resources.map(({ name, location, resolution: { definition: bytes, failure } }) => ({
    path,
    name,
    location,
    size: bytes?.length,
    folders,
    read() {
      if (bytes === undefined) throw new InputError(`${path}: resource ${name}: ${failure.message}`);
      return bytes;
    },
  }));
}

function* entries(container: Container, folders: readonly string[]): Generator<ListedResource> {
  for (const entry of container.entries()) {
    const { fullName: name, size } = entry;
    if (!name.endsWith('.class'))
      yield { path: container.path, name, location: 'entry', size, folders, read: () => readAll(entry) };
  }
}

function* walk(inputs: Inputs, watcher: Watcher, outer: readonly string[]): Generator<ListedResource> {
  for (const file of inputs.files(watcher)) {
    const { container, path, name } = file.entry;
    const folders = inputs.references.places.isOnlyInput(path)
      ? []
      : [...outer, `${container ? path.slice(container.path.length + 2) : name}.resources`];
    if (file.kind === 'container') {
      yield* entries(file, folders);
      yield* walk(inputs.inside(file), watcher, folders);
      continue;
    }
    const module = inputs.open(file, watcher);
    if (module?.platform === 'dotnet')
      yield* attempt(watcher, path, () => manifestResources(inputs, module, folders)) ?? [];
  }
}

/** The resources that assemblies list in their manifests, and the entries of containers other than classes. */
export function* resources(
  inputs: Inputs,
  request: ResourcesRequest = {},
  watcher: Watcher = {},
): Generator<ListedResource> {
  const globs = (request.names ?? []).map((text) => ({ text, pattern: new RegExp(`^${globSource(text)}$`, 's') }));
  const unmatched = new Set(globs);
  for (const resource of walk(inputs.inPassing(), watcher, [])) {
    const matching = globs.filter(({ pattern }) => pattern.test(resource.name));
    for (const glob of matching) unmatched.delete(glob);
    if (matching.length > 0 || globs.length === 0) yield resource;
  }
  for (const { text } of unmatched) {
    const names = Array.from(walk(inputs, QUIET, []), ({ name }) => name);
    throw new InputError(`--name ${text} matches no resource.${nearest(text, names)}`);
  }
}
