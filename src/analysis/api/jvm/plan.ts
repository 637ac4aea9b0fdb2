/** All the classes of a version are one library, whichever jars hold them. A multi-release jar makes one for each release. */
import { indexBy, memoized } from '../../../binary/maps.ts';
import { javaName } from '../../../jvm/classfile/java-text.ts';
import type { ModuleDescriptor } from '../../../jvm/classfile/module-descriptor.ts';
import { classVersion } from '../../../jvm/classfile/version.ts';
import { type Container, INSIDE } from '../../../workspace/container.ts';
import type { JvmModuleView } from '../../../workspace/jvm-view.ts';
import { attempt } from '../../../workspace/watcher.ts';
import { fromTo, libraryFinding, type Plan, type PlanOptions, type Side } from '../change.ts';
import type { ChangeKind } from '../rules.ts';
import { ClassLibrary, exportsOf } from './class-library.ts';
import { ClosedClass } from './closed-class.ts';

const VERSIONED = /META-INF\/versions\/(\d+)\/$/;

/** What is held of a class file until both versions are read. */
export interface PlacedClass {
  readonly platform: 'jvm';
  readonly file: ClosedClass;
  readonly container: Container | undefined;
  /** The path of its unnamed package. */
  readonly root: string;
  /** The release from which a JVM takes it. Undefined for a versioned class in a jar whose manifest does not ask for that. */
  readonly since: number | undefined;
}

/** The path less as many parts as the name has. */
function packageRoot(path: string, name: string): string {
  return `${path.split(/[\\/]/).slice(0, -name.split('/').length).join('/')}/`;
}

/** Gives a function for the classes of one version. Those of one folder share the text of their root. */
export function classPlacer(): (module: JvmModuleView) => PlacedClass {
  const placeOf = memoized((folder: string) => ({
    root: folder.replace(VERSIONED, ''),
    release: Number(VERSIONED.exec(folder)?.[1] ?? 0),
  }));
  return ({ classFile, path, entry }) => {
    const { container } = entry;
    // A JDK image is large, and is read again at little cost. A jar would have to be inflated again.
    const file = new ClosedClass(classFile, path, container?.archive.format === 'jimage' ? entry : classFile.bytes);
    const { root, release } = placeOf(packageRoot(path, file.name));
    const since = release > 0 && container?.releases.includes(release) === false ? undefined : release;
    return { platform: 'jvm', file, container, root, since };
  };
}

type Loaded = PlacedClass & { readonly since: number };

class ClassSet {
  readonly classes: Loaded[] = [];
  /** By root. A descriptor that only newer releases see still says what the library means to export. */
  readonly modules = new Map<string, ModuleDescriptor>();
  readonly #side: Side<PlacedClass>;
  readonly #options: PlanOptions;

  constructor(side: Side<PlacedClass>, options: PlanOptions) {
    this.#side = side;
    this.#options = options;
    for (const placed of side.modules.filter((each): each is Loaded => each.since !== undefined)) {
      const { module, name } = placed.file;
      if (module !== undefined) this.modules.set(placed.root, module);
      else if (!name.endsWith('package-info')) this.classes.push(placed);
    }
  }

  /** Those that `requires` finds it by: of its modules, and what the manifests of its other jars ask for. */
  get moduleNames(): Set<string> {
    const jars = new Set(this.#side.modules.flatMap(({ container }) => container ?? []));
    const automatic = [...jars].flatMap((jar) => {
      const name = this.modules.has(jar.path + INSIDE)
        ? undefined
        : attempt(this.#options.watcher, jar.path, () => jar.manifest.get('Automatic-Module-Name'));
      return name ?? [];
    });
    return new Set([...Array.from(this.modules.values(), ({ name }) => name), ...automatic]);
  }

  /** The class file version that every JVM must be able to load. */
  get major(): number {
    return this.classes.reduce((most, { file, since }) => (since > 0 ? most : Math.max(most, file.majorVersion)), 0);
  }

  at(release: number, notes: string[]): ClassLibrary {
    const chosen = new Map<string, Loaded>();
    let twice: string | undefined;
    for (const placed of this.classes) {
      const { file, root, since } = placed;
      const rival = chosen.get(file.name);
      if (since > release) continue;
      if (rival === undefined || (rival.root === root && since > rival.since)) chosen.set(file.name, placed);
      else if (rival.root !== root) twice ??= `${rival.file.path} and ${file.path}`;
    }
    if (twice !== undefined) notes.push(`Of classes that are there twice the first was compared, as with ${twice}.`);
    const { path, references } = this.#side;
    return new ClassLibrary(chosen, { ...this.#options, path, classPath: references.classPath, modules: this.modules });
  }
}

/** What a module gives to others besides its exports, by the change that losing it is. */
function offers(module: ModuleDescriptor, withInternals: boolean): [ChangeKind, string[]][] {
  const { requires, provides, opens, exports, isOpen } = module;
  const friends = exports.flatMap(({ package: name, to }) =>
    to.map((friend) => `exports ${javaName(name)} to ${friend}`),
  );
  return [
    [
      'requires-transitive-removed',
      requires.filter((each) => each.isTransitive && each.module !== 'java.base').map((each) => each.module),
    ],
    ['service-removed', provides.map(({ service }) => `provides ${javaName(service)}`)],
    [
      'service-removed',
      isOpen ? ['open'] : opens.filter(({ to }) => to.length === 0).map((each) => `opens ${javaName(each.package)}`),
    ],
    ['friend-removed', withInternals ? friends : []],
  ];
}

type TellOfLibrary = (kind: ChangeKind, subject: string, detail?: string) => void;

function compareOffers(
  old: ModuleDescriptor,
  next: ModuleDescriptor,
  withInternals: boolean,
  tell: TellOfLibrary,
): void {
  const kept = new Set(offers(next, withInternals).flatMap(([, texts]) => texts));
  const exported = new Set(Array.from(exportsOf(next), (name) => javaName(name)));
  const isKept = (text: string): boolean =>
    kept.has(text) ||
    (next.isOpen && text.startsWith('opens ')) ||
    exported.has(/^exports (\S+)/.exec(text)?.[1] ?? '');
  for (const [kind, texts] of offers(old, withInternals))
    for (const text of texts) if (!isKept(text)) tell(kind, `module ${old.name}`, text);
}

function compareModules(old: ClassSet, next: ClassSet, withInternals: boolean, tell: TellOfLibrary): void {
  const [before, after] = [old.moduleNames, next.moduleNames];
  const [[was], [now]] = [before, after];
  const isOneToOne = before.size === 1 && after.size === 1;
  if (isOneToOne && was !== now) tell('identity-changed', `module ${was}`, fromTo(was, now));
  const successors = indexBy(next.modules.values(), ({ name }) => name);
  // A manifest's name is not missed, since a folder of classes has no manifest yet.
  for (const module of old.modules.values()) {
    const successor = successors.get(isOneToOne ? now : module.name);
    if (successor !== undefined) compareOffers(module, successor, withInternals, tell);
    else if (!isOneToOne && !after.has(module.name)) tell('library-removed', `module ${module.name}`);
  }
  for (const name of isOneToOne ? [] : successors.keys())
    if (!before.has(name)) tell('library-added', `module ${name}`);
}

export function planJvm(oldSide: Side<PlacedClass>, newSide: Side<PlacedClass>, options: PlanOptions): Plan {
  const [old, next] = [new ClassSet(oldSide, options), new ClassSet(newSide, options)];
  const plan: Plan = { pairings: [], findings: [], notes: [] };
  const asked = oldSide.references.options.release;
  const versions = new Set([0, ...[...old.classes, ...next.classes].map(({ since }) => since)]);
  const releases = asked === undefined ? [...versions].sort((a, b) => a - b) : [asked];
  for (const release of releases) {
    const target = releases.length === 1 ? '' : release === 0 ? `before Java ${releases[1]}` : `Java ${release}`;
    plan.pairings.push({ old: old.at(release, plan.notes), new: next.at(release, plan.notes), target });
  }
  function tell(kind: ChangeKind, subject: string, detail?: string): void {
    plan.findings.push({
      finding: libraryFinding({ platform: 'jvm', path: newSide.path }, kind, subject, detail),
      target: '',
    });
  }
  compareModules(old, next, options.withInternals, tell);
  const [was, now] = [old.major, next.major];
  if (was > 0 && now > was)
    tell(
      'runtime-raised',
      'class file version',
      fromTo(`Java ${classVersion(was, 0).release}`, `Java ${classVersion(now, 0).release}`),
    );
  return plan;
}
