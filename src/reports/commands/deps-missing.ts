import type { LinkProblems } from '../../analysis/references/problems.ts';
import type { LinkProblem } from '../../analysis/references/results.ts';
import { groupBy } from '../../binary/maps.ts';
import { counted, escapeControls, groupDigits } from '../../binary/text.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import type { Page } from '../page.ts';
import { placeText } from './places.ts';

/** More would push the other problems off the screen. */
const MOST_SHOWN = 5;

function printSome<Item>(page: Page, items: readonly Item[], isVerbose: boolean, text: (item: Item) => string): void {
  const shown = isVerbose || items.length === MOST_SHOWN + 1 ? items : items.slice(0, MOST_SHOWN);
  for (const item of shown) page.line(`    ${text(item)}`);
  if (shown.length < items.length)
    page.line(`    and ${groupDigits(items.length - shown.length)} more, which -v lists`);
  page.line();
}

export function* printProblems(
  page: Page,
  inputs: Inputs,
  { problems, unknown }: LinkProblems,
  isVerbose: boolean,
): Generator<void> {
  const { red, yellow } = page.colours;
  const subjectOf = ({ subject }: LinkProblem): string => escapeControls(subject);
  const failures = problems.filter(({ kind }) => kind !== 'duplicate');
  const duplicates = problems.filter(({ kind }) => kind === 'duplicate');
  for (const { error, message, neededBy } of failures) {
    page.line(`${red(`${error}:`)} ${escapeControls(message)}`);
    yield printSome(
      page,
      neededBy,
      isVerbose,
      (place) => `needed by ${escapeControls(place.from.text)}${placeText(page, inputs, place)}`,
    );
  }
  // Two copies of a library have all their types in common.
  for (const [places, types] of groupBy(duplicates, ({ subject, message }) =>
    message.slice(subject.length + ' is '.length),
  )) {
    page.line(`${red('Duplicate:')} ${counted(types.length, 'type')} ${escapeControls(places)}`);
    yield printSome(page, types, isVerbose, subjectOf);
  }
  for (const [reason, subjects] of groupBy(unknown, ({ message }) => message)) {
    page.line(`${yellow('Unknown:')} ${escapeControls(reason)}`);
    yield printSome(page, subjects, isVerbose, subjectOf);
  }
  const counts = [
    failures.length === 0
      ? 'Nothing found that would fail to link'
      : `${counted(failures.length, 'reference')} would fail to link`,
  ];
  if (duplicates.length > 0) counts.push(`${counted(duplicates.length, 'type')} defined twice`);
  if (unknown.length > 0) counts.push(`${groupDigits(unknown.length)} unknown (--ref adds a place to look)`);
  page.line(`${counts.join('; ')}.`);
}
