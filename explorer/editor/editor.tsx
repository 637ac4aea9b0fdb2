/** The editor's screen. It is fetched on first use, with CodeMirror. */
import './editor.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Opcode } from '../../src/dotnet/cil/opcodes.ts';
import type { Built, Problem } from '../analysis/requests/editor.ts';
import { filesOf, hashOf, type Place } from '../place.ts';
import { Activity } from '../shell/activity.tsx';
import { TopBar } from '../shell/top-bar.tsx';
import { usePlace, useWorkers, WorkersContext } from '../ui/context.ts';
import { Link, shift } from '../ui/navigation.tsx';
import { Empty, Failed, Loading } from '../ui/states.tsx';
import { useWorkersFor } from '../ui/use-workers.ts';
import { VIEWS } from '../views/index.ts';
import type { Failure } from '../workers/protocol.ts';
import { keepDraft, noteAhead } from './drafts.ts';
import { linkOf, TOO_LONG } from './link.ts';
import { CopyLink, Downloads, Drafts } from './menus.tsx';
import { openingText } from './opening-text.ts';
import { OpcodeStrip, Problems } from './problems.tsx';
import { NO_FILES, programFiles } from './program-files.ts';
import { RunPane } from './run-pane.tsx';
import type { Range } from './text-area/current-instruction.ts';
import { TextArea } from './text-area/text-area.ts';

/** The pause in typing after which the text is checked, so that half a word is no error. */
const PAUSE_MS = 250;
const NOT_STORED = 'This browser keeps no drafts, or has no room for more. The address still has the text.';

interface Verdict {
  readonly text: string;
  readonly problems: readonly Problem[];
  readonly failure?: Failure;
  /** The last text that assembled. The stepper keeps it while the user is in the middle of a change. */
  readonly good?: { readonly text: string; readonly built: Built };
}

function useVerdict(text: string): Verdict | undefined {
  const { analysis, stepper, attempt, retry } = useWorkers();
  const [verdict, setVerdict] = useState<Verdict>();
  useEffect(() => {
    if (verdict?.text === text && verdict.failure === undefined) return;
    let withdraw: (() => void) | undefined;
    function check(): void {
      withdraw = analysis.ask('editor.check', { text }, ({ answer, failure }) => {
        const built = answer?.built;
        setVerdict({ text, failure, problems: answer?.problems ?? [], good: built ? { text, built } : verdict?.good });
        if (built === undefined) return;
        stepper.open(programFiles(built));
        retry();
      });
    }
    const timer = setTimeout(check, verdict === undefined ? 0 : PAUSE_MS);
    return () => {
      clearTimeout(timer);
      withdraw?.();
    };
  }, [text, attempt]);
  return verdict;
}

function Head({ text, built }: { text: string; built: Built | undefined }): JSX.Element {
  const place = usePlace();
  return (
    <div class="stage-head">
      <div class="crumbs editor-actions">
        <h1>IL editor</h1>
        <Drafts current={text} />
        <Downloads text={text} built={built} />
        <CopyLink />
      </div>
      <nav class="tabs" aria-label="Views">
        <Link to={place} isCurrent>
          Editor
        </Link>
        {VIEWS.map(({ id, title }) => (
          <Link key={id} to={{ ...filesOf(place), view: id }} class={built ? '' : 'is-idle'}>
            {title}
          </Link>
        ))}
      </nav>
    </div>
  );
}

interface DeskProps {
  readonly opening: string;
  readonly onText: (text: string) => void;
}

function Desk({ opening, onText }: DeskProps): JSX.Element {
  const [text, setText] = useState(opening);
  const [area, setArea] = useState<TextArea>();
  const [opcode, setOpcode] = useState<Opcode>();
  const [notice, setNotice] = useState<string>();
  const host = useRef<HTMLDivElement>(null);
  const run = useRef<HTMLElement>(null);
  const runToLine = useRef<(line: Range) => void>(undefined);
  const verdict = useVerdict(text);
  const { good, failure, problems = [] } = verdict ?? {};
  const built = good?.text === text ? good.built : undefined;

  useLayoutEffect(() => {
    const created = new TextArea(host.current as HTMLElement, opening, {
      onChange(before, after) {
        setText(after);
        setNotice(keepDraft(before, after) ? undefined : NOT_STORED);
        onText(after);
      },
      onTooLong: () => setNotice(TOO_LONG),
      onCursor: setOpcode,
      onRunTo: (line) => runToLine.current?.(line),
      onLeave: () => run.current?.focus(),
    });
    setArea(created);
    return () => created.destroy();
  }, []);
  useLayoutEffect(() => {
    if (area === undefined || verdict?.text !== area.text) return;
    area.showProblems(problems);
    if (built === undefined) area.markInstruction(undefined);
  }, [area, verdict]);

  const isBehind = verdict?.text !== good?.text;
  return (
    <>
      <Head text={text} built={built} />
      <div class="desk">
        <section class="desk-text" aria-label="Editor">
          <div ref={host} class="text-area" />
          {notice && (
            <p class="notice is-warning" role="alert">
              {notice}
            </p>
          )}
          {failure && <Failed failure={failure} />}
          <Problems problems={problems} onPick={({ from }) => area?.goTo(from)} />
          <OpcodeStrip opcode={opcode} />
        </section>
        <section ref={run} class="desk-run" aria-label="Stepper" tabIndex={-1}>
          {good && (
            <div class="stage" inert={isBehind}>
              <RunPane built={good.built} area={built && area} runToLine={runToLine} />
            </div>
          )}
          {verdict === undefined && <Loading />}
          {isBehind && <p class="notice behind">It runs as soon as the text has no errors.</p>}
        </section>
      </div>
    </>
  );
}

interface Opened {
  /** Counts the texts that have been opened. */
  readonly serial: number;
  readonly text?: string;
  readonly problem?: string;
}

/** Keeps the address and the text in step, whichever of them changes. */
function useAddressedText(): { opened: Opened; onText: (text: string) => void } {
  const place = usePlace();
  const [opened, setOpened] = useState<Opened>({ serial: 0 });
  const latest = useRef<{ place: Place; link?: string }>({ place }).current;
  latest.place = place;

  function address(text: string): string {
    latest.link = linkOf(text);
    shift({ ...latest.place, lesson: undefined, files: undefined, il: latest.link });
    return latest.link;
  }

  useLayoutEffect(() => {
    if (place.il !== undefined && place.il === latest.link) return;
    let isWanted = true;
    const serial = opened.serial + 1;
    latest.link = undefined;
    openingText(place).then(
      (given) => {
        if (!isWanted) return;
        // The text area has one kind of line end, and offsets into the text must agree with it.
        const text = given.replace(/\r\n?/g, '\n');
        setOpened({ serial, text });
        address(text);
      },
      (error: Error) => isWanted && setOpened({ serial, problem: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [place.il, place.lesson, place.files]);
  return { opened, onText: (text) => noteAhead(address(text)) };
}

export function Editor(): JSX.Element {
  const workers = useWorkersFor(NO_FILES);
  const { opened, onText } = useAddressedText();
  const { serial, text, problem } = opened;
  useEffect(() => {
    document.title = 'IL editor · Bytelens';
  }, []);
  return (
    <WorkersContext.Provider value={workers}>
      <div class="activities">
        <Activity remote={workers.analysis} />
        <Activity remote={workers.stepper} />
      </div>
      <TopBar />
      <div class="workbench">
        <main>
          {text !== undefined ? (
            <Desk key={serial} opening={text} onText={onText} />
          ) : problem === undefined ? (
            <Loading />
          ) : (
            <Empty title="The text cannot be opened">
              {problem} <a href={hashOf({ view: 'editor' })}>Go to the editor</a>
            </Empty>
          )}
        </main>
      </div>
    </WorkersContext.Provider>
  );
}
