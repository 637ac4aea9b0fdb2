import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, groupDigits } from '../../../src/binary/text.ts';
import type { UseRow } from '../../analysis/use-rows.ts';
import { useAnswer, usePages } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { Link, shift } from '../../ui/navigation.tsx';
import { Empty, MayBeMore } from '../../ui/states.tsx';
import { needsCode, type View, type ViewProps } from '../view.ts';
import { UseList } from './use-list.tsx';

function Unused({ callees, isConstant }: { callees: boolean; isConstant?: boolean }): JSX.Element {
  if (callees) return <Empty title="This uses nothing." />;
  return (
    <Empty title="Nothing in the open files uses this.">
      {isConstant
        ? 'It is a constant. Compilers copy its value, so its uses leave no trace.'
        : 'Reflection and service loaders name things at run time, and are not seen here.'}
    </Empty>
  );
}

function Uses({ subject }: ViewProps): JSX.Element {
  const place = usePlace();
  const callees = place.callees === '1';
  const query = { place: subject.place, callees };
  const { answer: summary } = useAnswer('uses.summary', query);
  const [pointed, setPointed] = useState<UseRow>();
  const end = callees ? 'to' : 'from';
  return (
    <>
      <div class="toolbar">
        <nav class="segments" aria-label="Direction">
          <Link to={{ ...subject.place, view: 'uses' }} isCurrent={!callees}>
            Used by
          </Link>
          <Link to={{ ...subject.place, view: 'uses', callees: '1' }} isCurrent={callees}>
            Uses
          </Link>
        </nav>
        <span role="status">{summary && counted(summary.total, 'use')}</span>
        <label class="pushed">
          Kind
          <select
            value={place.kind ?? ''}
            onChange={(event) => shift({ ...place, kind: event.currentTarget.value || undefined })}
          >
            <option value="">all</option>
            {summary?.kinds.map(({ kind, count }) => (
              <option key={kind} value={kind}>
                {kind} ({groupDigits(count)})
              </option>
            ))}
          </select>
        </label>
      </div>
      <MayBeMore fault={summary?.fault} />
      <UseList
        pages={usePages('uses.rows', { ...query, kind: place.kind })}
        label="Uses"
        ends={[end]}
        onward={{ text: callees ? 'uses' : 'used by', keys: { view: 'uses', callees: place.callees } }}
        empty={<Unused callees={callees} isConstant={summary?.isConstant} />}
        onPoint={setPointed}
      />
      <footer class="strip">
        <span class="strip-text">
          {pointed && <code class="use-name">{pointed[end].text}</code>}{' '}
          <span class="muted">{summary?.total ? 'Pick a row to go to the instruction.' : ''}</span>
        </span>
      </footer>
    </>
  );
}

export const uses: View = {
  id: 'uses',
  title: 'Used by',
  obstacle: (subject) =>
    needsCode(subject) ??
    (subject.level === 'type' || subject.level === 'member'
      ? undefined
      : 'Pick a type, a method or a field in the tree.'),
  Component: Uses,
};
