/** Finds the libraries of an installed .NET or JDK by looking at folders. No program is run. */
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const { env } = process;

/** The real folder of each program of that name on PATH. */
function foldersOfProgram(name: string): string[] {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const programs = (env.PATH ?? '').split(delimiter).filter((folder) => folder !== '');
  return programs.flatMap((folder) =>
    existsSync(join(folder, file)) ? dirname(realpathSync(join(folder, file))) : [],
  );
}

/** Newest first; a preview comes after its release. */
function versionsIn(folder: string): string[] {
  const parts = (name: string): number[] => [
    ...(name.match(/\d+/g) ?? []).slice(0, 3).map(Number),
    name.includes('-') ? 0 : 1,
  ];
  const newerFirst = (a: string, b: string): number => {
    const [left, right] = [parts(a), parts(b)];
    return right.map((part, i) => part - (left[i] ?? 0)).find((difference) => difference !== 0) ?? 0;
  };
  const names = existsSync(folder) ? readdirSync(folder).sort().sort(newerFirst) : [];
  return names.map((name) => join(folder, name));
}

function under(root: string | undefined, ...path: string[]): string[] {
  return root ? [join(root, ...path)] : [];
}

/** The newest version of each shared framework, then .NET Framework or Mono. */
export function installedDotnet(): string[] {
  const root = [
    ...under(env.DOTNET_ROOT),
    ...foldersOfProgram('dotnet'),
    ...under(env.ProgramFiles, 'dotnet'),
    '/usr/share/dotnet',
    '/usr/lib/dotnet',
    '/usr/local/share/dotnet',
    ...under(env.HOME ?? env.USERPROFILE, '.dotnet'),
  ].find((folder) => existsSync(join(folder, 'shared', 'Microsoft.NETCore.App')));
  const frameworks = ['Microsoft.NETCore.App', 'Microsoft.AspNetCore.App', 'Microsoft.WindowsDesktop.App']
    .flatMap((name) => under(root, 'shared', name))
    .flatMap((folder) => versionsIn(folder).slice(0, 1));
  const classic = [
    ...under(env.SystemRoot, 'Microsoft.NET', 'Framework64', 'v4.0.30319'),
    '/usr/lib/mono/4.5',
    '/Library/Frameworks/Mono.framework/Versions/Current/lib/mono/4.5',
  ];
  return [...frameworks, ...classic.filter(existsSync)];
}

/** The class library of one JDK: the one in JAVA_HOME, else the one on PATH, else the newest in a usual place. */
export function installedJdk(): string[] {
  const homes = [
    ...under(env.JAVA_HOME),
    ...foldersOfProgram('java').map(dirname),
    ...versionsIn('/usr/lib/jvm'),
    ...['Java', 'Eclipse Adoptium', 'Microsoft'].flatMap((maker) => under(env.ProgramFiles, maker)).flatMap(versionsIn),
    ...versionsIn('/Library/Java/JavaVirtualMachines').map((folder) => join(folder, 'Contents', 'Home')),
  ];
  const libraries = homes.flatMap((home) =>
    ['lib/modules', 'jre/lib/rt.jar', 'lib/rt.jar'].map((file) => join(home, file)),
  );
  return libraries.filter(existsSync).slice(0, 1);
}
