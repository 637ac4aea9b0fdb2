import type { JSX } from 'preact';

const PATHS = {
  chevron: 'M6 4l4 4-4 4',
  sidebar: 'M2 3h12v10H2zM6 3v10',
  theme: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 2v12M8 5h5M8 8h6M8 11h5',
  start: 'M4 3v10M12 3.5 6.5 8l5.5 4.5z',
  back: 'M13 8H3M7 4 3 8l4 4',
  into: 'M3 8h10M9 4l4 4-4 4',
  over: 'M2.5 10a5.5 5.5 0 0 1 10.5-2M13.5 4v4.5H9M8 12.5v.1',
  out: 'M8 10V2M4.5 5.5 8 2l3.5 3.5M8 13.5v.1',
  allocation: 'M8 2.5 13.5 8 8 13.5 2.5 8z',
  end: 'M12 3v10M4 3.5 9.5 8 4 12.5z',
  write: 'M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3',
  drop: 'M8 10V2.5M5 5.5l3-3 3 3M2.5 10v3.5h11V10',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A letter and a hue. */
// biome-ignore format: grouped by level
const KINDS: Readonly<Record<string, readonly [string, number]>> = {
  folder: ['/', 8], references: ['→', 8], container: ['Z', 1], assembly: ['A', 5], pdb: ['P', 8], module: ['M', 1],
  namespace: ['N', 8], package: ['P', 8],
  class: ['C', 4], record: ['R', 4], struct: ['S', 3], interface: ['I', 2], annotation: ['@', 2], enum: ['E', 1], delegate: ['D', 7],
  method: ['m', 6], field: ['f', 3], property: ['p', 8], event: ['e', 1],
  damaged: ['!', 0],
};

/** For a kind of the tree, or `hue-3` for a plain swatch. */
export function KindIcon({ kind }: { kind: string }): JSX.Element {
  if (KINDS[kind] === undefined) return <span class={`swatch ${kind}`} />;
  const [letter, hue] = KINDS[kind];
  return <span class={`kind hue-${hue}`} role="img" aria-label={kind} title={kind} data-letter={letter} />;
}
