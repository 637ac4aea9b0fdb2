import type { ModuleBuilder } from '../writer/module-builder.ts';

/** The first .NET with the version numbers of today. A text that names none runs on it or on any later one. */
const OLDEST_MAJOR = 5;

/** What `dotnet` wants beside a program: the newest installed runtime, and none older than the text refers to. */
export function runtimeConfigOf({ tables: { AssemblyRef } }: ModuleBuilder): string {
  let major = OLDEST_MAJOR;
  for (const row of AssemblyRef) {
    if (AssemblyRef.get(row, 'Name') === 'System.Runtime')
      major = Math.max(major, AssemblyRef.get(row, 'MajorVersion'));
  }
  const framework = { name: 'Microsoft.NETCore.App', version: `${major}.0.0` };
  return `${JSON.stringify({ runtimeOptions: { tfm: `net${major}.0`, rollForward: 'LatestMajor', framework } }, undefined, 2)}\n`;
}
