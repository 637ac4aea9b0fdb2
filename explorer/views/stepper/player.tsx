import { createContext, type FunctionComponent, type JSX } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { groupDigits, shortPlace } from '../../../src/binary/text.ts';
import { numberIn } from '../../place.ts';
import type { Launch, Moment, Move, Recording } from '../../stepper/run.ts';
import { useRemote } from '../../ui/answers.ts';
import { usePlace, useWorkers } from '../../ui/context.ts';
import { Icon, type IconName } from '../../ui/icons.tsx';
import { useKeys } from '../../ui/keys.ts';
import { shift } from '../../ui/navigation.tsx';
import { Await, Empty } from '../../ui/states.tsx';
import { Listing } from '../code/listing.tsx';
import { Memory } from './memory.tsx';

interface Control {
  readonly icon: IconName;
  readonly label: string;
  readonly title: string;
  readonly key: string;
  readonly act: () => void;
}

const KEY_NAMES: Readonly<Record<string, string>> = { ArrowLeft: '←', ArrowRight: '→' };

function Timeline({
  recording,
  step,
  onSeek,
}: {
  recording: Recording;
  step: number;
  onSeek: (step: number) => void;
}): JSX.Element {
  const last = recording.length - 1;
  return (
    <div class="timeline">
      <div class="timeline-track">
        <div class="timeline-marks" aria-hidden="true">
          {recording.allocations.map((fraction) => (
            <span key={fraction} style={{ left: `${100 * fraction}%` }} />
          ))}
        </div>
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={last}
          value={step}
          onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <output style={{ minWidth: `${2 * groupDigits(last).length + 3}ch` }}>
        {groupDigits(step)} / {groupDigits(last)}
      </output>
    </div>
  );
}

function Console({ moment, recording }: { moment: Moment; recording: Recording }): JSX.Element {
  const { length, ending, hasFailed } = recording;
  const text = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => text.current?.scrollTo({ top: text.current.scrollHeight }));
  return (
    <section class="console">
      <h2>Console</h2>
      <pre ref={text}>
        {moment.output.map((line) => `${line}\n`)}
        <span class="t-damage">{moment.errorOutput.map((line) => `${line}\n`)}</span>
        {moment.index === length - 1 && <span class={hasFailed ? 'ending t-damage' : 'ending'}>{ending}</span>}
      </pre>
    </section>
  );
}

function Caption({ moment, total, remark }: { moment: Moment; total: number; remark?: string }): JSX.Element {
  const { instruction, sentence, hasThrown, allocatedBytes, stepBytes } = moment;
  const { source, opcode } = instruction;
  return (
    <div class={hasThrown ? 'caption has-thrown' : 'caption'}>
      <div aria-live="polite">
        <p class="sentence">
          <code>{opcode}</code> {sentence}
        </p>
        <p class="source-line">{remark ?? (source && `${shortPlace(source)}   ${source.text ?? ''}`)}</p>
      </div>
      <p
        class={stepBytes > 0 ? 'allocated has-grown' : 'allocated'}
        title={`Of ${groupDigits(total)} in the whole run`}
      >
        <b>{groupDigits(allocatedBytes)}</b> bytes allocated
      </p>
    </div>
  );
}

export interface ProgramProps {
  readonly moment: Moment;
  /** `name` is what to call the instruction if it does not run. */
  readonly runTo: (instruction: Exclude<Move, string>, name: string) => void;
}

function ListedProgram({ moment: { place, instruction }, runTo }: ProgramProps): JSX.Element {
  return (
    <>
      <h2>
        Code <small>Click a line to run to it</small>
      </h2>
      {place ? (
        <Listing isPlain place={place} onPick={({ offset, label }) => runTo({ ...instruction, offset }, label)} />
      ) : (
        <Empty title={instruction.method}>
          This code is in the engine's own class library, which stands in for the framework's.
        </Empty>
      )}
    </>
  );
}

/** What shows the code that is running. */
export const ProgramPane = createContext<FunctionComponent<ProgramProps>>(ListedProgram);

function Recorded({ launch, recording }: { launch: Launch; recording: Recording }): JSX.Element {
  const place = usePlace();
  const { stepper } = useWorkers();
  const Program = useContext(ProgramPane);
  const last = recording.length - 1;
  const step = Math.min(numberIn(place.step) ?? 0, last);
  const asked = useRemote(stepper, 'run.moment', { ...launch, step });
  const [remark, setRemark] = useState<string>();
  const withdrawMove = useRef<() => void>(undefined);
  useLayoutEffect(() => () => withdrawMove.current?.(), []);

  function seek(index: number): void {
    setRemark(undefined);
    shift({ ...place, step: `${Math.max(0, Math.min(index, last))}` });
  }

  function move(how: Move, otherwise: () => void, direction: 1 | -1 = 1): void {
    withdrawMove.current?.();
    withdrawMove.current = stepper.ask(
      'run.destination',
      { ...launch, step, move: how, direction },
      ({ answer, failure }) => {
        if (failure !== undefined) setRemark(failure.message);
        else if (answer === undefined) otherwise();
        else seek(answer);
      },
    );
  }

  const toEnd = (): void => seek(last);
  // biome-ignore format: one control a line
  const controls: readonly Control[] = [
    { icon: 'start', label: '', title: 'To the start', key: 'Home', act: () => seek(0) },
    { icon: 'back', label: 'Back', title: 'Step back', key: 'ArrowLeft', act: () => seek(step - 1) },
    { icon: 'into', label: 'Step', title: 'Step into', key: 'ArrowRight', act: () => seek(step + 1) },
    { icon: 'over', label: 'Over', title: 'Step over', key: 'o', act: () => move('over', toEnd) },
    { icon: 'out', label: 'Out', title: 'Step out', key: 'u', act: () => move('out', toEnd) },
    { icon: 'allocation', label: 'Allocation', title: 'Run to the next allocation', key: 'a', act: () => move('allocation', () => setRemark('No later step allocates.')) },
    { icon: 'end', label: '', title: 'To the end', key: 'End', act: toEnd },
  ];
  useKeys({
    ...Object.fromEntries(controls.map(({ key, act }) => [key, act])),
    O: () => move('over', () => seek(0), -1),
    U: () => move('out', () => seek(0), -1),
    A: () => move('allocation', () => setRemark('No earlier step allocates.'), -1),
  });

  return (
    <>
      <div class="toolbar controls">
        <div class="buttons">
          {controls.map(({ icon, label, title, key, act }) => (
            <button
              key={key}
              type="button"
              class={icon === 'into' ? 'primary' : `is-${icon}`}
              aria-label={title}
              title={`${title} (${KEY_NAMES[key] ?? key})`}
              onClick={act}
            >
              <Icon name={icon} />
              {label}
            </button>
          ))}
        </div>
        <Timeline recording={recording} step={step} onSeek={seek} />
      </div>
      <Await asked={asked}>
        {(moment) =>
          moment && (
            <>
              <Caption moment={moment} total={recording.allocatedBytes} remark={remark} />
              <div class="machine">
                <div class="program">
                  <Program
                    moment={moment}
                    runTo={(to, name) => move(to, () => setRemark(`${name} runs at no other step.`))}
                  />
                  <Console moment={moment} recording={recording} />
                </div>
                <Memory drawing={moment} />
              </div>
            </>
          )
        }
      </Await>
    </>
  );
}

/** Records a run, and then moves through it. */
export function Player({ launch }: { launch: Launch }): JSX.Element {
  const { stepper } = useWorkers();
  const asked = useRemote(stepper, 'run.recording', launch);
  return (
    <Await asked={asked.isFresh ? asked : { ...asked, failure: undefined, hasReply: false }}>
      {(recording) =>
        recording.length === 0 ? (
          <Empty title="No instruction of this program ran">{recording.ending}</Empty>
        ) : (
          <>
            {recording.hasFailed && <p class="notice is-warning">{recording.ending}</p>}
            <Recorded launch={launch} recording={recording} />
          </>
        )
      }
    </Await>
  );
}
