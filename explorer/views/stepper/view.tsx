import './stepper.css';
import type { JSX } from 'preact';
import type { Start } from '../../analysis/requests/program.ts';
import type { Place } from '../../place.ts';
import { useAnswer } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { go } from '../../ui/navigation.tsx';
import { Await, Empty } from '../../ui/states.tsx';
import { needsCode, needsOneFile, type View, type ViewProps } from '../view.ts';
import { Player } from './player.tsx';

/** A link may have been edited by hand. */
function argumentsIn({ args }: Place): string[] | undefined {
  try {
    return Array.from(JSON.parse(args ?? ''), String);
  } catch {
    return undefined;
  }
}

function LaunchForm({ start: { title, method, takesWords } }: { start: Start }): JSX.Element {
  const place = usePlace();
  const args = argumentsIn(place) ?? [];

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const text = (name: string): string | undefined => (form.get(name) as string | null) || undefined;
    const given = form.getAll('argument') as string[];
    while (given.at(-1) === '' && method?.parameters[given.length - 1].isOptional) given.pop();
    const words = text('words')
      ?.match(/"[^"]*"|\S+/g)
      ?.map((word) => word.replace(/^"(.*)"$/, '$1'));
    go({
      ...place,
      args: JSON.stringify(words ?? given),
      method: text('method'),
      input: text('input'),
      step: undefined,
      offset: undefined,
    });
    (document.activeElement as HTMLElement | null)?.blur();
  }

  return (
    <form
      key={JSON.stringify([place.args, place.method, place.input])}
      class="toolbar launch"
      onSubmit={onSubmit}
      spellcheck={false}
    >
      {method?.isGeneric ? (
        <label>
          Method, with its type arguments{' '}
          <input name="method" class="is-wide" defaultValue={place.method ?? method.selector} />
        </label>
      ) : (
        <code>{title}</code>
      )}
      {method?.parameters.map(({ name, type, isOptional }, i) => (
        <label key={i}>
          {name}{' '}
          <input
            name="argument"
            placeholder={isOptional ? `${type}, optional` : type}
            title={type}
            defaultValue={args[i]}
          />
        </label>
      ))}
      {takesWords && (
        <label>
          Arguments{' '}
          <input name="words" defaultValue={args.map((word) => (/^\S+$/.test(word) ? word : `"${word}"`)).join(' ')} />
        </label>
      )}
      <label class="pushed">
        Input <textarea name="input" rows={1} placeholder="for Console.ReadLine" defaultValue={place.input} />
      </label>
      <button type="submit" class={place.args === undefined && method?.parameters.length ? 'primary' : ''}>
        Run
      </button>
    </form>
  );
}

export function Launched({ start, file }: { start: Start; file: string | undefined }): JSX.Element {
  const place = usePlace();
  const { method } = start;
  const args = argumentsIn(place);
  const isWaiting = args === undefined && method?.parameters.some(({ isOptional }) => !isOptional);
  const isBareLesson = place.lesson !== undefined && method === undefined && !start.takesWords;
  return (
    <>
      {!isBareLesson && <LaunchForm start={start} />}
      {isWaiting ? (
        <Empty title="Give the arguments, and press Run">
          Write them plainly: <code>42</code>, <code>true</code>, <code>any text</code>, <code>1,2,3</code> for an
          array, <code>{'{"X": 1}'}</code> for a struct, or <code>null</code>.
        </Empty>
      ) : (
        <Player
          launch={{
            file,
            method: method && (place.method ?? method.selector),
            args: args ?? [],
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
