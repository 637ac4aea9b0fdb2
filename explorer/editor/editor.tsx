/** The editor's screen. It is fetched on first use, with CodeMirror. */
import './editor.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Opcode } from '../../src/dotnet/cil/opcodes.ts';
import { filesOf, hashOf } from '../place.ts';
import { Activities } from '../shell/activity.tsx';
import { TopBar } from '../shell/top-bar.tsx';
import { usePlace, WorkersContext } from '../ui/context.ts';
import { Link } from '../ui/navigation.tsx';
import { Empty, Failed, Loading } from '../ui/states.tsx';
import { useWorkersFor } from '../ui/use-workers.ts';
import { VIEWS } from '../views/index.ts';
import { keepDraft } from './drafts.ts';
import { TOO_LONG } from './link.ts';
import { CopyLink, Downloads, Drafts } from './menus.tsx';
import { OpcodeStrip, Problems } from './problems.tsx';
import { NO_FILES } from './program-files.ts';
import { RunPane } from './run-pane.tsx';
import type { Range } from './text-area/current-instruction.ts';
import { TextArea } from './text-area/text-area.ts';
import { useAddressedText } from './use-addressed-text.ts';
import { useVerdict } from './use-verdict.ts';

const NOT_STORED = 'This browser keeps no drafts, or has no room for more. The address still has the text.';

function Head({ isBuilt }: { isBuilt: boolean }): JSX.Element {
  const place = usePlace();
  return (
    <div class="stage-head">
      <div class="crumbs">
        <h1>IL editor</h1>
      </div>
      <nav class="tabs" aria-label="Views">
        <Link to={place} isCurrent>
          Editor
        </Link>
        {VIEWS.map(({ id, title }) => (
          <Link key={id} to={{ ...filesOf(place), view: id }} class={isBuilt ? '' : 'is-idle'}>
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
      <TopBar>
        <div class="editor-actions">
          <Drafts current={text} />
          <Downloads text={text} built={built} />
          <CopyLink />
        </div>
      </TopBar>
      <main class="editor">
        <Head isBuilt={built !== undefined} />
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
      </main>
    </>
  );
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
      <Activities />
      {text !== undefined ? (
        <Desk key={serial} opening={text} onText={onText} />
      ) : (
        <>
          <TopBar />
          <main class="page">
            {problem === undefined ? (
              <Loading />
            ) : (
              <Empty title="The text cannot be opened">
                {problem} <a href={hashOf({ view: 'editor' })}>Go to the editor</a>
              </Empty>
            )}
          </main>
        </>
      )}
    </WorkersContext.Provider>
  );
}
