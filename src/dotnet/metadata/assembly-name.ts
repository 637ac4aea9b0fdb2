import { digest } from '#digest';
import { hasFlag } from '../../binary/flags.ts';
import { hexBytes } from '../../binary/text.ts';
import { AssemblyFlags } from './flags.ts';
import type { Metadata } from './metadata.ts';
import type { Token } from './token.ts';

export type Version = readonly [major: number, minor: number, build: number, revision: number];

/** The four parts of an assembly's identity. ECMA-335 II.6.2 */
export interface AssemblyName {
  readonly name: string;
  readonly version: Version;
  /** Empty when neutral. */
  readonly culture: string;
  /** 16 hexadecimal digits, when the assembly has a strong name. */
  readonly publicKeyToken: string | undefined;
  readonly flags: number;
}

/** The last 8 bytes of the key's SHA-1, reversed. II.6.2.1.3 */
export function publicKeyToken(publicKey: Uint8Array): string {
  return hexBytes(Uint8Array.from(digest('sha1', publicKey).subarray(-8)).reverse());
}

/** Reads an Assembly or an AssemblyRef row. */
export function assemblyName(metadata: Metadata, token: Token): AssemblyName {
  const { Assembly, AssemblyRef } = metadata.tables;
  const isDefinition = Assembly.has(token);
  const table = isDefinition ? Assembly : AssemblyRef;
  const flags = table.Flags(token);
  const key = metadata.blobs.bytes(isDefinition ? Assembly.PublicKey(token) : AssemblyRef.PublicKeyOrToken(token));
  const isWholeKey = isDefinition || hasFlag(flags, AssemblyFlags.PublicKey);
  let keyToken: string | undefined;
  return {
    name: table.Name(token),
    version: [
      table.MajorVersion(token),
      table.MinorVersion(token),
      table.BuildNumber(token),
      table.RevisionNumber(token),
    ],
    culture: table.Culture(token),
    // Loading the code for SHA-1 is a good part of a short command.
    get publicKeyToken(): string | undefined {
      if (key.length > 0) keyToken ??= isWholeKey ? publicKeyToken(key) : hexBytes(key);
      return keyToken;
    },
    flags,
  };
}

/** The display name, as `AssemblyName.FullName` gives it. */
export function formatAssemblyName({ name, version, culture, publicKeyToken, flags }: AssemblyName): string {
  return [
    name.replace(/[\\,='"]/g, '\\$&'),
    `Version=${version.join('.')}`,
    `Culture=${culture || 'neutral'}`,
    `PublicKeyToken=${publicKeyToken ?? 'null'}`,
    ...(hasFlag(flags, AssemblyFlags.Retargetable) ? ['Retargetable=Yes'] : []),
    ...(hasFlag(flags, AssemblyFlags.WindowsRuntime) ? ['ContentType=WindowsRuntime'] : []),
  ].join(', ');
}
