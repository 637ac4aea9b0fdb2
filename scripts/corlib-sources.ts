/** The C# that the class library is compiled from, and the hash that says whether the committed assembly is current. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CORLIB_FOLDER = fileURLToPath(new URL('../corlib', import.meta.url));
export const CORLIB_ASSEMBLY = join(CORLIB_FOLDER, 'corlib.dll');
export const CORLIB_HASH = join(CORLIB_FOLDER, 'sources.sha256');

interface Source {
  readonly path: string;
  readonly text: string;
}

/** `// expand: Self=Int32 Text="Any text." SIGNED`: words to replace (`~` is a space), and symbols to define. */
const EXPANSION = /^\/\/ expand: (.+)$/gm;
const SETTING = /([^\s=]+)(?:=("[^"]*"|\S*))?/g;

/** `// arities: 2-16`: the file is compiled once for each, with that number as `ARITY`. */
const ARITIES = /^\/\/ arities: (\d+)-(\d+)$/m;

/** What lies between the marks is written once for each position, which replaces `_n`. The second mark is what joins them. */
const REPETITION = /\/\*each\*\/(.*?)\/\*(.*?)\*\//gs;

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function repeat({ path, text }: Source): Source[] {
  const [, least, most] = text.match(ARITIES) ?? [];
  if (least === undefined) return [{ path, text }];
  return range(Number(least), Number(most)).map((arity) => ({
    path: `${path}.${arity}.cs`,
    text: text.replaceAll('ARITY', `${arity}`).replace(REPETITION, (_, part: string, joint: string) =>
      range(1, arity)
        .map((position) => part.replace(/_n\b/g, `${position}`))
        .join(joint === 'end' ? '' : joint),
    ),
  }));
}

/** Matches whole words only, across any line breaks that the formatter has put in. */
function patternOf(phrase: string): RegExp {
  return new RegExp(phrase.replace(/\w+/g, '\\b$&\\b').replaceAll('~', '\\s+'), 'g');
}

/** C# cannot declare the same members on several primitives, so a template is compiled once for each of them. */
function expand(source: Source): Source[] {
  const expansions = [...source.text.matchAll(EXPANSION)];
  if (expansions.length === 0) return [source];
  return expansions.map(([, settings], index) => {
    let defines = '';
    let text = source.text;
    for (const [, word, replacement] of settings.matchAll(SETTING)) {
      if (replacement === undefined) defines += `#define ${word}\n`;
      else text = text.replace(patternOf(word), replacement.replaceAll('~', ' '));
    }
    return { path: `${source.path}.${index}.cs`, text: `${defines}#line 1\n${text}` };
  });
}

export function corlibSources(): Source[] {
  return readdirSync(CORLIB_FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.cs'))
    .map((path) => path.replaceAll('\\', '/'))
    .sort()
    .flatMap((path) => repeat({ path, text: readFileSync(join(CORLIB_FOLDER, path), 'utf8').replaceAll('\r', '') }))
    .flatMap(expand);
}

export function hashOfSources(sources: readonly Source[]): string {
  return createHash('sha256').update(JSON.stringify(sources)).digest('hex');
}
