/** Where the user is: all that a link keeps. docs/explorer.md lists the keys, which later releases must go on reading. */
export type Place = Readonly<Record<string, string | undefined>>;

export const LINK_VERSION = 1;

/** Which files are open. */
const FILE_KEYS = ['lesson', 'files', 'il'];
/** What is selected in them. */
const SELECTION_KEYS = ['file', 'group', 'type', 'member'];

function picked(place: Place, keys: readonly string[]): Place {
  return Object.fromEntries(keys.flatMap((key) => (place[key] === undefined ? [] : [[key, place[key]]])));
}

export function filesOf(place: Place): Place {
  return picked(place, FILE_KEYS);
}

export function selectionOf(place: Place): Place {
  return picked(place, SELECTION_KEYS);
}

export function hashOf(place: Place): string {
  const { v: _, ...rest } = place;
  return `#${new URLSearchParams({ v: `${LINK_VERSION}`, ...(picked(rest, Object.keys(rest)) as Record<string, string>) })}`;
}

export function placeOf(hash: string): Place {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

/** `undefined` unless the text is a whole number from 0, in decimal or with `0x`. */
export function numberIn(text: string | undefined): number | undefined {
  return text !== undefined && /^(\d+|0x[\da-f]+)$/i.test(text) ? Number(text) : undefined;
}
