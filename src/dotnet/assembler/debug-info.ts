/** The PDB of an assembled module. */
import { IL_LANGUAGE } from '../pdb/documents.ts';
import { type PdbDocument, type PdbPoint, writePdb } from '../writer/pdb-writer.ts';
import { encodeUtf8 } from '../writer/primitives.ts';
import type { Job } from './job.ts';
import type { MappedMethod } from './source-map.ts';

/** With `followsLines`, a method under a `.line` points where that says. Any other points at its own instructions. */
export function addPdb({ module, sources, sourceMap }: Job, fileName: string, followsLines: boolean): Uint8Array {
  const documents = new Map<string, PdbDocument>();
  for (const { name, content } of sources.files) {
    documents.set(name, {
      name,
      language: IL_LANGUAGE,
      content: typeof content === 'string' ? encodeUtf8(content) : content,
    });
  }
  const documentOf = (name: string = sources.files[0].name): PdbDocument => {
    if (!documents.has(name)) documents.set(name, { name, language: IL_LANGUAGE });
    return documents.get(name) as PdbDocument;
  };
  const pointsOf = (mapped: MappedMethod): PdbPoint[] => {
    const isStated = followsLines && mapped.statedLines.length > 0;
    return (isStated ? mapped.statedLines : mapped.instructions(sources)).map((point) => ({
      ...point,
      document: documentOf(point.file),
    }));
  };
  const byToken = new Map(sourceMap.methods.map((mapped) => [mapped.method.token, mapped]));
  const { bytes, record } = writePdb(module, fileName, (token) => {
    const mapped = byToken.get(token);
    return mapped && { points: pointsOf(mapped), localNames: mapped.localNames };
  });
  module.debugRecords.push(record);
  return bytes;
}
