/** The editor's buttons: drafts, downloads and the link. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { counted, escapeControls } from '../../src/binary/text.ts';
import type { Built } from '../analysis/requests/editor.ts';
import { hashOf, type Place } from '../place.ts';
import { usePlace } from '../ui/context.ts';
import { discardDraft, drafts } from './drafts.ts';
import { linkOf } from './link.ts';
import { STARTER } from './opening-text.ts';

const LONGEST_TITLE = 80;
const COPIED_MS = 2000;

/** Its items exist only while it is open. */
function Menu({ label, children }: { label: string; children: () => ComponentChildren }): JSX.Element {
  const id = useId();
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet" popovertarget={id}>
        {label}
      </button>
      <section
        id={id}
        class="menu"
        popover="auto"
        aria-label={label}
        onToggle={({ newState }) => setIsOpen(newState === 'open')}
      >
        {isOpen && children()}
      </section>
    </>
  );
}

function editorHash(text: string): string {
  return hashOf({ view: 'editor', il: linkOf(text) });
}

/** Drafts of one lesson start alike, and so do those of the starter: comments and references tell none apart. */
function gistOf(text: string): string {
  const gist = text.replace(/\/\/.*|^\.assembly extern.*/gm, '').trim() || text;
  return gist.replace(/\s+/g, ' ').slice(0, LONGEST_TITLE);
}

function DraftList({ current }: { current: string }): JSX.Element {
  const [all, setAll] = useState(drafts);
  return (
    <>
      <a href={editorHash(STARTER)}>Start a new text</a>
      {all.map((draft) => {
        const { key, text, time } = draft;
        const lines = text.trim().split('\n');
        function discard(): void {
          discardDraft(draft);
          setAll(drafts());
        }
        return (
          <div key={key} class="draft">
            <a href={editorHash(text)} aria-current={text === current || undefined}>
              <code>{escapeControls(gistOf(text))}</code>
              <small>
                {counted(lines.length, 'line')} ·{' '}
                {new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </small>
            </a>
            <button type="button" class="quiet" onClick={discard}>
              Discard
            </button>
          </div>
        );
      })}
      <small>What you type is kept in this browser until you discard it.</small>
    </>
  );
}

export function Drafts({ current }: { current: string }): JSX.Element {
  return <Menu label="Drafts">{() => <DraftList current={current} />}</Menu>;
}

function Download({ name, content, note }: { name: string; content: string | Uint8Array; note: string }): JSX.Element {
  const [url] = useState(() =>
    URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' })),
  );
  useEffect(() => () => URL.revokeObjectURL(url), []);
  return (
    <a href={url} download={name}>
      <code>{name}</code>
      <small>{note}</small>
    </a>
  );
}

/** `built` is of this very text. */
export function Downloads({ text, built }: { text: string; built: Built | undefined }): JSX.Element {
  const { name = 'program', files, runtimeConfig } = built ?? {};
  return (
    <Menu label="Download">
      {() => (
        <>
          {files && <Download name={`${name}.dll`} content={files[0].bytes} note="The assembly" />}
          {runtimeConfig && (
            <Download
              name={`${name}.runtimeconfig.json`}
              content={runtimeConfig}
              note="What dotnet needs beside it to run it"
            />
          )}
          <Download name={`${name}.il`} content={text} note="The text" />
          {built === undefined && <small>The assembly is here too once the text has no errors.</small>}
        </>
      )}
    </Menu>
  );
}

/** The text comes last, so that a link which is cut off still opens here, to say so. */
function sharedAddress({ il, ...rest }: Place): string {
  return new URL(hashOf({ ...rest, il }), location.href).href;
}

export function CopyLink(): JSX.Element {
  const place = usePlace();
  const [outcome, setOutcome] = useState<string>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(sharedAddress(place));
      setOutcome('Copied');
    } catch {
      setOutcome('Copy the address bar');
    }
    setTimeout(() => setOutcome(undefined), COPIED_MS);
  }
  return (
    <button
      type="button"
      class="copy-link"
      title="The link holds the text itself, and no server sees it"
      onClick={copy}
    >
      <span aria-live="polite">{outcome ?? 'Copy link'}</span>
    </button>
  );
}
