/** Finds the files that a place names. */
import type { ServedInputs } from '../../src/workspace/served-inputs.ts';
import { baseName } from '../../src/workspace/slash-path.ts';
import { lessonNamed } from '../lessons.ts';
import type { Place } from '../place.ts';
import type { FileSet, GivenFile } from './file-set.ts';

export const SERVED = 'served';
/** The status with which the server says why it cannot read an input. */
const GONE = 410;
const SERVED_FOLDER = new URL('inputs/', document.baseURI).href;

const EXAMPLE_URLS = import.meta.glob<string>(
  ['../../examples/lessons/**/*.{dll,pdb,il,netmodule,class,txt}', '../../examples/engine/Lessons.*'],
  { query: '?url', import: 'default', eager: true },
);

/** They last as long as the tab, so that Back works across several drops. */
const given = new Map<string, readonly GivenFile[]>();

/** Gives the value of `files` that names them. */
export function keep(files: readonly GivenFile[], name = `local-${Date.now().toString(36)}`): string {
  given.set(name, files);
  return name;
}

export async function fetched(url: string): Promise<Response> {
  const response = await fetch(url);
  if (response.status === GONE) throw new Error(await response.text());
  if (!response.ok) throw new Error(`${url} could not be fetched: status ${response.status}.`);
  return response;
}

let served: Promise<ServedInputs> | undefined;

/** On a static host this is a file of the site, which lists nothing. */
export function servedInputs(): Promise<ServedInputs> {
  served ??= fetched(`${SERVED_FOLDER}index.json`).then((response) => response.json());
  return served;
}

/** `undefined` for files that only the user can bring back. */
export async function loadFiles(place: Place): Promise<FileSet | undefined> {
  if (place.il !== undefined) return (await import('../editor/program-files.ts')).linkedFiles(place.il);
  const inputs = given.get(place.files ?? '');
  if (inputs !== undefined) return { kind: 'given', inputs, refs: [] };
  if (place.files === SERVED) {
    const index = await servedInputs();
    return index.inputs.length === 0
      ? undefined
      : { kind: 'served', folder: `${SERVED_FOLDER}${index.version}/`, index, refs: [] };
  }
  if (place.lesson === undefined) return undefined;
  const lesson = lessonNamed(place.lesson);
  if (lesson === undefined) throw new Error('The link names a lesson that this release does not have.');
  const files = lesson.files.map(async (path) => ({
    path: baseName(path),
    content: await (await fetched(EXAMPLE_URLS[`../../examples/${path}`])).blob(),
  }));
  return { kind: 'given', inputs: await Promise.all(files), refs: [] };
}
