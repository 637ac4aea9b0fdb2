/** What `info` finds, labelled for people. */
import { groupDigits } from '../../binary/text.ts';
import { javaName } from '../../jvm/classfile/java-text.ts';
import type { ModuleDescriptor, PackageDirective } from '../../jvm/classfile/module-descriptor.ts';
import { abridged } from '../abridge.ts';
import type { FileInfo } from '../info.ts';
import type { ContainerInfo } from './container.ts';
import type { DotnetInfo } from './dotnet.ts';
import type { ClassInfo } from './jvm.ts';

/** By label. A list has one line for each item, and a label with nothing is left out. */
export type Facts = Readonly<Record<string, string | readonly string[] | undefined>>;

function countsText(counts: Readonly<Record<string, number>>): string {
  const singular = (name: string): string => name.replace(/ies$/, 'y').replace(/(?<=ss)es$|s$/, '');
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${groupDigits(count)} ${count === 1 ? singular(name) : name}`)
    .join(', ');
}

function listed(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(', ');
}

const FILE_STATUS = {
  matches: 'hash matches',
  differs: 'HASH DIFFERS',
  missing: 'MISSING',
  unchecked: 'hash not checked',
};

function dotnetFacts(file: DotnetInfo): Facts {
  const { assembly, versions, image, pdb } = file;
  const pdbPlace = { embedded: 'embedded', beside: 'beside the file', 'not found': 'not found' };
  return {
    Assembly: assembly?.fullName ?? 'none: a module with no manifest',
    Kind: listed(
      file.isReferenceAssembly ? 'reference assembly' : image.type,
      image.code,
      image.processor,
      image.format,
    ),
    'Target framework': file.targetFramework,
    Build: listed(file.configuration, image.isDeterministic && 'deterministic'),
    'Strong name':
      assembly && listed(file.strongName, assembly.publicKeyToken && `public key token ${assembly.publicKeyToken}`),
    Authenticode: image.hasAuthenticode ? 'has a signature' : undefined,
    'Assembly version': versions.assembly,
    'File version': versions.file,
    'Informational version': versions.informational,
    'Win32 file version': versions.win32File,
    'Win32 product version': versions.win32Product,
    'Runtime version': versions.runtime,
    'Format versions': listed(
      `CLI header ${versions.cliHeader}`,
      `metadata ${versions.metadata}`,
      `tables ${versions.tables}`,
      versions.readyToRun && `ReadyToRun ${versions.readyToRun}`,
    ),
    Module: listed(file.module.name, file.module.mvid && `MVID ${file.module.mvid}`),
    'Entry point': file.entryPoint,
    PDB: pdb && listed(pdbPlace[pdb.status], pdb.path && `built as ${pdb.path}`),
    Contents: countsText({ ...file.counts, bytes: file.size }),
    References: file.references.map(({ fullName }) => fullName),
    'Module references': file.moduleReferences,
    Files: file.files.map(
      ({ name, isModule, status }) => `${name} (${isModule ? 'module' : 'data'}, ${FILE_STATUS[status]})`,
    ),
    Resources: file.resources.map(({ name, location, isPublic, size }) => {
      const place = location === 'module' || location === 'assembly' ? `in another ${location}` : location;
      return `${name} (${listed(place, !isPublic && 'private', size === undefined ? 'not found' : `${groupDigits(size)} bytes`)})`;
    }),
    'Exported types': file.exportedTypes.map(
      (type) => `${type.name} (${type.isForwarder ? 'forwarded to' : 'in'} ${type.in})`,
    ),
    Attributes: file.attributes,
  };
}

function moduleName({ name, version, isOpen }: ModuleDescriptor): string {
  return `${name}${version === undefined ? '' : `@${version}`}${isOpen ? ' (open)' : ''}`;
}

function moduleFacts(module: ModuleDescriptor): Facts {
  const directive = (each: PackageDirective): string =>
    javaName(each.package) + (each.to.length > 0 ? ` to ${each.to.join(', ')}` : '');
  return {
    Module: moduleName(module),
    'Main class': module.mainClass && javaName(module.mainClass),
    Platform: module.targetPlatform,
    Requires: module.requires.map((each) =>
      listed(each.module, each.isTransitive && 'transitive', each.isStatic && 'static'),
    ),
    Exports: module.exports.map(directive),
    Opens: module.opens.map(directive),
    Uses: module.uses.map(javaName),
    Provides: module.provides.map((each) => javaName(`${each.service} with ${each.with.join(', ')}`)),
  };
}

function classFacts(file: ClassInfo): Facts {
  return {
    Class: file.declaration,
    Kind: file.classKind,
    'Class version': file.version.text,
    Flags: file.flags.join(', '),
    'Super class': file.superClass,
    Interfaces: file.interfaces,
    'Enclosing class': file.enclosingClass,
    'Source file': file.sourceFile,
    Contents: countsText({ ...file.counts, bytes: file.size }),
    Attributes: file.attributes.join(', '),
    Annotations: file.annotations.map(abridged),
    ...(file.module && moduleFacts(file.module)),
  };
}

const FORMATS = { zip: 'zip', jmod: 'JDK module (jmod)', jimage: 'JDK image', bundle: 'single-file .NET application' };

function containerFacts(file: ContainerInfo): Facts {
  const { modules } = file;
  const counts = file.format !== 'jimage';
  return {
    Container: FORMATS[file.format],
    Contents: countsText({ ...file.counts, bytes: file.size }),
    'Class version': file.classVersions.map(({ text, count }) =>
      counts ? `${text}: ${countsText({ classes: count })}` : text,
    ),
    'Multi-release': file.releases.map((release) => `Java ${release}`).join(', '),
    Manifest: Object.entries(file.manifest).map(([name, value]) => `${name}: ${value}`),
    ...(modules.length === 1 ? moduleFacts(modules[0]) : { Modules: modules.map(moduleName) }),
  };
}

export function factsOf(file: FileInfo): Facts {
  switch (file.kind) {
    case 'class file':
      return classFacts(file);
    case 'container':
      return containerFacts(file);
    case 'Portable PDB':
      return { Kind: file.kind, GUID: file.guid, Documents: file.documents };
    default:
      return dotnetFacts(file);
  }
}
