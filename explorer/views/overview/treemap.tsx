import type { JSX } from 'preact';
import type { Tile } from '../../analysis/requests/overview.ts';
import { Link } from '../../ui/navigation.tsx';
import { sizeText } from '../../ui/size-text.ts';

/** In hundredths of the map. */
type Box = Readonly<Record<'left' | 'top' | 'width' | 'height', number>>;

/** How much wider than high a tile should look to hold a name, given the map's own proportions. */
const WIDE = 1.05;
const HUES = [5, 3, 1, 6, 4, 2, 7, 0];

function sum(tiles: readonly Tile[]): number {
  return tiles.reduce((total, { size }) => total + size, 0);
}

/** Cuts the tiles into two runs of about the same size, across the longer side. */
function boxesOf(tiles: readonly Tile[], box: Box): Box[] {
  if (tiles.length === 1) return [box];
  const total = sum(tiles);
  let cut = 1;
  while (cut < tiles.length - 1 && sum(tiles.slice(0, cut)) + tiles[cut].size / 2 < total / 2) cut++;
  const share = sum(tiles.slice(0, cut)) / total;
  const [start, length] = box.width > box.height * WIDE ? (['left', 'width'] as const) : (['top', 'height'] as const);
  return [
    ...boxesOf(tiles.slice(0, cut), { ...box, [length]: box[length] * share }),
    ...boxesOf(tiles.slice(cut), {
      ...box,
      [start]: box[start] + box[length] * share,
      [length]: box[length] * (1 - share),
    }),
  ];
}

/** The last parts of a dotted name, as many as a narrow tile has room for. */
function ending(label: string): string {
  return /(?:^|\.)(.{1,12}|[^.]*)$/.exec(label)?.[1] ?? label;
}

export function Treemap({ tiles }: { tiles: readonly Tile[] }): JSX.Element {
  const total = sum(tiles);
  const boxes = boxesOf(tiles, { left: 0, top: 0, width: 100, height: 100 });
  const isRest = (i: number): boolean => tiles[i].place === undefined && tiles[0].place !== undefined;
  return (
    <ul class="treemap">
      {tiles.map(({ label, size, place }, i) => {
        const share = `${sizeText(size)} · ${size < total / 100 ? '<1' : Math.round((100 * size) / total)}%`;
        const isQualified = place?.group !== undefined && place.type === undefined;
        const face = (
          <>
            <b class={isQualified ? 'is-qualified' : ''}>{label}</b>
            {isQualified && <b class="is-last-part">{ending(label)}</b>}
            <small>{share}</small>
          </>
        );
        const style = Object.fromEntries(Object.entries(boxes[i]).map(([side, value]) => [side, `${value}%`]));
        return (
          <li key={i} class={`hue-${isRest(i) ? 8 : HUES[i % HUES.length]}`} style={style} title={`${label}\n${share}`}>
            {place ? <Link to={{ ...place, view: 'overview' }}>{face}</Link> : <div>{face}</div>}
          </li>
        );
      })}
    </ul>
  );
}
