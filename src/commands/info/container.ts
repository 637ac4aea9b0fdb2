import type { ArchiveFormat } from '../../archive/archive.ts';
import { compareText } from '../../binary/text.ts';
import type { ModuleDescriptor } from '../../jvm/classfile/module-descriptor.ts';
import type { ClassVersion } from '../../jvm/classfile/version.ts';
import type { Container } from '../../workspace/container.ts';
import type { Root } from '../../workspace/input-path.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import { attempt, type Watcher } from '../../workspace/watcher.ts';

export interface ContainerInfo {
  readonly kind: 'container';
  readonly path: string;
  readonly size: number;
  readonly format: ArchiveFormat;
  /** What it holds directly. Each assembly and each container among these is described after it. */
  readonly counts: {
    readonly entries: number;
    readonly classes: number;
    readonly assemblies: number;
    readonly containers: number;
  };
  /** The newest first. In a JDK image these are the versions of the module descriptors. */
  readonly classVersions: readonly (ClassVersion & { readonly count: number })[];
  /** The main attributes of a jar's manifest. */
  readonly manifest: Readonly<Record<string, string>>;
  /** The Java releases for which a multi-release jar has classes of their own. */
  readonly releases: readonly number[];
  readonly modules: readonly ModuleDescriptor[];
}

/** A JDK image is written by one tool and holds tens of thousands of classes, so there the names are believed. */
function surveyImage(container: Container): { classes: number; descriptors: Root[] } {
  const { archive } = container;
  const descriptors: Root[] = [];
  let classes = 0;
  for (let position = 0; position < archive.count; position++) {
    const name = archive.name(position);
    if (name.endsWith('.class')) classes++;
    if (name.endsWith('/module-info.class')) descriptors.push({ entry: container.at(position), isNamed: false });
  }
  return { classes, descriptors };
}

/** Sums up a container's classes, pausing at each file, and gives the files that deserve a description of their own. */
export function* surveyContainer(
  inputs: Inputs,
  container: Container,
  watcher: Watcher,
): Generator<void, [ContainerInfo, Inputs]> {
  const image = container.archive.format === 'jimage' ? surveyImage(container) : undefined;
  const counts = { entries: container.archive.count, classes: 0, assemblies: 0, containers: 0 };
  const versions = new Map<string, ClassVersion & { count: number }>();
  const modules: ModuleDescriptor[] = [];
  const others: Root[] = [];
  for (const file of (image ? inputs.over(() => image.descriptors) : inputs.inside(container)).files(watcher)) {
    yield;
    if (file.kind !== 'class') {
      counts[file.kind === 'container' ? 'containers' : 'assemblies']++;
      others.push({ entry: file.entry, isNamed: false });
      continue;
    }
    const module = inputs.open(file, watcher);
    if (module?.platform !== 'jvm') continue;
    const { version } = module.classFile;
    const known = versions.get(version.text) ?? { ...version, count: 0 };
    versions.set(version.text, known);
    known.count++;
    counts.classes++;
    const descriptor = attempt(watcher, module.path, () => module.classFile.module);
    if (descriptor !== undefined) modules.push(descriptor);
  }
  const info: ContainerInfo = {
    kind: 'container',
    path: container.path,
    size: container.entry.size,
    format: container.archive.format,
    counts: { ...counts, classes: image?.classes ?? counts.classes },
    classVersions: [...versions.values()].sort((a, b) => b.major - a.major || b.minor - a.minor),
    manifest: Object.fromEntries(container.manifest),
    releases: container.releases,
    modules: modules.sort((a, b) => compareText(a.name, b.name)),
  };
  return [info, inputs.over(() => others)];
}

export function containerInfo(inputs: Inputs, container: Container, watcher: Watcher): [ContainerInfo, Inputs] {
  const survey = surveyContainer(inputs, container, watcher);
  for (;;) {
    const { done, value } = survey.next();
    if (done) return value;
  }
}
