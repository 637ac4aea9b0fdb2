/** Hooks that keep a component's question to a worker answered. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AnalysisRequests } from '../analysis/worker.ts';
import type { Failure, Page, Window } from '../workers/protocol.ts';
import type { Remote, Reply, RequestTypes } from '../workers/remote.ts';
import { useWorkers } from './context.ts';

export interface Asked<Answer> {
  /** While a new question is open this is still the last one's, so that nothing flickers. */
  readonly answer: Answer | undefined;
  readonly failure: Failure | undefined;
  /** Whether any reply has come, and whether it is to the question as it is now. */
  readonly hasReply: boolean;
  readonly isFresh: boolean;
}

/** With no question, nothing is asked. */
export function useRemote<Types extends RequestTypes, Name extends keyof Types & string>(
  remote: Remote<Types>,
  name: Name,
  question: Types[Name]['question'] | undefined,
): Asked<Types[Name]['answer']> {
  const { attempt } = useWorkers();
  const key = JSON.stringify(question);
  const [last, setLast] = useState<{ key: string; reply: Reply<Types[Name]['answer']> }>();
  useLayoutEffect(
    () =>
      question === undefined ? setLast(undefined) : remote.ask(name, question, (reply) => setLast({ key, reply })),
    [remote, name, key, attempt],
  );
  return {
    answer: last?.reply.answer,
    failure: last?.reply.failure,
    hasReply: last !== undefined,
    isFresh: last !== undefined && last.key === key,
  };
}

export function useAnswer<Name extends keyof AnalysisRequests>(
  name: Name,
  question: AnalysisRequests[Name]['question'] | undefined,
): Asked<AnalysisRequests[Name]['answer']> {
  return useRemote(useWorkers().analysis, name, question);
}

export interface Pages<Row> extends Asked<Page<Row>> {
  /** Changes when it becomes another list. */
  readonly identity: string;
  setWindow(window: Window): void;
}

type RowOf<Name extends keyof AnalysisRequests> =
  AnalysisRequests[Name]['answer'] extends Page<infer Row> ? Row : never;
type PagedName = {
  [Name in keyof AnalysisRequests]: AnalysisRequests[Name]['answer'] extends Page<unknown> ? Name : never;
}[keyof AnalysisRequests];

/** A list of which the page holds only the part that is on screen. `VirtualList` shows it. */
export function usePages<Name extends PagedName>(
  name: Name,
  question: Omit<AnalysisRequests[Name]['question'], keyof Window> | undefined,
): Pages<RowOf<Name>> {
  const [window, setWindow] = useState<Window>({ start: 0, count: 64 });
  const asked = useAnswer(name, question && ({ ...question, ...window } as AnalysisRequests[Name]['question']));
  const identity = useRef('');
  if (asked.isFresh) identity.current = JSON.stringify(question);
  return { ...(asked as Asked<Page<RowOf<Name>>>), identity: identity.current, setWindow };
}
