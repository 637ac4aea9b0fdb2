/** The text that the editor opens with. */
import { decodeTextFile } from '../../src/binary/text.ts';
import { baseName } from '../../src/workspace/slash-path.ts';
import { fetched, loadFiles } from '../files/load.ts';
import { assemblyOfLesson } from '../lessons.ts';
import type { Place } from '../place.ts';
import { askOnce } from '../workers/start.ts';
import { caughtUp, drafts } from './drafts.ts';
import { LONGEST_TEXT, TOO_LONG, textIn } from './link.ts';

export const STARTER = `// Type instructions, and step through them.
// A bare method body is enough.
ldc.i4.6
ldc.i4.7
mul
box int32
`;

const SOURCE_URLS = import.meta.glob<string>('../../examples/lessons/*.il', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** Its source, or if it was not written in IL its disassembly. */
async function lessonText(id: string): Promise<string> {
  const files = await loadFiles({ lesson: id });
  const assembly = assemblyOfLesson(id);
  if (files === undefined || assembly === undefined) throw new Error('This lesson has no CIL to edit.');
  const source = SOURCE_URLS[`../../examples/${assembly.replace(/\.dll$/, '.il')}`];
  if (source !== undefined) return (await fetched(source)).text();
  const question = { place: { file: baseName(assembly) }, start: 0, count: Number.MAX_SAFE_INTEGER };
  const { rows } = await askOnce(files, 'text.rows', question);
  return rows.map((line) => `${line}\n`).join('');
}

async function droppedText(files: string): Promise<string> {
  const given = await loadFiles({ files });
  if (given?.kind !== 'given') throw new Error('Files stay in the tab that opened them. Drop the file here again.');
  const [{ content }] = given.inputs;
  const bytes = new Uint8Array(await content.slice(0, 4 * LONGEST_TEXT).arrayBuffer());
  const text = decodeTextFile(bytes);
  if (text.length > LONGEST_TEXT) throw new Error(TOO_LONG);
  return text;
}

/** Where the place names no text, the user goes on where they were. */
export async function openingText({ il, lesson, files }: Place): Promise<string> {
  if (il !== undefined) return textIn(caughtUp(il));
  if (files !== undefined) return droppedText(files);
  return lesson === undefined ? (drafts()[0]?.text ?? STARTER) : lessonText(lesson);
}
