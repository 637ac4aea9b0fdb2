/** What stands in for content that is absent, on its way, or has failed. */
import type { ComponentChildren, JSX } from 'preact';
import { hex } from '../../src/binary/text.ts';
import type { Failure } from '../workers/protocol.ts';
import type { Asked } from './answers.ts';
import { useWorkers } from './context.ts';
import { Link } from './navigation.tsx';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <p class="empty-title">{title}</p>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Loading(): JSX.Element {
  return (
    <div class="loading" aria-busy="true">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Failed({ failure: { message, fault, isCancelled } }: { failure: Failure }): JSX.Element {
  const { retry } = useWorkers();
  return (
    <div class={isCancelled ? 'notice' : 'notice is-error'} role="alert">
      <span>{message}</span>
      {fault && <Link to={{ view: 'bytes', file: fault.file, at: hex(fault.offset) }}>Show the bytes</Link>}
      {isCancelled && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** Above a result that a damaged file may have made shorter. */
export function MayBeMore({ fault }: { fault: string | undefined }): JSX.Element | null {
  return fault === undefined ? null : <p class="notice is-warning">There may be more in what is damaged. {fault}</p>;
}

export function Await<Answer>({
  asked,
  children,
}: {
  asked: Asked<Answer>;
  children: (answer: Answer) => ComponentChildren;
}): ComponentChildren {
  if (asked.failure !== undefined) return <Failed failure={asked.failure} />;
  return asked.hasReply ? children(asked.answer as Answer) : <Loading />;
}
