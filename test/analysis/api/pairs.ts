/** The pairs of versions in `test/fixtures/<platform>/versions`, and what really happens to their clients. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../../../src/index.ts';

export type Version = 'old' | 'new';

export interface Pair {
  readonly name: string;
  /** A kind of change that must be found, or `nothing`. */
  readonly kind: string;
  /** The lines with a prefix such as `client:`, or with none. */
  lines(prefix: string, version: Version): string[];
}

export function readPairs(folder: string): Pair[] {
  const [, ...blocks] = readFileSync(join(folder, 'pairs.txt'), 'utf8').split(/^== /m);
  return blocks.map((block) => {
    const [head, ...body] = block.trim().split('\n');
    const [name, kind] = head.split(': ');
    const lines = (prefix: string, version: Version): string[] =>
      body
        .filter((line) => (/^(dep|client|run):/.exec(line)?.[0] ?? '') === prefix)
        .map((line) =>
          line
            .slice(prefix.length)
            .replace(/\[\[(.*?)\|(.*?)\]\]/g, version === 'old' ? '$1' : '$2')
            .trim(),
        )
        .filter(Boolean);
    return { name, kind, lines };
  });
}

interface Outcome {
  /** With the new version: `same`, `different`, or `fails` and the name of the error. */
  readonly run: string;
  readonly compiles: boolean;
}

export function readOutcomes(text: string): Map<string, Outcome> {
  const rows = text
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  return new Map(rows.map(([name, run, source]) => [name, { run, compiles: source === 'compiles' }]));
}

/** How the changes in a pair's namespace differ from what was seen to happen. Empty if they agree. */
export function disagreements({ name, kind }: Pair, all: readonly Change[], { run, compiles }: Outcome): string[] {
  const changes = all.filter(({ type }) => type?.startsWith(`${name}.`));
  const has = (...impacts: string[]): boolean => changes.some(({ impact }) => impacts.includes(impact));
  const found = changes.map((change) => `${change.kind} ${change.subject}`).join(', ') || 'nothing';
  const fails = run.startsWith('fails');
  const agreed = {
    breaking: changes.some(({ breaking }) => breaking) === fails && !has('unknown'),
    source: fails || compiles !== has('source'),
    behaviour: fails || run === 'same' || has('source', 'behaviour'),
    kind: kind === 'nothing' ? changes.length === 0 : changes.some((change) => change.kind === kind),
  };
  const seen = `${run}, ${compiles ? 'compiles' : 'does not compile'}`;
  return Object.entries(agreed).flatMap(([aspect, holds]) =>
    holds ? [] : `${name}: ${aspect}: ${seen}; expected ${kind}; found ${found}`,
  );
}
