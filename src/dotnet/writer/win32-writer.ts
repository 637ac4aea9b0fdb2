/** The tree of Win32 resources. PE format, "The .rsrc Section" */

import { alignUp } from '../../binary/alignment.ts';
import { cached, keep } from '../../binary/maps.ts';
import { checkFits } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import {
  ENTRY_SIZE,
  RESOURCE_DATA_ENTRY,
  RESOURCE_ENTRY,
  RESOURCE_TABLE,
  type ResourceId,
  TOP_BIT,
} from '../pe/win32-resources.ts';
import type { ImageWriter } from './image-writer.ts';
import { writeUtf16 } from './primitives.ts';

export interface Win32Entry {
  /** By convention a type, a name and a language. */
  readonly ids: readonly ResourceId[];
  readonly bytes: Uint8Array;
  readonly codePage?: number;
}

/** Ids may repeat: Microsoft's own System.ValueTuple.dll has two version resources with the same three. */
type Folder = [id: ResourceId, child: Folder | Win32Entry][];

const TABLE_SIZE = 16;
const DATA_ENTRY_SIZE = 16;

function treeOf(resources: readonly Win32Entry[]): Folder {
  const root: Folder = [];
  const subfolders = new Map<Folder, Map<ResourceId, Folder>>();
  for (const resource of resources) {
    let folder = root;
    for (const [level, id] of resource.ids.entries()) {
      if (level === resource.ids.length - 1) {
        folder.push([id, resource]);
        break;
      }
      const known = cached(subfolders, folder, () => new Map<ResourceId, Folder>());
      if (!known.has(id)) folder.push([id, keep(known, id, [])]);
      folder = known.get(id) as Folder;
    }
  }
  return root;
}

/** Windows searches by halves: names first, and then numbers. */
function compareIds(a: ResourceId, b: ResourceId): number {
  if (typeof a !== typeof b) return typeof a === 'string' ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

export function writeWin32Resources(image: ImageWriter, resources: readonly Win32Entry[]): void {
  const { out } = image;
  const root = out.length;
  const folders = [treeOf(resources)];
  const leaves: Win32Entry[] = [];
  const names: string[] = [];
  for (const folder of folders) {
    for (const [id, child] of folder) {
      if (typeof id === 'string') names.push(id);
      if (Array.isArray(child)) folders.push(child);
      else leaves.push(child);
    }
  }

  // Tables, data entries, names and then the data, each counted from the root.
  const offsets = new Map<Folder | Win32Entry | string, number>();
  let next = 0;
  function reserve(item: Folder | Win32Entry | string, size: number): void {
    offsets.set(item, next);
    next += size;
  }
  for (const folder of folders) reserve(folder, TABLE_SIZE + ENTRY_SIZE * folder.length);
  for (const leaf of leaves) reserve(leaf, DATA_ENTRY_SIZE);
  for (const name of names) reserve(name, 2 + 2 * name.length);

  for (const folder of folders) {
    const named = folder.filter(([id]) => typeof id === 'string').length;
    const counts = { NumberOfNamedEntries: named, NumberOfIdEntries: folder.length - named };
    writeLayout(out, RESOURCE_TABLE, {
      Characteristics: 0,
      TimeDateStamp: 0,
      MajorVersion: 0,
      MinorVersion: 0,
      ...counts,
    });
    for (const [id, child] of folder.toSorted(([a], [b]) => compareIds(a, b))) {
      writeLayout(out, RESOURCE_ENTRY, {
        Name: typeof id === 'string' ? TOP_BIT + (offsets.get(id) as number) : id,
        OffsetToData: (Array.isArray(child) ? TOP_BIT : 0) + (offsets.get(child) as number),
      });
    }
  }
  for (const { bytes, codePage = 0 } of leaves) {
    next = alignUp(next, 8);
    writeLayout(out, RESOURCE_DATA_ENTRY, {
      DataRVA: image.rvaOf(root + next),
      Size: bytes.length,
      Codepage: codePage,
      Reserved: 0,
    });
    next += bytes.length;
  }
  for (const name of names) {
    checkFits(name.length, 0xffff, 'characters in the name of a Win32 resource');
    writeUtf16(out.u16le(name.length), name);
  }
  for (const { bytes } of leaves) out.align(8).bytes(bytes);
}
