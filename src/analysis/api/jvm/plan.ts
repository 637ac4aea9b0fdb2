/** All the classes of a version are one library, whichever jars hold them. A multi-release jar makes one for each release. */
import { indexBy } from '../../../binary/maps.ts';
import { javaName } from '../../../jvm/classfile/java-text.ts';
import type { ModuleDescriptor } from '../../../jvm/classfile/module-descriptor.ts';
import { classVersion } from '../../../jvm/classfile/version.ts';
import { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { INSIDE } from '../../../workspace/container.ts';
import type { JvmModuleView } from '../../../workspace/jvm-view.ts';
import { attempt } from '../../../workspace/watcher.ts';
import { fromTo, libraryFinding, type Plan, type PlanOptions, type Side } from '../change.ts';
import type { ChangeKind } from '../rules.ts';
import { ClassLibrary, type InputClass } from './class-library.ts';

const VERSIONED = /META-INF\/versions\/(\d+)\/$/;

interface Placed {
  readonly definition: ClassDefinition;
  /** The path of its unnamed package. */
  readonly root: string;
  /** The release from which a JVM takes it. */
  readonly since: number;
}

/** Undefined for a versioned class in a jar whose manifest does not ask for that. */
function place({ classFile, path, entry }: JvmModuleView): Placed | undefined {
  const definition = new ClassDefinition(classFile, path);
  const folder = path.replaceAll('\\', '/').split('/').slice(0, -definition.name.split('/').length).join('/');
  const since = Number(VERSIONED.exec(`${folder}/`)?.[1] ?? 0);
  if (since > 0 && entry.container?.releases.includes(since) === false) return undefined;
  return { definition, root: `${folder}/`.replace(VERSIONED, ''), since };
}

class ClassSet {
  readonly classes: Placed[] = [];
  /** By root. A descriptor that only newer releases see still says what the library means to export. */
  readonly modules = new Map<string, ModuleDescriptor>();
  readonly #side: Side<JvmModuleView>;
  readonly #options: PlanOptions;

  constructor(side: Side<JvmModuleView>, options: PlanOptions) {
    this.#side = side;
    this.#options = options;
    for (const module of side.modules) {
      attempt(options.watcher, module.path, () => {
        const placed = place(module);
        const descriptor = module.classFile.module;
        if (placed === undefined) return;
        if (descriptor !== undefined) this.modules.set(placed.root, descriptor);
        else if (!placed.definition.name.endsWith('package-info')) this.classes.push(placed);
      });
    }
  }

  /** Those that `requires` finds it by: of its modules, and what the manifests of its other jars ask for. */
  get moduleNames(): Set<string> {
    const jars = new Set(this.#side.modules.flatMap(({ entry }) => entry.container ?? []));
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
    return this.classes.reduce(
      (most, { definition, since }) => (since > 0 ? most : Math.max(most, definition.classFile.majorVersion)),
      0,
    );
  }

  at(release: number, notes: string[]): ClassLibrary {
    const chosen = new Map<string, Placed & InputClass>();
    let twice: string | undefined;
    for (const placed of this.classes) {
      const { definition, root, since } = placed;
      const rival = chosen.get(definition.name);
      if (since > release) continue;
      if (rival === undefined || (rival.root === root && since > rival.since))
        chosen.set(definition.name, { ...placed, module: this.modules.get(root) });
      else if (rival.root !== root) twice ??= `${rival.definition.path} and ${definition.path}`;
    }
    if (twice !== undefined) notes.push(`Of classes that are there twice the first was compared, as with ${twice}.`);
    const { path, references } = this.#side;
    return new ClassLibrary(chosen, { ...this.#options, path, classPath: references.classPath });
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
  const exported = new Set(next.exports.filter(({ to }) => to.length === 0).map((each) => javaName(each.package)));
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

export function planJvm(oldSide: Side<JvmModuleView>, newSide: Side<JvmModuleView>, options: PlanOptions): Plan {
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
