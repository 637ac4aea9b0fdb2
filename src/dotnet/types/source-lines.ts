import { digest } from '#digest';
import { decodeTextFile, hexBytes } from '../../binary/text.ts';
import { KNOWN_GUIDS, type SourceDocument } from '../pdb/documents.ts';
import type { ModuleDefinition } from './module-definition.ts';

/** A name in a PDB is never opened: only its last part is looked for, and only a file with the right hash is shown. */
export function sourceLines({ file, resolver }: ModuleDefinition, document: SourceDocument): string[] {
  const name = document.name.replace(/^.*[/\\:]/s, '');
  const bytes = /^\.*$/.test(name) ? undefined : resolver.search.beside(file, name)?.bytes;
  const algorithm = KNOWN_GUIDS.get(document.hashAlgorithm) === 'SHA-1' ? 'sha1' : 'sha256';
  if (bytes === undefined || hexBytes(digest(algorithm, bytes)) !== document.hash) return [];
  return decodeTextFile(bytes).split(/\r\n|[\r\n\u0085\u2028\u2029]/);
}
