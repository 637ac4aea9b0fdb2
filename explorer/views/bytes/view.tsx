import './bytes.css';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { counted, hex, hexBytes } from '../../../src/binary/text.ts';
import type { HexRun, Picked } from '../../analysis/requests/bytes.ts';
import { numberIn, type Place } from '../../place.ts';
import { useAnswer, usePages } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { go, shift, within } from '../../ui/navigation.tsx';
import { Failed } from '../../ui/states.tsx';
import { Tree } from '../../ui/tree.tsx';
import { useSize } from '../../ui/use-size.ts';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { needsOneFile, type View, type ViewProps } from '../view.ts';

const STRUCTURE = { rows: 'bytes.structure', reveal: 'bytes.reveal' } as const;
/** The pixels that sixteen bytes a row need. */
const FULL_WIDTH = 560;

function characters(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.map((byte) => (byte >= 0x20 && byte < 0x7f ? byte : 0xb7)));
}

/** A selection may end inside a span, as a fault in unread bytes does. */
function cutAt({ start, end }: Pick<Picked, 'start' | 'end'>, run: HexRun): HexRun[] {
  const { offset, bytes } = run;
  const cuts = [0, ...[start - offset, end - offset].filter((cut) => cut > 0 && cut < bytes.length), bytes.length];
  return cuts.slice(1).map((cut, i) => ({ ...run, offset: offset + cuts[i], bytes: bytes.subarray(cuts[i], cut) }));
}

interface HexProps {
  readonly file: Place;
  readonly width: number;
  readonly picked: Pick<Picked, 'start' | 'end'>;
  readonly onPick: (offset: number, move?: typeof shift) => void;
}

function Hex({ file, width, picked, onPick }: HexProps): JSX.Element {
  const pages = usePages('bytes.rows', { place: file, width });
  const { start, end } = picked;

  function onKey(key: string, _: HexRun[], index: number): number | undefined {
    const offset = key === 'ArrowRight' ? end : key === 'ArrowLeft' ? start - 1 : undefined;
    if (offset !== undefined && offset >= 0) onPick(offset, shift);
    return offset === undefined ? undefined : index;
  }

  function column(runs: readonly HexRun[], spell: (bytes: Uint8Array) => string): JSX.Element[] {
    return runs.map(({ offset, bytes, hue, path, isStart, isEnd }) => {
      const marks = [isStart && 'is-start', isEnd && 'is-end', offset >= start && offset < end && 'is-picked'];
      return (
        <button
          key={offset}
          type="button"
          tabIndex={-1}
          class={`run hue-${hue} ${marks.filter(Boolean).join(' ')}`}
          title={path}
          onClick={() => onPick(offset)}
        >
          {spell(bytes)}
        </button>
      );
    });
  }

  return (
    <VirtualList
      {...{ pages, onKey }}
      label="Bytes"
      class={`hex width-${width}`}
      focus={Math.floor(start / width)}
      onPick={(runs) => onPick(runs[0].offset)}
    >
      {(whole, index) => {
        const runs = whole.flatMap((run) => cutAt(picked, run));
        return (
          <>
            <span class="hex-offset">{hex(index * width, 8).slice(2)}</span>
            <span class="hex-bytes">{column(runs, (bytes) => hexBytes(bytes, ' '))}</span>
            <span class="hex-text">{column(runs, characters)}</span>
          </>
        );
      }}
    </VirtualList>
  );
}

function Bytes({ subject }: ViewProps): JSX.Element {
  const place = usePlace();
  const selected = { ...subject.place, at: place.at, size: place.size, offset: place.offset };
  const file = { file: subject.place.file };
  const { answer: picked, failure } = useAnswer('bytes.picked', { place: selected });
  const pane = useRef<HTMLDivElement>(null);
  const { width: paneWidth } = useSize(pane);
  const placeAt = (range: Place): Place => within(place, { ...subject.place, view: 'bytes', ...range });

  function goToOffset(event: SubmitEvent): void {
    event.preventDefault();
    const input = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    go(placeAt({ at: hex(numberIn(`0x${input.value.trim().replace(/^0x/i, '')}`) ?? 0) }));
  }

  return (
    <>
      <div class="picked">
        <div aria-live="polite">
          {failure && <Failed failure={failure} />}
          {picked && (
            <>
              <p class="picked-name" title={picked.value}>
                <b>{picked.path}</b> {picked.value && `= ${picked.value}`}
              </p>
              <p>
                <span class="muted">
                  {counted(picked.size, 'byte')} at {hex(picked.offset)}.
                </span>{' '}
                {picked.meaning}
              </p>
            </>
          )}
        </div>
        <form onSubmit={goToOffset}>
          <input
            aria-label="Go to an offset, in hexadecimal"
            placeholder="Go to 0x…"
            required
            pattern="\s*(0[xX])?[\da-fA-F]+\s*"
            title="An offset in hexadecimal, such as 0x1a4"
          />
        </form>
      </div>
      <div class="bytes">
        <div ref={pane} class="hex-pane">
          {paneWidth > 0 && (
            <Hex
              file={file}
              width={paneWidth < FULL_WIDTH ? 8 : 16}
              picked={picked ?? { start: -1, end: -1 }}
              onPick={(offset, move = go) => move(placeAt({ at: hex(offset) }))}
            />
          )}
        </div>
        <Tree
          label="Structure"
          requests={STRUCTURE}
          of={file}
          selected={selected}
          placeOf={(row) => placeAt(row.place)}
        />
      </div>
    </>
  );
}

export const bytes: View = { id: 'bytes', title: 'Bytes', obstacle: needsOneFile, Component: Bytes };
