import './stepper.css';
import type { JSX } from 'preact';
import type { Start } from '../../analysis/requests/program.ts';
import { useAnswer } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { Await, Empty } from '../../ui/states.tsx';
import { needsCode, needsOneFile, type View, type ViewProps } from '../view.ts';
import { isWaitingForArguments, LaunchForm, wordsIn } from './launch-form.tsx';
import { Player } from './player.tsx';

export function Launched({ start, file }: { start: Start; file: string | undefined }): JSX.Element {
  const place = usePlace();
  const { method } = start;
  const isBareLesson = place.lesson !== undefined && method === undefined && !start.takesWords;
  return (
    <>
      {!isBareLesson && <LaunchForm start={start} />}
      {isWaitingForArguments(start, place) ? (
        <Empty title="Give the arguments, and press Run">
          Write them plainly: <code>42</code>, <code>true</code>, <code>any text</code>, <code>1,2,3</code> for an array
          or a list, <code>{'{"X": 1}'}</code> for a struct or an object, or <code>null</code>.
        </Empty>
      ) : (
        <Player
          launch={{
            file,
            method: method && (place.method ?? method.selector),
            args: wordsIn(place.args) ?? [],
            construct: wordsIn(place.new),
            input: place.input ?? '',
          }}
        />
      )}
    </>
  );
}

function Stepper({ subject: { place } }: ViewProps): JSX.Element {
  return (
    <Await asked={useAnswer('program.start', { place })}>
      {(start) =>
        start === undefined ? (
          <Empty title="Pick a method in the tree.">This assembly has no entry point.</Empty>
        ) : (
          <Launched start={start} file={place.file} />
        )
      }
    </Await>
  );
}

export const stepper: View = {
  id: 'stepper',
  title: 'Stepper',
  obstacle: (subject) =>
    subject.platform === 'jvm'
      ? 'The stepper runs .NET code only. Code shows the stack of a JVM method.'
      : (needsOneFile(subject) ?? needsCode(subject)),
  Component: Stepper,
};
