import './overview.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, groupDigits } from '../../../src/binary/text.ts';
import type { Fact, Tile, Totals } from '../../analysis/requests/overview.ts';
import { useAnswer } from '../../ui/answers.ts';
import { Highlight } from '../../ui/highlight.tsx';
import { Link } from '../../ui/navigation.tsx';
import { sizeText } from '../../ui/size-text.ts';
import { Await, Empty } from '../../ui/states.tsx';
import { ONLY_BYTES, type View, type ViewProps } from '../view.ts';
import { Treemap } from './treemap.tsx';

const FIRST_VALUES = 5;

function FactRow({ fact: { label, values, total } }: { fact: Fact }): JSX.Element {
  const [isOpen, setIsOpen] = useState(total <= FIRST_VALUES + 1);
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {(isOpen ? values : values.slice(0, FIRST_VALUES)).map((value, i) => (
          <p key={i}>{value}</p>
        ))}
        {!isOpen && (
          <button type="button" class="link" onClick={() => setIsOpen(true)}>
            {groupDigits(total - FIRST_VALUES)} more
          </button>
        )}
        {isOpen && total > values.length && (
          <p class="muted">
            and {groupDigits(total - values.length)} more, which <code>bytelens info</code> prints
          </p>
        )}
      </dd>
    </div>
  );
}

function Figures({ totals }: { totals: Totals }): JSX.Element {
  const { files, types, methods, fields, instructions } = totals;
  const counts = {
    file: files > 1 && files !== types ? files : 0,
    type: types > 1 ? types : 0,
    method: methods,
    field: fields,
    instruction: instructions,
  };
  return (
    <>
      <ul class="figures">
        {Object.entries(counts)
          .filter(([, count]) => count > 0)
          .map(([noun, count]) => (
            <li key={noun}>
              <b>{groupDigits(count)}</b> {count === 1 ? noun : `${noun}s`}
            </li>
          ))}
      </ul>
      {totals.damagedCount > 0 && (
        <div class="notice is-error damaged-files" role="alert">
          <b>{counted(totals.damagedCount, 'damaged file')}</b>
          {totals.damaged.map(({ message, place }) => (
            <Link key={message} to={{ ...place, view: 'bytes' }}>
              {message}
            </Link>
          ))}
        </div>
      )}
    </>
  );
}

function Space({ title, tiles }: { title: string; tiles: readonly Tile[] }): JSX.Element | null {
  if (tiles.length < 2) return null;
  return (
    <section>
      <h2>
        {title} <small>{sizeText(tiles.reduce((sum, { size }) => sum + size, 0))}</small>
      </h2>
      <Treemap tiles={tiles} />
    </section>
  );
}

function Overview({ subject }: ViewProps): JSX.Element {
  const { place, format, level, failure, isEmpty } = subject;
  const isOpen = failure === undefined || !isEmpty;
  const identity = useAnswer('overview.identity', isOpen ? { place } : undefined);
  const sizes = useAnswer('overview.sizes', isOpen ? { place } : undefined);
  const totals = useAnswer('overview.totals', isOpen && identity.hasReply ? { place } : undefined);
  if (!isOpen) return <Empty title={ONLY_BYTES} />;
  if (isEmpty && subject.kind === 'folder')
    return (
      <Empty title="No managed code here">
        None of these files is a .NET assembly, a class file, or a container of them.
      </Empty>
    );
  return (
    <div class="overview">
      {identity.answer?.declaration && (
        <pre class="declaration">
          {[...identity.answer.attributes, identity.answer.declaration].map((text, i) => (
            <div key={i}>
              <Highlight text={text} />
            </div>
          ))}
        </pre>
      )}
      <div class="overview-figures">{totals.answer && <Figures totals={totals.answer} />}</div>
      <div class="overview-columns">
        <Await asked={identity}>
          {({ facts }) =>
            facts.length > 0 && (
              <section>
                <h2>
                  {format === 'assembly' ? 'Identity and manifest' : format === 'class' ? 'Class header' : 'Identity'}
                </h2>
                <dl class="facts">
                  {facts.map((fact) => (
                    <FactRow key={fact.label} fact={fact} />
                  ))}
                </dl>
              </section>
            )
          }
        </Await>
        <div class="overview-space">
          <Await asked={sizes}>
            {(tiles) => (
              <Space
                title={
                  format === 'assembly'
                    ? 'Where the IL is'
                    : level === 'files'
                      ? 'What takes the space'
                      : 'Size by member'
                }
                tiles={tiles}
              />
            )}
          </Await>
          <Await asked={totals}>{({ parts }) => <Space title="Size by structure" tiles={parts} />}</Await>
        </div>
      </div>
    </div>
  );
}

export const overview: View = { id: 'overview', title: 'Overview', Component: Overview };
