/** The changes for people: on a terminal, or as Markdown. */
import type { Change } from '../../analysis/api/change.ts';
import { changeText } from '../../analysis/api/gate-findings.ts';
import { type Impact, RULES } from '../../analysis/api/rules.ts';
import { groupBy } from '../../binary/maps.ts';
import { counted, escapeControls, groupDigits } from '../../binary/text.ts';
import type { Diff } from '../../commands/diff.ts';
import type { Page } from '../page.ts';

interface Shown extends Diff {
  /** Those that a baseline accepts. */
  readonly accepted: ReadonlySet<Change>;
  /** What the check has to say. */
  readonly closing: readonly string[];
  readonly isVerbose: boolean;
  readonly summaryFirst?: boolean;
}

const SECTIONS: Readonly<
  Record<Impact, readonly [title: string, tally: string, colour: 'red' | 'yellow' | 'green' | 'gray']>
> = {
  binary: ['Breaks compiled clients', 'breaking', 'red'],
  unknown: ['Cannot be judged', 'unknown', 'red'],
  source: ['May break recompiling', 'for source only', 'yellow'],
  behaviour: ['May change behaviour', 'of behaviour', 'yellow'],
  addition: ['Compatible', 'compatible', 'green'],
  none: ['Not noticed by clients', 'not noticed by clients', 'gray'],
};

function sections({ changes, isVerbose }: Shown): [Impact, Change[]][] {
  return [...groupBy(changes, ({ impact }) => impact)].filter(([impact]) => isVerbose || impact !== 'none');
}

function summary({ changes, step, targets, notes, closing, isVerbose }: Shown): string[] {
  const groups = groupBy(changes, ({ impact }) => impact);
  const shares = Array.from(groups, ([impact, { length }]) => {
    const hint = impact === 'none' && !isVerbose ? ' (--verbose lists them)' : '';
    return `${groupDigits(length)} ${SECTIONS[impact][1]}${hint}`;
  });
  const isLenient = step === 'minor' && (groups.has('source') || groups.has('behaviour'));
  return [
    changes.length === 0 ? 'No changes to the API.' : `${counted(changes.length, 'change')}: ${shares.join(', ')}.`,
    ...(targets.length > 1 ? [`Compared for ${targets.join(', ')}.`] : []),
    ...notes.map((note) => `Note: ${note}`),
    `Version step: ${step}${isLenient ? ' for compiled clients, and major with --strict' : ''}.`,
    ...closing,
  ];
}

/** A change, or the same one to several accessors of a property or an event. */
interface Item {
  readonly change: Change;
  /** A declaration, and what it has become. */
  readonly first: string;
  readonly second: string | undefined;
}

/** Kinds that a declaration does not show, and that belong to a property as a whole. */
const UNSHOWN = /^(supertype|attribute|deprecated|use-)/;
const ACCESSOR = /::(get|set|add|remove)_/;

function itemOf(changes: readonly Change[]): Item {
  const [change] = changes;
  const { kind, subject, type, old, new: next } = change;
  const text = type === null ? subject : (old ?? next ?? subject);
  const accessor = ACCESSOR.exec(subject)?.[1];
  const hasOthers = /; .*; \}$/.test(text) || / event /.test(text);
  const isOneOfThem = accessor !== undefined && hasOthers && changes.length === 1 && !UNSHOWN.test(kind);
  const second = old !== null && next !== null && old !== next && !UNSHOWN.test(kind) ? next : undefined;
  return { change, first: isOneOfThem ? `${text} (${accessor} only)` : text, second };
}

/** By type, with accessors together. */
function itemsOf(changes: readonly Change[], { accepted }: Shown): [type: string | null, Item[]][] {
  const keyOf = (change: Change): string =>
    [
      change.subject.replace(/::(?:get|set|add|remove)_([^(]*).*/s, '::$1'),
      change.old,
      change.new,
      changeText(change),
      accepted.has(change),
    ].join();
  return Array.from(
    groupBy(changes, ({ type }) => type),
    ([type, ofType]) => [type, Array.from(groupBy(ofType, keyOf).values(), itemOf)],
  );
}

/** A type that comes or goes needs no heading. */
function hasHeading(type: string | null, items: readonly Item[]): type is string {
  return type !== null && !(items.length === 1 && /^type-(added|removed)$/.test(items[0].change.kind));
}

function markOf({ kind, old, new: next }: Change): string {
  if (/^(library|framework)-/.test(kind)) return kind.endsWith('added') ? '+' : '-';
  if (kind === 'type-added' || (old === null && next !== null)) return '+';
  return next === null && old !== null ? '-' : '~';
}

function remark(change: Change, { accepted }: Shown): string {
  const isPlain = /^(member|type)-(added|removed)$/.test(change.kind);
  const text = isPlain ? (change.targets.length > 0 ? `on ${change.targets.join(', ')}` : '') : changeText(change);
  return accepted.has(change) ? `${text && `${text}; `}accepted by the baseline` : text;
}

function reasons(changes: readonly Change[], impact: Impact): string[] {
  if (impact === 'addition' || impact === 'none') return [];
  const kinds = new Set(changes.filter((change) => RULES[change.kind].impact === impact).map(({ kind }) => kind));
  const isDemoted = changes.some((change) => RULES[change.kind].impact !== impact);
  const lines = Array.from(kinds, (kind) => `${kind.replaceAll('-', ' ')}: ${RULES[kind].reason}`);
  return isDemoted ? [...lines, 'Any other is a change to the reference assembly alone.'] : lines;
}

export function* printText(page: Page, shown: Shown): Generator<void> {
  const { colours } = page;
  const ending = summary(shown).map(escapeControls).join('\n');
  if (shown.summaryFirst) page.line(ending);
  for (const [impact, changes] of sections(shown)) {
    const [title, , colour] = SECTIONS[impact];
    page.line(colours.bold(colours[colour](title)));
    for (const [type, items] of itemsOf(changes, shown)) {
      const isNested = hasHeading(type, items);
      const indent = isNested ? '    ' : '  ';
      if (isNested) page.line(`  ${colours.bold(escapeControls(type))}`);
      for (const [at, { change, first, second }] of items.entries()) {
        const mark = colours[colour](markOf(change));
        const said = escapeControls(remark(change, shown));
        if (isNested && change.subject === type && second === undefined) page.line(`${indent}${mark} ${said}`);
        else {
          if (items[at - 1]?.first !== first || items[at - 1].second !== second) {
            page.line(`${indent}${mark} ${escapeControls(first)}`);
            if (second !== undefined) page.line(`${indent}${colours[colour]('>')} ${escapeControls(second)}`);
          }
          if (said !== '') page.line(`${indent}    ${colours.dim(said)}`);
        }
        yield;
      }
    }
    const why = reasons(changes, impact);
    if (why.length > 0) page.line();
    for (const line of why) page.line(colours.dim(`  ${line}`));
    page.line();
  }
  if (!shown.summaryFirst) page.line(ending);
}

/** CommonMark 6.1: nothing is markup inside a code span, whose fence is longer than any run of backticks in it. */
function code(text: string): string {
  const safe = escapeControls(text);
  const fence = '`'.repeat((safe.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return fence.length > 1 ? `${fence} ${safe} ${fence}` : fence + safe + fence;
}

function markdownItem({ change, first, second }: Item, shown: Shown): string {
  const parts = [
    `${change.kind.replaceAll('-', ' ')}: ${code(first)}${second === undefined ? '' : ` becomes ${code(second)}`}`,
    change.detail && code(change.detail),
    change.targets.length > 0 && `on ${change.targets.map(code).join(', ')}`,
    shown.accepted.has(change) && 'accepted by the baseline',
  ];
  return parts.filter(Boolean).join('; ');
}

export function* printMarkdown(page: Page, shown: Shown): Generator<void> {
  page.line('## API changes');
  // These lines hold paths and names too, and escaping does not stop a site from linking what looks like an address.
  for (const line of summary(shown))
    page.line(`\n${line.replace(/\S*[^\w\s,.:()-]\S*|\S*(?:_|www\.)\S*|\S*\p{C}\S*/gu, code).replace(/[^\S ]/g, ' ')}`);
  for (const [impact, changes] of sections(shown)) {
    page.line(`\n### ${SECTIONS[impact][0]}\n`);
    for (const [type, items] of itemsOf(changes, shown)) {
      const isNested = hasHeading(type, items);
      if (isNested) page.line(`- ${code(type)}`);
      for (const item of items) {
        page.line(`${isNested ? '  ' : ''}- ${markdownItem(item, shown)}`);
        yield;
      }
    }
    for (const line of reasons(changes, impact)) page.line(`\n_${line}_`);
  }
}
