/** The text that the editor opens with. */
import { baseName } from '../../src/workspace/slash-path.ts';
import { fetched, loadFiles } from '../files/load.ts';
import { assemblyOfLesson } from '../lessons.ts';
import type { Place } from '../place.ts';
import { askOnce } from '../workers/start.ts';
import { caughtUp, drafts } from './drafts.ts';
import { textIn } from './link.ts';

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

/** With no text and no lesson in the place, the user goes on where they were. */
export async function openingText({ il, lesson }: Place): Promise<string> {
  if (il !== undefined) return textIn(caughtUp(il));
  return lesson === undefined ? (drafts()[0]?.text ?? STARTER) : lessonText(lesson);
}
