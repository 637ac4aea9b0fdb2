/* Changes in the words of a check. */
import type { GateFinding, Rule } from '../gate/finding.ts';
import { type Change, findingKey } from './change.ts';
import { type ChangeKind, RULES } from './rules.ts';

const HELP = 'Undo the change, or accept it with bytelens diff --write-baseline.';

export const API_RULES: ReadonlyMap<ChangeKind, Rule> = new Map(
  Object.entries(RULES)
    .filter(([, { impact }]) => impact !== 'addition' && impact !== 'none')
    .map(([kind, { id, reason }]) => {
      const name = kind.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
      return [kind as ChangeKind, { id, name, summary: reason, help: HELP }];
    }),
);

/** `member removed`, `constant changed (1 -> 2)` */
export function changeText({ kind, detail, targets }: Change): string {
  const words = kind.replaceAll('-', ' ');
  const text = detail === '' || detail === `now ${words}` ? words : `${words} (${detail})`;
  return text + (targets.length > 0 ? ` on ${targets.join(', ')}` : '');
}

/** For a change that harms somebody. */
export function gateFinding(change: Change): GateFinding {
  const { kind, subject, reason, path, source } = change;
  return {
    rule: API_RULES.get(kind) as Rule,
    key: findingKey(change),
    message: `${subject}: ${changeText(change)}. ${reason}`,
    path,
    location: { member: subject, source },
    trail: [],
  };
}
