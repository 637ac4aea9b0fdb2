import { flagNames, hasFlag } from '../../binary/flags.ts';
import { hex, hexBytes } from '../../binary/text.ts';
import { type AssemblyName, formatAssemblyName } from '../../dotnet/metadata/assembly-name.ts';
import { AssemblyFlags, AssemblyHashAlgorithm } from '../../dotnet/metadata/flags.ts';
import { NIL } from '../../dotnet/metadata/token.ts';
import type { DotnetModule } from '../../dotnet/module.ts';
import { RuntimeFlags } from '../../dotnet/pe/cli-header.ts';
import { readDebugDirectory } from '../../dotnet/pe/debug-directory.ts';
import { machineOf } from '../../dotnet/pe/machine.ts';
import { FileCharacteristics } from '../../dotnet/pe/pe-headers.ts';
import { readReadyToRun } from '../../dotnet/pe/ready-to-run.ts';
import { versionInfoOf } from '../../dotnet/pe/version-resource.ts';
import type { AssemblyDefinition } from '../../dotnet/types/assembly-definition.ts';
import { buildConfiguration } from '../../dotnet/types/build-configuration.ts';
import { attributeText } from '../../dotnet/types/csharp/attribute-text.ts';
import { tokenText } from '../../dotnet/types/csharp/token-text.ts';
import type { FileStatus } from '../../dotnet/types/manifest-file.ts';
import type { ResourceLocation } from '../../dotnet/types/resource.ts';
import type { DotnetModuleView } from '../../workspace/dotnet-view.ts';

const WINDOWED_SUBSYSTEM = 2;

export interface AssemblyIdentity {
  /** `System.Linq, Version=10.0.0.0, Culture=neutral, PublicKeyToken=b03f5f7f11d50a3a` */
  readonly fullName: string;
  readonly name: string;
  readonly version: string;
  readonly culture: string;
  readonly publicKeyToken: string | undefined;
  readonly flags: readonly string[];
}

/** A .NET file has many versions, and people mix them up. */
export interface DotnetVersions {
  /** Part of the identity: the one that references name. */
  readonly assembly: string | undefined;
  /** From AssemblyFileVersionAttribute. */
  readonly file: string | undefined;
  /** From AssemblyInformationalVersionAttribute: usually the package's version. */
  readonly informational: string | undefined;
  /** The two that Windows Explorer shows, from the Win32 version resource. */
  readonly win32File: string | undefined;
  readonly win32Product: string | undefined;
  /** The string in the metadata root. It is `v4.0.30319` for every .NET since Framework 4. */
  readonly runtime: string;
  readonly cliHeader: string;
  readonly metadata: string;
  readonly tables: string;
  readonly readyToRun: string | undefined;
}

export interface DotnetInfo {
  readonly kind: 'assembly' | 'netmodule';
  readonly path: string;
  readonly size: number;
  readonly assembly:
    | (AssemblyIdentity & { readonly publicKey: string | undefined; readonly hashAlgorithm: string })
    | undefined;
  /** What the headers claim: the signature is not checked. */
  readonly strongName: 'none' | 'signed' | 'delay-signed' | 'public-signed';
  readonly versions: DotnetVersions;
  readonly targetFramework: string | undefined;
  readonly configuration: 'Debug' | 'Release' | undefined;
  readonly isReferenceAssembly: boolean;
  readonly module: { readonly name: string; readonly mvid: string | undefined };
  readonly image: {
    readonly format: string;
    readonly type: 'library' | 'console program' | 'windowed program';
    readonly processor: string;
    readonly code: 'IL only' | 'ReadyToRun' | 'mixed-mode';
    readonly flags: readonly string[];
    readonly isDeterministic: boolean;
    readonly hasAuthenticode: boolean;
  };
  readonly entryPoint: string | undefined;
  readonly pdb: { readonly status: 'embedded' | 'beside' | 'not found'; readonly path: string | undefined } | undefined;
  readonly counts: { readonly types: number; readonly methods: number; readonly fields: number };
  readonly references: readonly AssemblyIdentity[];
  /** Other modules, and the native libraries of P/Invoke. */
  readonly moduleReferences: readonly string[];
  readonly files: readonly {
    readonly name: string;
    readonly isModule: boolean;
    readonly hash: string;
    readonly status: FileStatus;
  }[];
  readonly resources: readonly {
    readonly name: string;
    readonly isPublic: boolean;
    readonly location: ResourceLocation;
    readonly size: number | undefined;
  }[];
  readonly exportedTypes: readonly { readonly name: string; readonly isForwarder: boolean; readonly in: string }[];
  readonly attributes: readonly string[];
}

function identity(name: AssemblyName): AssemblyIdentity {
  return {
    fullName: formatAssemblyName(name),
    name: name.name,
    version: name.version.join('.'),
    culture: name.culture || 'neutral',
    publicKeyToken: name.publicKeyToken,
    flags: flagNames(name.flags, AssemblyFlags),
  };
}

function manifestOf({ name, token, module: { tables, metadata } }: AssemblyDefinition): DotnetInfo['assembly'] {
  return {
    ...identity(name),
    publicKey: hexBytes(metadata.blobs.bytes(tables.Assembly.PublicKey(token))) || undefined,
    hashAlgorithm: flagNames(tables.Assembly.HashAlgId(token), AssemblyHashAlgorithm).join(' '),
  };
}

function attributeString(assembly: AssemblyDefinition | undefined, attribute: string): string | undefined {
  const [value] = assembly?.findAttribute(attribute)?.values ?? [];
  return typeof value === 'string' ? value : undefined;
}

function strongNameOf({ assemblyName, cliHeader, cliHeaderOffset, image }: DotnetModule): DotnetInfo['strongName'] {
  if (assemblyName?.publicKeyToken === undefined) return 'none';
  if (!hasFlag(cliHeader.Flags, RuntimeFlags.StrongNameSigned)) return 'delay-signed';
  const signature = image.open(cliHeader.StrongNameSignature, 'cli_header.StrongNameSignature', cliHeaderOffset);
  return signature?.take(signature.remaining).some((byte) => byte !== 0) ? 'signed' : 'public-signed';
}

function versionsOf(module: DotnetModule, assembly: AssemblyDefinition | undefined): DotnetVersions {
  const { cliHeader, metadata } = module;
  const win32 = versionInfoOf(module.image);
  const readyToRun = readReadyToRun(module);
  return {
    assembly: assembly?.name.version.join('.'),
    file: attributeString(assembly, 'System.Reflection.AssemblyFileVersionAttribute'),
    informational: attributeString(assembly, 'System.Reflection.AssemblyInformationalVersionAttribute'),
    win32File: win32?.strings.get('FileVersion')?.trim() || win32?.fileVersion,
    win32Product: win32?.strings.get('ProductVersion')?.trim() || win32?.productVersion,
    runtime: metadata.root.version,
    cliHeader: `${cliHeader.MajorRuntimeVersion}.${cliHeader.MinorRuntimeVersion}`,
    metadata: `${metadata.root.majorVersion}.${metadata.root.minorVersion}`,
    tables: `${metadata.tableHeader.MajorVersion}.${metadata.tableHeader.MinorVersion}`,
    readyToRun: readyToRun && `${readyToRun.majorVersion}.${readyToRun.minorVersion}`,
  };
}

/** The header says x86 for portable IL too; the CLI flags tell the two apart. */
function processorOf({ image: { pe }, cliHeader: { Flags } }: DotnetModule): string {
  if (pe === undefined) return 'any CPU';
  const machine = machineOf(pe.coff.Machine);
  if (machine === undefined) return `unknown machine ${hex(pe.coff.Machine)}`;
  if (machine.processor === 'x86' && hasFlag(Flags, RuntimeFlags.ILOnly)) {
    if (hasFlag(Flags, RuntimeFlags.Prefers32Bit)) return 'any CPU, 32-bit preferred';
    if (!hasFlag(Flags, RuntimeFlags.Requires32Bit)) return 'any CPU';
  }
  return machine.system === undefined ? machine.processor : `${machine.system} ${machine.processor}`;
}

function imageOf(module: DotnetModule, isDeterministic: boolean): DotnetInfo['image'] {
  const { image, cliHeader } = module;
  const isLibrary = image.pe
    ? hasFlag(image.pe.coff.Characteristics, FileCharacteristics.Dll)
    : module.entryPoint === NIL;
  const program = image.pe?.optional.Subsystem === WINDOWED_SUBSYSTEM ? 'windowed program' : 'console program';
  const isIlOnly = hasFlag(cliHeader.Flags, RuntimeFlags.ILOnly);
  return {
    format: image.format,
    type: isLibrary ? 'library' : program,
    processor: processorOf(module),
    code: readReadyToRun(module) ? 'ReadyToRun' : isIlOnly ? 'IL only' : 'mixed-mode',
    flags: flagNames(cliHeader.Flags, RuntimeFlags),
    isDeterministic,
    hasAuthenticode: Boolean(image.directories.Certificate?.Size),
  };
}

export function dotnetInfo(view: DotnetModuleView): DotnetInfo {
  const { definition } = view;
  const { module } = view.file;
  const { assembly, tables } = definition;
  const { codeViews, embeddedPdb, isDeterministic } = readDebugDirectory(module.image);
  const recorded = (codeViews.find(({ isPortable }) => isPortable) ?? codeViews[0])?.path;
  const pdbStatus = view.pdb === undefined ? 'not found' : embeddedPdb ? 'embedded' : 'beside';
  return {
    kind: assembly ? 'assembly' : 'netmodule',
    path: view.path,
    size: module.bytes.length,
    assembly: assembly && manifestOf(assembly),
    strongName: strongNameOf(module),
    versions: versionsOf(module, assembly),
    targetFramework: attributeString(assembly, 'System.Runtime.Versioning.TargetFrameworkAttribute'),
    configuration: buildConfiguration(definition),
    isReferenceAssembly: assembly?.hasAttribute('System.Runtime.CompilerServices.ReferenceAssemblyAttribute') ?? false,
    module: { name: module.name, mvid: tables.Module.Mvid(definition.token) },
    image: imageOf(module, isDeterministic),
    entryPoint: module.entryPoint === NIL ? undefined : tokenText(definition, module.entryPoint),
    pdb: recorded === undefined && view.pdb === undefined ? undefined : { status: pdbStatus, path: recorded },
    counts: { types: tables.TypeDef.count, methods: tables.MethodDef.count, fields: tables.Field.count },
    references: definition.assemblyReferences.map(({ name }) => identity(name)),
    moduleReferences: Array.from(tables.ModuleRef, tables.ModuleRef.Name),
    files: definition
      .all('File')
      .map(({ name, isModule, hash, status }) => ({ name, isModule, hash: hexBytes(hash), status })),
    resources: definition.resources.map((resource) => {
      const { name, isPublic, location } = resource;
      return { name, isPublic, location, size: resource.bytes?.length };
    }),
    exportedTypes: definition.all('ExportedType').map(({ fullName, isForwarder, scope }) => ({
      name: fullName,
      isForwarder,
      in: scope.kind === 'file' ? scope.name : scope.name.name,
    })),
    attributes: [...(assembly?.attributes ?? []), ...definition.attributes].map((attribute) =>
      attributeText(attribute),
    ),
  };
}
