/** The jars that `java -jar` adds by a manifest's Class-Path. JAR File Specification, "Class-Path Attribute" */
import type { Entry } from './host.ts';
import { recogniseContainer } from './opener.ts';
import type { Places } from './places.ts';

/** The entries are URLs. Only relative ones are followed, so that a file cannot name a host or a drive. */
function relativePath(url: string): string[] {
  try {
    const path = decodeURIComponent(url);
    return /^[^/\\:][^\\:]*$/.test(path) ? [path] : [];
  } catch {
    return [];
  }
}

function classPathOf(jar: Entry): string[] {
  const attributes = [...(recogniseContainer(jar)?.manifest ?? [])];
  const urls = attributes.find(([name]) => name.toLowerCase() === 'class-path')?.[1] ?? '';
  return urls.split(/\s+/).flatMap(relativePath);
}

/** Those that the named inputs list, each followed by those that it lists, in the order in which a JVM searches them. */
export function* listedJars(places: Places): Generator<Entry> {
  // Not by path, of which links can give one jar any number.
  const seen = new Set<string>();
  for (const { entry, isNamed } of places.inputs()) {
    const pending = isNamed && !entry.name.endsWith('.class') ? [entry] : [];
    while (pending.length > 0) {
      const jar = pending.pop() as Entry;
      const key = `${jar.name} ${jar.size} ${jar.modified ?? jar.path}`;
      if (seen.has(key)) continue;
      seen.add(key);
      if (jar !== entry) yield jar;
      for (const path of places.unlessFaulty(() => classPathOf(jar))?.reverse() ?? []) {
        const listed = places.unlessFaulty(() => jar.beside(path));
        if (listed !== undefined && places.allows(listed)) pending.push(listed);
      }
    }
  }
}
