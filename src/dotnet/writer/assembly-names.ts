/** The identity in an Assembly or an AssemblyRef row of a module that is being built. */
import { hasFlag } from '../../binary/flags.ts';
import { hexBytes } from '../../binary/text.ts';
import { type AssemblyName, publicKeyToken, type Version } from '../metadata/assembly-name.ts';
import { AssemblyFlags } from '../metadata/flags.ts';
import type { Token } from '../metadata/token.ts';
import type { ModuleBuilder } from './module-builder.ts';

export const VERSION_COLUMNS = ['MajorVersion', 'MinorVersion', 'BuildNumber', 'RevisionNumber'] as const;

export function versionOf(
  table: { get(row: Token, column: (typeof VERSION_COLUMNS)[number]): number },
  row: Token,
): Version {
  const [major, minor, build, revision] = VERSION_COLUMNS.map((column) => table.get(row, column));
  return [major, minor, build, revision];
}

export function referencedAssembly({ tables: { AssemblyRef } }: ModuleBuilder, row: Token): AssemblyName {
  const flags = AssemblyRef.get(row, 'Flags');
  const key = AssemblyRef.get(row, 'PublicKeyOrToken');
  const tokenOf = hasFlag(flags, AssemblyFlags.PublicKey) ? publicKeyToken : hexBytes;
  return {
    name: AssemblyRef.get(row, 'Name'),
    version: versionOf(AssemblyRef, row),
    culture: AssemblyRef.get(row, 'Culture'),
    publicKeyToken: key.length === 0 ? undefined : tokenOf(key),
    flags,
  };
}
