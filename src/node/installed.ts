/** Finds the libraries of an installed .NET or JDK by looking at folders. No program is run. */
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';

function variable(name: string): string | undefined {
  if (process.platform !== 'win32') return process.env[name];
  // Windows spells PATH as Path, and in a worker thread letter case counts. `set JAVA_HOME="…"` keeps its quotes.
  const spelling = Object.keys(process.env).find((key) => key.toUpperCase() === name.toUpperCase());
  return process.env[spelling ?? name]?.replaceAll('"', '');
}

function onUnix(...folders: string[]): string[] {
  return process.platform === 'win32' ? [] : folders;
}

/** Those who install a JDK under Program Files, by the name of their folder. */
const JDK_MAKERS = ['Java', 'Eclipse Adoptium', 'Microsoft', 'Amazon Corretto', 'Zulu', 'BellSoft'];

/** The real folder of each program of that name on PATH. */
function foldersOfProgram(name: string): string[] {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = (variable('PATH') ?? '').split(delimiter).filter((folder) => folder !== '');
  return folders.flatMap((folder) => (existsSync(join(folder, file)) ? dirname(realpathSync(join(folder, file))) : []));
}

/** Newest first; a preview comes after its release. */
function versionsIn(...folders: string[]): string[] {
  const parts = (name: string): number[] => [
    ...(name.match(/\d+/g) ?? []).slice(0, 3).map(Number),
    name.includes('-') ? 0 : 1,
  ];
  const newerFirst = (a: string, b: string): number => {
    const [left, right] = [parts(basename(a)), parts(basename(b))];
    return right.map((part, i) => part - (left[i] ?? 0)).find((difference) => difference !== 0) ?? 0;
  };
  const paths = folders.filter(existsSync).flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return paths.sort().sort(newerFirst);
}

function under(root: string | undefined, ...path: string[]): string[] {
  return root ? [join(root, ...path)] : [];
}

/** The newest version of each shared framework, then .NET Framework or Mono. */
export function installedDotnet(): string[] {
  const root = [
    ...under(variable('DOTNET_ROOT')),
    ...foldersOfProgram('dotnet'),
    ...under(variable('ProgramFiles'), 'dotnet'),
    ...onUnix('/usr/share/dotnet', '/usr/lib/dotnet', '/usr/local/share/dotnet'),
    ...under(variable('LocalAppData'), 'Microsoft', 'dotnet'),
    ...under(variable('HOME') ?? variable('USERPROFILE'), '.dotnet'),
  ].find((folder) => existsSync(join(folder, 'shared', 'Microsoft.NETCore.App')));
  const frameworks = ['Microsoft.NETCore.App', 'Microsoft.AspNetCore.App', 'Microsoft.WindowsDesktop.App']
    .flatMap((name) => under(root, 'shared', name))
    .flatMap((folder) => versionsIn(folder).slice(0, 1));
  const classic = [
    ...under(variable('SystemRoot'), 'Microsoft.NET', 'Framework64', 'v4.0.30319'),
    ...onUnix('/usr/lib/mono/4.5', '/Library/Frameworks/Mono.framework/Versions/Current/lib/mono/4.5'),
  ];
  return [...frameworks, ...classic.filter(existsSync)];
}

/** The class library of one JDK: the one in JAVA_HOME, else the one on PATH, else the newest in a usual place. */
export function installedJdk(): string[] {
  const homes = [
    ...under(variable('JAVA_HOME')),
    ...foldersOfProgram('java').map(dirname),
    ...versionsIn(...onUnix('/usr/lib/jvm')),
    ...versionsIn(...JDK_MAKERS.flatMap((maker) => under(variable('ProgramFiles'), maker))),
    ...versionsIn(...onUnix('/Library/Java/JavaVirtualMachines')).map((folder) => join(folder, 'Contents', 'Home')),
  ];
  const libraries = homes.flatMap((home) =>
    ['lib/modules', 'jre/lib/rt.jar', 'lib/rt.jar'].map((file) => join(home, file)),
  );
  return libraries.filter(existsSync).slice(0, 1);
}
