import './memory.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../src/binary/text.ts';
import type { Cell, Drawing, DrawnFrame, DrawnObject } from '../../stepper/drawing.ts';
import { useSize } from '../../ui/use-size.ts';
import { type Arrow, arrowsIn } from './arrows.ts';

/** Of more than these, only some are drawn in full: the others come out when one of their ends is pointed at. */
const FEW_ARROWS = 8;

function Value({ cell }: { cell: Cell }): JSX.Element {
  const { id, name, type, value, to, isPointer, isChanged, fields } = cell;
  return (
    <li class={`value ${isChanged ? 'is-changed' : ''} ${fields ? 'is-struct' : ''}`} data-id={id}>
      {name && <span class="value-name">{name}</span>}
      <span class="value-type" title={type}>
        {type}
      </span>
      {fields ? (
        <Values cells={fields} />
      ) : (
        <span class="value-text" title={value}>
          {value}
        </span>
      )}
      {to !== undefined && <span class={isPointer ? 'value-dot is-pointer' : 'value-dot'} data-to={to} />}
    </li>
  );
}

function Values({ cells, title }: { cells: readonly Cell[]; title?: string }): JSX.Element | null {
  if (cells.length === 0) return null;
  return (
    <>
      {title && <h4>{title}</h4>}
      <ul class="values">
        {cells.map((cell) => (
          <Value key={cell.id} cell={cell} />
        ))}
      </ul>
    </>
  );
}

function Frame({
  frame: { method, stack, args, locals, hiddenValues },
  isCurrent,
}: {
  frame: DrawnFrame;
  isCurrent: boolean;
}): JSX.Element {
  return (
    <article class={isCurrent ? 'card frame is-current' : 'card frame'}>
      <h3 title={method}>{method}</h3>
      {(isCurrent || stack.length > 0) && (
        <>
          <h4>Evaluation stack</h4>
          <ul class="values stack" aria-label="Evaluation stack, bottom first">
            {stack.map((cell) => (
              <Value key={`${cell.id} ${cell.type} ${cell.value}`} cell={cell} />
            ))}
          </ul>
        </>
      )}
      <Values cells={args} title="Arguments" />
      <Values cells={locals} title="Locals" />
      {hiddenValues > 0 && <p class="more">and {counted(hiddenValues, 'more value')}</p>}
    </article>
  );
}

function HeapCard({ object: { id, number, type, text, fields, hiddenFields } }: { object: DrawnObject }): JSX.Element {
  return (
    <article class="card object">
      <h3 data-id={id} title={type}>
        {number !== undefined && <b>#{number}</b>} {type}
      </h3>
      {text !== undefined && <p class="object-text">{text}</p>}
      <Values cells={fields} />
      {hiddenFields > 0 && <p class="more">and {hiddenFields} more</p>}
    </article>
  );
}

/** The frames beside the heap, with an arrow for each reference and managed pointer. */
export function Memory({ drawing }: { drawing: Drawing }): JSX.Element {
  const { frames, hiddenFrames, statics, heap, hiddenObjects } = drawing;
  const sheet = useRef<HTMLDivElement>(null);
  const { width } = useSize(sheet);
  const [arrows, setArrows] = useState<readonly Arrow[]>([]);
  useLayoutEffect(() => setArrows(arrowsIn(sheet.current as HTMLElement)), [drawing, width]);
  const [pointed, setPointed] = useState('');
  const isFaint = ({ ends, isTopical }: Arrow): boolean =>
    arrows.length > FEW_ARROWS && !isTopical && !ends.includes(pointed);
  const onPointerOver = ({ target }: PointerEvent): void =>
    setPointed((target as Element).closest<HTMLElement>('[data-id]')?.dataset.id ?? '');
  return (
    <div class="memory">
      <div ref={sheet} class="memory-sheet" onPointerOver={onPointerOver}>
        <section aria-label="Frames">
          <h2>
            Frames <small>innermost first</small>
          </h2>
          {frames.map((frame, i) => (
            <Frame key={frame.depth} frame={frame} isCurrent={i === 0} />
          ))}
          {hiddenFrames > 0 && <p class="more">and {counted(hiddenFrames, 'more caller')}</p>}
          {statics.length > 0 && (
            <article class="card">
              <h3>Static fields</h3>
              <Values cells={statics} />
            </article>
          )}
        </section>
        <section aria-label="Heap">
          <h2>Heap</h2>
          {heap.map((object) => (
            <HeapCard key={object.id} object={object} />
          ))}
          {heap.length === 0 && <p class="heap-empty">Nothing is reachable.</p>}
          {hiddenObjects > 0 && <p class="more">and more objects, farther away</p>}
        </section>
        <svg class="arrows" aria-hidden="true">
          <marker id="arrow-head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {arrows.map((arrow, i) => (
            <path
              key={i}
              class={`arrow ${arrow.isPointer ? 'is-pointer' : ''} ${isFaint(arrow) ? 'is-faint' : ''}`}
              d={arrow.path}
            />
          ))}
        </svg>
      </div>
      <footer class="arrow-keys">
        <span class="edge-key is-reference">reference</span>
        <span class="edge-key is-pointer">managed pointer</span>
      </footer>
    </div>
  );
}
