import type { FindKind } from '../../analysis/references/results.ts';
import { escapeControls } from '../../binary/text.ts';
import { abridged } from '../../commands/abridge.ts';
import { type FindRequest, find } from '../../commands/find.ts';
import type { Report } from '../report.ts';
import { kindText, placeText } from './places.ts';

/** JSON has all of a longer string. */
const LONGEST_STRING = 200;

function literal(text: string): string {
  return JSON.stringify(text.slice(0, LONGEST_STRING)) + (text.length > LONGEST_STRING ? '…' : '');
}

export const report: Report<FindRequest & { readonly kind?: FindKind[] }> = {
  itemsName: 'matches',
  *print(page, inputs, options, watcher) {
    let isFound = false;
    for (const match of find(inputs, { ...options, kinds: options.kind }, watcher)) {
      const { kind, text, from } = match;
      const head = kind === 'string' ? `${literal(text)} in ` : kind === 'attribute' ? `${abridged(text)} on ` : '';
      if (options.json) page.item(match);
      else page.line(`${kindText(page, kind)} ${escapeControls(head + from.text)}${placeText(page, inputs, match)}`);
      isFound = true;
      yield;
    }
    if (!isFound && !options.json) page.line(`Nothing matches ${escapeControls(options.pattern)}.`);
  },
};
