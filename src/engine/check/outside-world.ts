/** Where the framework leaves for the operating system. Each door is one gap, and the hundreds behind it are not listed. */
import { isFrameworkAssembly } from '../../dotnet/types/binding.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';

const NETWORK = 'the guest has no network';

/** By the name of a top-level type. */
const DOORS: ReadonlyMap<string, string> = new Map([
  ['Interop', 'it is native code'],
  ['System.Diagnostics.Process', 'the guest has no processes'],
  ['System.Net.Dns', NETWORK],
  ['System.Net.Http.HttpClientHandler', NETWORK],
  ['System.Net.Http.SocketsHttpHandler', NETWORK],
  ['System.Net.Sockets.Socket', NETWORK],
  ['System.Xml.XmlDownloadManager', 'the guest has no files or network to load a document from'],
]);

export function doorOf({ declaringType, module }: MethodDefinition): { name: string; reason: string } | undefined {
  const name = declaringType.fullName;
  const reason = DOORS.get(name.split('+')[0]);
  if (reason === undefined || module.assembly === undefined || !isFrameworkAssembly(module.assembly.name))
    return undefined;
  return { name, reason };
}
