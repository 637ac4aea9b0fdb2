/** Which of the files that a search offers is the assembly that a reference means. */
import { hasFlag } from '../../binary/flags.ts';
import { type AssemblyName, formatAssemblyName, type Version } from '../metadata/assembly-name.ts';
import { AssemblyFlags } from '../metadata/flags.ts';
import { type Resolution, unresolved } from './resolution.ts';

/** The keys under which the same framework assemblies have shipped. Facades and unification lead from one to another. */
const FRAMEWORK_KEYS: ReadonlySet<string | undefined> = new Set([
  'b77a5c561934e089', // ECMA
  'b03f5f7f11d50a3a', // Microsoft
  '31bf3856ad364e35', // Microsoft, shared libraries
  '7cec85d7bea7798e', // Silverlight and System.Private.CoreLib
  'cc7b13ffcd2ddd51', // .NET, open source
  '969db8053d3322ac', // Compact Framework
]);
const FRAMEWORK_NAME = /^(mscorlib|netstandard|System(\..+)?|Microsoft\.(CSharp|VisualBasic(\.Core)?|Win32\..+))$/i;

export function isFrameworkKey(publicKeyToken: string | undefined): boolean {
  return FRAMEWORK_KEYS.has(publicKeyToken);
}

/** Hand-written IL often names the framework with no key at all. */
export function isFrameworkAssembly({ name, publicKeyToken }: AssemblyName): boolean {
  return (publicKeyToken === undefined || FRAMEWORK_KEYS.has(publicKeyToken)) && FRAMEWORK_NAME.test(name);
}

export function compareVersions(a: Version, b: Version): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3];
}

export function sameName(a: string, b: string): boolean {
  return a === b || a.toLowerCase() === b.toLowerCase();
}

function sameCulture(wanted: AssemblyName, found: AssemblyName): boolean {
  return sameName(wanted.culture || 'neutral', found.culture || 'neutral');
}

function acceptsKey(wanted: AssemblyName, found: AssemblyName): boolean {
  return (
    wanted.publicKeyToken === undefined ||
    wanted.publicKeyToken === found.publicKeyToken ||
    hasFlag(wanted.flags, AssemblyFlags.Retargetable) ||
    (FRAMEWORK_KEYS.has(wanted.publicKeyToken) && FRAMEWORK_KEYS.has(found.publicKeyToken))
  );
}

/** Facades write 0.0.0.0 for "whichever is there", and Windows metadata writes 255.255.255.255. */
function acceptsAnyVersion({ version, flags }: AssemblyName): boolean {
  const isAll = (value: number): boolean => version.every((part) => part === value);
  return isAll(0) || isAll(255) || hasFlag(flags, AssemblyFlags.Retargetable);
}

interface Candidate {
  readonly name: AssemblyName;
  readonly module: { readonly path: string };
}

/**
 * The exact version wins wherever it is, then the first higher one. The framework is unified instead: its first version
 * that is high enough wins, so that one program sees one `System.Object`. A lower version, which a runtime refuses, is
 * still the best account of the library that there is, so the highest is taken with a caveat.
 */
export function chooseAssembly<Assembly extends Candidate>(
  wanted: AssemblyName,
  candidates: Iterable<Assembly>,
): Resolution<Assembly> {
  let higher: Assembly | undefined;
  let lower: Assembly | undefined;
  let other: Assembly | undefined;
  for (const candidate of candidates) {
    const found = candidate.name;
    if (!sameName(wanted.name, found.name)) continue;
    if (!sameCulture(wanted, found) || !acceptsKey(wanted, found)) {
      other ??= candidate;
      continue;
    }
    const order = acceptsAnyVersion(wanted) ? 0 : compareVersions(found.version, wanted.version);
    if (order === 0 || (order > 0 && isFrameworkAssembly(found))) return { definition: candidate };
    if (order > 0) higher ??= candidate;
    else if (lower === undefined || compareVersions(found.version, lower.name.version) > 0) lower = candidate;
  }
  if (higher !== undefined) return { definition: higher };
  if (lower !== undefined) {
    const asked = `${wanted.name} ${wanted.version.join('.')} is asked for`;
    return { definition: lower, caveat: `${asked}, but ${lower.module.path} is only ${lower.name.version.join('.')}` };
  }
  const message = `assembly ${formatAssemblyName(wanted)} was not found`;
  if (other === undefined) return unresolved('assemblyNotFound', wanted.name, message);
  const instead = `${other.module.path} is ${formatAssemblyName(other.name)}`;
  return unresolved('assemblyMismatch', wanted.name, `${message}: ${instead}`);
}

/** A display name, as attribute blobs hold them. What it leaves out matches anything, but the culture is then neutral. */
export function parseAssemblyName(text: string): AssemblyName {
  const [name = '', ...parts] = text.match(/(?:[^\\,]|\\.)+/g) ?? [];
  const properties = new Map(parts.map((part) => part.toLowerCase().split('=').map(unquote) as [string, string]));
  const [major = 0, minor = 0, build = 0, revision = 0] = properties.get('version')?.match(/\d+/g)?.map(Number) ?? [];
  const key = properties.get('publickeytoken');
  const culture = properties.get('culture') ?? 'neutral';
  return {
    name: unquote(name).replace(/\\(.)/g, '$1'),
    version: [major, minor, build, revision],
    culture: culture === 'neutral' ? '' : culture,
    publicKeyToken: key === 'null' ? undefined : key,
    flags: properties.get('retargetable') === 'yes' ? AssemblyFlags.Retargetable : 0,
  };
}

function unquote(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/, '$2');
}
