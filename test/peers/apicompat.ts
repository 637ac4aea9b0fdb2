/** Compares `diff` with Microsoft's ApiCompat on two assemblies. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RULES } from '../../src/analysis/api/rules.ts';
import { type Change, diff } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { APICOMPAT, run, SHARED_FRAMEWORK, scratch } from './tools.ts';

/** `Shop.Cart.Add/2`: what a documentation id and a subject both tell, with the number of parameters. */
function shape(text: string): string {
  let bare = text
    .replace(/^\w:|(~| to ).*$|``\d+:.*|(?<=\w)`+\d+/g, '')
    .replace(/::\.ctor/, '.#ctor')
    .replace('::', '.');
  const nested = /<[^<>]*>|\{[^{}]*\}|\[[^[\]]*\]|(?<=\(.*)\([^()]*\)/g;
  while (bare.search(nested) >= 0) bare = bare.replace(nested, '_');
  const [name, parameters = ')'] = bare.split('(');
  return `${name.replace(/_(?=\.|$)/g, '')}/${parameters === ')' ? 0 : parameters.split(',').length}`;
}

interface Agreement {
  /** How many breaks ApiCompat reports. */
  readonly count: number;
  /** Those of them that no change stands for. */
  readonly missed: string[];
  /** Those that are changes, but not ones that break compiled clients. */
  readonly milder: string[];
  /** Breaking changes in whose type ApiCompat sees nothing. */
  readonly extra: string[];
}

export function againstApiCompat(old: string, next: string): Agreement {
  const file = join(scratch('apicompat'), 'suppressions.xml');
  rmSync(file, { force: true });
  const references = ['--lref', SHARED_FRAMEWORK, '--rref', SHARED_FRAMEWORK];
  const output = ['--generate-suppression-file', '--suppression-output-file', file];
  run(APICOMPAT, ['-l', old, '-r', next, '--enable-rule-cannot-change-parameter-name', ...references, ...output]);
  const breaks = [
    ...(existsSync(file) ? readFileSync(file, 'utf8') : '').matchAll(
      /<DiagnosticId>(\w+)<\/DiagnosticId>\s*<Target>([^<]*)/g,
    ),
  ];
  const { changes } = diff(open(old), open(next));
  const left = new Set(changes);
  const agreement = { count: breaks.length, missed: [] as string[], milder: [] as string[] };
  for (const [, id, escaped] of breaks) {
    const target = escaped
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replace(/\$\d+$/, '');
    const wanted = shape(target);
    // It names a property or an event besides its accessors.
    const isGroup = /^[PE]:/.test(target);
    const matches = ({ subject, type }: Change): boolean => {
      if (type === null) return id === 'CP0003';
      return isGroup
        ? shape(subject.replace(/::(get|set|add|remove)_/, '::')).startsWith(wanted.replace(/\d+$/, ''))
        : shape(subject) === wanted;
    };
    const change = (id === 'CP0002' ? [...left] : changes).find(
      (each) => RULES[each.kind].covers.includes(id) && matches(each),
    );
    if (change === undefined) agreement.missed.push(`${id} ${target}`);
    else if (!change.breaking) agreement.milder.push(`${id} ${target}: ${change.kind}`);
    if (change !== undefined) left.delete(change);
  }
  const targets = breaks.map(([, , target]) => shape(target));
  const extra = [...left].filter(
    ({ breaking, type }) =>
      breaking !== false && !targets.some((target) => target.startsWith(shape(type ?? '').slice(0, -2))),
  );
  return { ...agreement, extra: extra.map(({ kind, subject, detail }) => `${kind} ${subject} ${detail}`) };
}
