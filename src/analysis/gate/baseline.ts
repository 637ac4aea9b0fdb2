/**
 * A baseline is a text file of the findings that a check accepts: a header, then one sorted line for each. A finding
 * that occurs twice has two lines, so that a change of any kind is a line added or removed, and branches merge well.
 */
import { decodeTextFile, escapeControls } from '../../binary/text.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { GateFinding } from './finding.ts';

const VERSION = 1;
const HEADER = /^bytelens (\S+) baseline, format (\d+)$/;
const CONFLICT_MARKER = /^([<>|=])\1{6}( |$)/;

/** As an editor or a formatter may have left it. */
function tidy(line: string): string {
  return line.normalize().replace(/\s+/g, ' ').trim();
}

/** U+FFFD in a file is taken for a wrong encoding, so a name that has one is written without. */
function lineOf(key: string): string {
  return tidy(escapeControls(key)).replace(/^#|[\ufffd\p{Surrogate}]/gu, '?');
}

export interface Comparison<Finding> {
  /** Those that the baseline does not have, or has fewer times, unless they only lead to another of these. */
  readonly fresh: readonly Finding[];
  /** How many of the findings it has. */
  readonly accepted: number;
  /** The lines that no finding needed. */
  readonly stale: readonly string[];
}

export class Baseline {
  readonly #command: string;
  readonly #lines: readonly string[];
  /** The comments above each line. The empty key has those above the header. */
  readonly #comments: ReadonlyMap<string, readonly string[]>;

  /** `command` is the check that it belongs to. */
  constructor(command: string, lines: readonly string[] = [], comments = new Map<string, string[]>()) {
    this.#command = command;
    this.#lines = lines;
    this.#comments = comments;
  }

  /** Fails with an `InputError` that names `path` and the line. */
  static read(bytes: Uint8Array, path: string, command: string): Baseline {
    const lines: string[] = [];
    const comments = new Map<string, string[]>();
    let above: string[] = [];
    const header = `bytelens ${command} baseline, format ${VERSION}`;
    for (const [index, line] of decodeTextFile(bytes)
      .split(/\r\n?|\n/)
      .map(tidy)
      .entries()) {
      const fault = (text: string): InputError => new InputError(`${path}: line ${index + 1}: ${text}`);
      if (/[\0\ufffd]/.test(line)) throw fault('expected UTF-8 text: save the file as UTF-8');
      if (CONFLICT_MARKER.test(line)) throw fault('a merge conflict is not resolved');
      if (line.startsWith('#')) above.push(line);
      if (line === '' || line.startsWith('#')) continue;
      const isFirst = !comments.has('');
      if (isFirst && line !== header) {
        const [, owner, version] = HEADER.exec(line) ?? [];
        if (owner === command)
          throw fault(`this is format ${version}, and this version of Bytelens reads format ${VERSION}`);
        throw fault(`expected "${header}", found "${line.slice(0, 60)}"`);
      }
      if (!isFirst && !line.includes(' | '))
        throw fault(`expected a finding, with " | " between its parts, found "${line.slice(0, 60)}"`);
      if (!isFirst) lines.push(line);
      const key = isFirst ? '' : line;
      if (isFirst || above.length > 0) comments.set(key, [...(comments.get(key) ?? []), ...above]);
      above = [];
    }
    if (!comments.has('')) throw new InputError(`${path}: expected "${header}", found an empty file`);
    comments.get('')?.push(...above);
    return new Baseline(command, lines, comments);
  }

  /** Of findings that share a key, the later ones are taken to be the new ones. */
  compare<Finding extends Pick<GateFinding, 'key' | 'leadsTo'>>(findings: readonly Finding[]): Comparison<Finding> {
    const left = new Map<string, number>();
    for (const line of this.#lines) left.set(line, (left.get(line) ?? 0) + 1);
    const unlisted = findings.filter(({ key }) => {
      const count = left.get(lineOf(key)) ?? 0;
      if (count > 0) left.set(lineOf(key), count - 1);
      return count === 0;
    });
    const ends = new Set(unlisted.flatMap(({ key, leadsTo }) => (leadsTo === undefined ? key : [])));
    const fresh = unlisted.filter(({ leadsTo }) => leadsTo === undefined || !ends.has(leadsTo));
    return {
      fresh,
      accepted: findings.length - unlisted.length,
      stale: [...left].flatMap(([line, count]) => new Array<string>(count).fill(line)),
    };
  }

  /** The text of a file that accepts just these findings. It keeps this one's comments on the lines that remain. */
  rewritten(findings: readonly { readonly key: string }[]): string {
    const header = `bytelens ${this.#command} baseline, format ${VERSION}`;
    const lines = findings.map(({ key }) => lineOf(key)).sort();
    const commented = lines.flatMap((line, at) => [
      ...((line !== lines[at - 1] && this.#comments.get(line)) || []),
      line,
    ]);
    return `${[...(this.#comments.get('') ?? []), header, ...commented].join('\n')}\n`;
  }
}
