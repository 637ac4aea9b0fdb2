/** The PDB of an assembled module. */
import { IL_LANGUAGE } from '../pdb/documents.ts';
import { embeddedPdbRecord, type PdbDocument, type PdbPoint, writePdb } from '../writer/pdb-writer.ts';
import type { Job } from './job.ts';
import type { MappedMethod } from './source-map.ts';

/** `text` points at the instructions themselves. So does `lines`, unless the text has `.line` directives to follow. */
export type PdbKind = 'text' | 'lines';

/**
 * Gives the PDB, if one is asked for. If none is, what `.line` directives say is kept in one that is embedded, so
 * that a program's stack traces are the same after a round trip.
 */
export function addPdb(
  { module, sources, sourceMap }: Job,
  fileName: string,
  kind: PdbKind | undefined,
): Uint8Array | undefined {
  const followsLines = kind !== 'text' && sourceMap.methods.some(({ statedLines }) => statedLines.length > 0);
  if (kind === undefined && !followsLines) return undefined;
  const documents = new Map<string, PdbDocument>();
  for (const { name, text } of followsLines ? [] : sources.files) {
    documents.set(name, {
      name,
      language: IL_LANGUAGE,
      content: typeof text.content === 'string' ? text.bytes : text.content,
    });
  }
  const documentOf = (name: string = sources.files[0].path): PdbDocument => {
    if (!documents.has(name)) documents.set(name, { name, language: IL_LANGUAGE });
    return documents.get(name) as PdbDocument;
  };
  const pointsOf = (mapped: MappedMethod): PdbPoint[] =>
    (followsLines ? mapped.statedLines : mapped.instructions(sources)).map(
      ({ offset, file, line, column, endLine, endColumn }) => ({
        offset,
        document: documentOf(file),
        line,
        column,
        endLine,
        endColumn,
      }),
    );
  const byToken = new Map(sourceMap.methods.map((mapped) => [mapped.method.token, mapped]));
  const { bytes, record } = writePdb(module, fileName, (token) => {
    const mapped = byToken.get(token);
    // A listing makes up these names for the locals that have none.
    return (
      mapped && {
        points: pointsOf(mapped),
        localNames: mapped.localNames.map((name, slot) => (name === `V_${slot}` ? undefined : name)),
      }
    );
  });
  module.debugRecords.push(record);
  if (kind !== undefined) return bytes;
  module.debugRecords.push(embeddedPdbRecord(bytes));
  return undefined;
}
