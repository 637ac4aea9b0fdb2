/** The assembly that a text makes, as files for the views. */
import type { Built } from '../analysis/requests/editor.ts';
import type { FileSet } from '../files/file-set.ts';
import { askOnce } from '../workers/start.ts';
import { textIn } from './link.ts';

export const NO_FILES: FileSet = { kind: 'given', inputs: [], refs: [] };

export function programFiles({ files }: Built): FileSet {
  const inputs = files.map(({ path, bytes }) => ({ path, content: new Blob([bytes as BlobPart]) }));
  return { kind: 'given', inputs, refs: [] };
}

/** For the value of `il` in a link. */
export async function linkedFiles(link: string): Promise<FileSet> {
  const { built, problems } = await askOnce(NO_FILES, 'editor.check', { text: textIn(link) });
  if (built !== undefined) return programFiles(built);
  const [{ line, message }] = problems.filter(({ severity }) => severity === 'error');
  throw new Error(`The text has an error on line ${line}: ${message}`);
}
