/** What has been typed in this browser. The address has the text too, but history drops an entry that was gone back from. */
import { placeOf } from '../place.ts';
import { ADDRESS_DELAY_MS } from '../ui/navigation.tsx';
import { stored } from '../ui/storage.ts';

interface Draft {
  readonly key: string;
  readonly text: string;
  readonly time: number;
}

const DRAFT = 'bytelens-draft-';
const AHEAD = 'bytelens-ahead';

let lastKey = '';
let aheadTimer: number | undefined;

function draftAt(storage: Storage, key: string): Draft | undefined {
  const value = storage.getItem(key);
  return value === null ? undefined : { ...JSON.parse(value), key };
}

/** The latest first. */
export function drafts(): Draft[] {
  const all = stored('localStorage', (storage) =>
    Object.keys(storage).flatMap((key) => (key.startsWith(DRAFT) && draftAt(storage, key)) || []),
  );
  return all?.sort((a, b) => b.time - a.time) ?? [];
}

/**
 * A change replaces only a draft that has the very text which it was made to. So neither another tab nor an older entry
 * of the history can overwrite anything: each starts a draft of its own. Tells whether it was stored.
 */
export function keepDraft(before: string, text: string): boolean {
  const isKept = stored('localStorage', (storage) => {
    if (draftAt(storage, lastKey)?.text !== before)
      lastKey =
        drafts().find((draft) => draft.text === before)?.key ?? `${DRAFT}${Math.random().toString(36).slice(2)}`;
    if (text.trim() === '') storage.removeItem(lastKey);
    else storage.setItem(lastKey, JSON.stringify({ text, time: Date.now() }));
    return true;
  });
  return isKept ?? false;
}

export function discardDraft({ key }: Draft): void {
  stored('localStorage', (storage) => storage.removeItem(key));
}

function forgetAhead(): void {
  stored('sessionStorage', (storage) => storage.removeItem(AHEAD));
}

/** The address is written a moment after each change. This notes, for a reload or a Back in that moment, what it was to be. */
export function noteAhead(link: string): void {
  const addressed = (): string | undefined => placeOf(location.hash).il;
  stored('sessionStorage', (storage) => storage.setItem(AHEAD, JSON.stringify([addressed(), link])));
  clearTimeout(aheadTimer);
  aheadTimer = window.setTimeout(() => {
    if (addressed() === link) forgetAhead();
  }, ADDRESS_DELAY_MS);
}

/** The link that an address would have had, if the page had stayed a moment longer. */
export function caughtUp(link: string): string {
  const [behind, ahead] = stored('sessionStorage', (storage) => JSON.parse(storage.getItem(AHEAD) ?? '')) ?? [];
  if (behind !== link) return link;
  forgetAhead();
  return ahead;
}
