/** Target frameworks as NuGet names them, and which one's assemblies a project gets. */

export interface Framework {
  /** `net8.0-windows` */
  readonly name: string;
  /** Any other, such as a portable profile, takes only its own assemblies. */
  readonly family: 'framework' | 'core' | 'standard' | 'other';
  /** 4.7.2 is 40702. */
  readonly version: number;
  /** `windows`, or empty. */
  readonly platform: string;
}

function versionOf(parts: readonly string[]): number {
  const [major = 0, minor = 0, patch = 0] = parts.map(Number);
  return major * 10_000 + minor * 100 + patch;
}

export function parseFramework(folder: string): Framework {
  const name = folder.toLowerCase();
  const [, prefix, digits, platform = ''] =
    /^(netstandard|netcoreapp|net)(\d[\d.]*)(?:-([a-z]+)[\d.]*)?$/.exec(name) ?? [];
  if (prefix === undefined) return { name, family: 'other', version: 0, platform: '' };
  const version = versionOf(digits.includes('.') ? digits.split('.') : [...digits]);
  if (prefix === 'netstandard') return { name, family: 'standard', version, platform };
  // What follows the hyphen in `net40-client` is a subset of the framework, and no platform.
  if (prefix === 'net' && version < 50_000) return { name, family: 'framework', version, platform: '' };
  return { name, family: 'core', version, platform };
}

/** From `TargetFrameworkAttribute`: `.NETCoreApp,Version=v8.0`. */
export function declaredFramework(text: string): Framework {
  const [, kind, version] = /^\.NET(Framework|CoreApp|Standard),\s*Version=v([\d.]+)/.exec(text) ?? [];
  if (kind === undefined) return parseFramework(text);
  if (kind === 'Framework') return parseFramework(`net${version.replaceAll('.', '')}`);
  return parseFramework(
    kind === 'CoreApp' && Number.parseInt(version, 10) >= 5 ? `net${version}` : `net${kind}${version}`,
  );
}

/** From the highest: the first version of a family that implements a version of .NET Standard. */
// biome-ignore format: pairs
const STANDARDS = {
  core: [[30_000, 20_100], [20_000, 20_000], [10_000, 10_600]],
  framework: [[40_601, 20_000], [40_600, 10_300], [40_501, 10_200], [40_500, 10_100]],
} as const;

export function canUse(project: Framework, assets: Framework): boolean {
  if (project.family === 'other' || assets.family === 'other') return project.name === assets.name;
  if (assets.platform !== '' && assets.platform !== project.platform) return false;
  if (project.family === assets.family) return assets.version <= project.version;
  if (assets.family !== 'standard' || project.family === 'standard') return false;
  return STANDARDS[project.family].some(([since, standard]) => project.version >= since && assets.version <= standard);
}

/** Of the frameworks that a project can use: its own family first, then the highest version, then its own platform. */
export function nearestFramework(project: Framework, offered: Iterable<Framework>): Framework | undefined {
  const rank = (a: Framework, b: Framework, test: (each: Framework) => boolean): number =>
    Number(test(b)) - Number(test(a));
  return [...offered]
    .filter((assets) => canUse(project, assets))
    .sort(
      (a, b) =>
        rank(a, b, ({ name }) => name === project.name) ||
        rank(a, b, ({ family }) => family === project.family) ||
        b.version - a.version ||
        rank(a, b, ({ platform }) => platform !== ''),
    )[0];
}
