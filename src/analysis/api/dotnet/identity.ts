/** What a loader checks before it takes one assembly for another. */

import { hasFlag } from '../../../binary/flags.ts';
import { hexBytes } from '../../../binary/text.ts';
import { AssemblyFlags } from '../../../dotnet/metadata/flags.ts';
import type { AssemblyDefinition } from '../../../dotnet/types/assembly-definition.ts';
import { compareVersions, parseAssemblyName, sameName } from '../../../dotnet/types/binding.ts';
import { fromTo, type Tell } from '../change.ts';
import { declaredFramework, type Framework } from './frameworks.ts';

export function frameworkOf(assembly: AssemblyDefinition | undefined): Framework | undefined {
  const text = assembly?.findAttribute('System.Runtime.Versioning.TargetFrameworkAttribute')?.values[0];
  return typeof text === 'string' ? declaredFramework(text) : undefined;
}

/** Only .NET Framework binds by the publisher's key, and it cannot load an assembly that needs .NET 5 or later. */
function bindsByKey({ module }: AssemblyDefinition): boolean {
  const isModern = module.assemblyReferences.some(({ name }) => name.name === 'System.Runtime' && name.version[0] >= 5);
  return !isModern && frameworkOf(module.assembly)?.family !== 'core';
}

function keyOf({ module, token }: AssemblyDefinition): string {
  return module.read(() => hexBytes(module.metadata.blobs.bytes(module.tables.Assembly.PublicKey(token))));
}

export function friendsOf({ attributes }: AssemblyDefinition): string[] {
  const grants = attributes.filter(
    ({ typeName }) => typeName === 'System.Runtime.CompilerServices.InternalsVisibleToAttribute',
  );
  return grants.map(({ values }) => parseAssemblyName(`${values[0]}`).name);
}

export function compareIdentities(
  old: AssemblyDefinition,
  next: AssemblyDefinition,
  withInternals: boolean,
  tell: Tell,
): void {
  const [was, now] = [old.name, next.name];
  if (!sameName(was.name, now.name)) tell('identity-changed', `name: ${fromTo(was.name, now.name)}`);
  if (!sameName(was.culture, now.culture))
    tell('identity-changed', `culture: ${fromTo(was.culture || undefined, now.culture || undefined)}`);
  if (compareVersions(now.version, was.version) < 0)
    tell('identity-changed', `lower version: ${fromTo(was.version.join('.'), now.version.join('.'))}`);
  if (keyOf(old) !== keyOf(next))
    tell(
      bindsByKey(old) ? 'identity-changed' : 'strong-name-changed',
      `key: ${fromTo(was.publicKeyToken, now.publicKeyToken)}`,
    );
  const [wasRetargetable, isRetargetable] = [was, now].map(({ flags }) => hasFlag(flags, AssemblyFlags.Retargetable));
  if (wasRetargetable !== isRetargetable)
    tell('strong-name-changed', `${isRetargetable ? 'now' : 'no longer'} retargetable`);
  const friends = new Set(friendsOf(next).map((name) => name.toLowerCase()));
  for (const name of friendsOf(old))
    if (!friends.has(name.toLowerCase()))
      tell(withInternals ? 'friend-removed' : 'attribute-removed', `[InternalsVisibleTo("${name}")]`);
}
