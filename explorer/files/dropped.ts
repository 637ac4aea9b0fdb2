/** Files from a drop or a file picker, with the folders that they are in. */
import type { GivenFile } from './file-set.ts';

async function filesIn(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  // A folder comes in batches, and an empty one ends it.
  for (let before = -1; entries.length > before; ) {
    before = entries.length;
    entries.push(...(await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))));
  }
  return (await Promise.all(entries.map(filesIn))).flat();
}

export function pickedFiles(files: Iterable<File>): GivenFile[] {
  return Array.from(files, (content) => ({ path: content.webkitRelativePath || content.name, content }));
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<GivenFile[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory)
    ? (await Promise.all(entries.map(filesIn))).flat()
    : pickedFiles(files);
}
