import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JIMAGE_MAGIC, openJimage } from '../../src/archive/jimage.ts';
import { openZip } from '../../src/archive/zip.ts';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { ClassFile, type ClassSearch } from '../../src/jvm/index.ts';

export function jdkImage(jdk: string): string {
  return join(jdk, 'lib/modules');
}

/** Finds classes in jars and JDK images, of which the first wins. */
export function searchIn(...paths: string[]): ClassSearch {
  const readers = new Map<string, () => ReturnType<ClassSearch['find']>>();
  for (const path of paths.toReversed()) {
    const file = readFileSync(path);
    const isImage = file.readUInt32LE(0) === JIMAGE_MAGIC;
    const archive = (isImage ? openJimage : openZip)(bytesSource(file));
    for (let index = 0; index < archive.count; index++) {
      const entry = archive.name(index);
      readers.set(isImage ? entry.slice(entry.indexOf('/') + 1) : entry, () => ({
        path: `${path}!/${entry}`,
        classFile: new ClassFile(archive.open(index).read(0, archive.size(index))),
      }));
    }
  }
  return { find: (name) => readers.get(`${name}.class`)?.() };
}
