import { type ZipItem, type ZipOutput, ZipWriter } from '../../archive/zip-writer.ts';
import { folderOf } from '../../workspace/slash-path.ts';
import { editing, type TreeFile, type TreeZip } from './tree.ts';

/** `a/b/c` gives `a/` and `a/b/`, and so does `a/b/`. */
function foldersAbove(name: string): string[] {
  return Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index + 1));
}

/** Folder entries follow their files: one that a move has emptied goes, and a new one is listed if the old one was. */
function outputsOf(items: readonly ZipItem[], { files, renameFolder }: TreeZip): ZipOutput[] {
  const folders = new Map(items.flatMap((item) => (item.position === undefined ? [[item.name, item] as const] : [])));
  const filledBy = (names: string[]): Set<string> => new Set([...new Set(names.map(folderOf))].flatMap(foldersAbove));
  const wasFilled = filledBy(files.map(({ oldName }) => oldName));
  const isFilled = filledBy(files.map(({ name }) => name));
  const outputs: ZipOutput[] = [];
  const listed = new Set([...folders.keys()].filter((name) => isFilled.has(name)));
  function listFolders(name: string, from: ZipItem | undefined): void {
    for (const folder of foldersAbove(name)) {
      if (from === undefined || listed.has(folder) || wasFilled.has(folder)) continue;
      listed.add(folder);
      outputs.push({ from, name: folder });
    }
  }
  for (const from of items) {
    if (from.position === undefined) {
      const name = renameFolder?.(from.name) ?? from.name;
      if (isFilled.has(from.name) || (name === from.name && !wasFilled.has(name)))
        outputs.push({ from, name: from.name });
      else if (!wasFilled.has(from.name)) listFolders(name, from);
      continue;
    }
    const { name, oldName, content, isRemoved } = files[from.position];
    if (name !== oldName) listFolders(name, folders.get(folderOf(oldName)));
    if (!isRemoved) outputs.push({ from, name, content });
  }
  return outputs;
}

/** Gives a container the content that its files now have. */
export function packZip(owner: TreeFile, zip: TreeZip): void {
  owner.content = editing(owner, () => {
    const writer = new ZipWriter(owner.entry.open());
    return writer.write(outputsOf(writer.items, zip));
  });
}
