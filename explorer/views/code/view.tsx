import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CodeRow } from '../../analysis/requests/code.ts';
import type { Place } from '../../place.ts';
import { usePages } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { Highlight } from '../../ui/highlight.tsx';
import { go, Link, shift, within } from '../../ui/navigation.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { needsCode, needsOneFile, type View, type ViewProps } from '../view.ts';
import { Graph } from './graph.tsx';
import { Listing } from './listing.tsx';

function Explanation({ row }: { row: CodeRow | undefined }): JSX.Element {
  if (row?.kind !== 'instruction') {
    const meaning = row?.kind === 'heading' ? undefined : row?.meaning;
    return <span class={meaning ? '' : 'muted'}>{meaning ?? 'Point at an instruction to see what it does.'}</span>;
  }
  const { opcode, flow, meaning, line, reference, place } = row;
  return (
    <>
      <code class={`code-opcode flow-${flow}`}>{opcode}</code>
      <span class="strip-text">
        {meaning} {reference?.unknown && <span class="t-unknown">Unknown: {reference.unknown}</span>}
      </span>
      {line !== undefined && <span class="muted">line {line}</span>}
      <Link to={{ ...place, view: 'bytes' }}>Bytes</Link>
    </>
  );
}

function ExplainedListing({ subject }: ViewProps): JSX.Element {
  const place = usePlace();
  const [pointed, setPointed] = useState<CodeRow>();
  const pick = subject.level === 'member' && subject.kind === 'method' ? shift : go;
  return (
    <>
      <Listing
        place={{ ...subject.place, offset: place.offset }}
        onPoint={setPointed}
        onPick={(row) => pick(within(place, row.place))}
      />
      <footer class="strip">
        <Explanation row={pointed} />
      </footer>
    </>
  );
}

function Text({ place }: { place: Place }): JSX.Element {
  return (
    <VirtualList pages={usePages('text.rows', { place })} label="Disassembly" class="code is-text">
      {(line) => (
        <span>
          <Highlight text={line} />
        </span>
      )}
    </VirtualList>
  );
}

function Code({ subject }: ViewProps): JSX.Element {
  const place = usePlace();
  const { level, kind, platform } = subject;
  const forms = [
    ...(level === 'type' || level === 'member' ? [['listing', 'Listing']] : []),
    ...(kind === 'method' ? [['graph', 'Graph']] : []),
    ['text', platform === 'jvm' ? 'javap' : 'ILAsm'],
  ];
  const [form] = forms.find(([id]) => id === place.as) ?? forms[0];
  return (
    <>
      <div class="toolbar">
        <nav class="segments" aria-label="Form of the code">
          {forms.map(([id, title]) => (
            <Link key={id} to={{ ...place, view: 'code', as: id }} isCurrent={id === form}>
              {title}
            </Link>
          ))}
        </nav>
        {forms.length === 1 && (
          <span class="muted">Pick a type or a method for its stack, its allocations and links.</span>
        )}
      </div>
      {form === 'listing' && <ExplainedListing subject={subject} />}
      {form === 'graph' && <Graph place={subject.place} />}
      {form === 'text' && <Text place={subject.place} />}
    </>
  );
}

export const code: View = {
  id: 'code',
  title: 'Code',
  obstacle: (subject) => needsOneFile(subject) ?? needsCode(subject),
  Component: Code,
};
