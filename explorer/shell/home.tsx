import './home.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { escapeControls } from '../../src/binary/text.ts';
import { SERVED, servedInputs } from '../files/load.ts';
import { LESSONS } from '../lessons.ts';
import { hashOf } from '../place.ts';
import { Icon } from '../ui/icons.tsx';
import { Loading } from '../ui/states.tsx';
import { FilePicker, type OnFiles } from './file-input.tsx';

export function Home({ onOpen }: { onOpen: OnFiles }): JSX.Element {
  const [served, setServed] = useState<readonly string[]>();
  useEffect(() => {
    document.title = 'Bytelens';
    servedInputs().then(
      ({ inputs }) => {
        // The bare address that the command printed leads to its inputs, and the name in the top bar back here.
        if (inputs.length > 0 && location.hash === '') location.replace(hashOf({ files: SERVED }));
        else setServed(inputs);
      },
      () => setServed([]),
    );
  }, []);

  if (served === undefined && location.hash === '') return <Loading />;
  return (
    <div class="home">
      <section class="hero">
        <div>
          <h1>Look inside bytecode</h1>
          <p>
            The bytes, tables and code of .NET assemblies and JVM class files, and a stepper that draws the stack and
            the heap as CIL runs.
          </p>
          <a class="write-il" href={hashOf({ view: 'editor' })}>
            <Icon name="write" /> Write IL and step through it
          </a>
          {served !== undefined && served.length > 0 && (
            <a href={hashOf({ files: SERVED })}>Back to {escapeControls(served.join(', '))}</a>
          )}
        </div>
        <div class="drop-card">
          <Icon name="drop" />
          <strong>Drop files or a folder anywhere</strong>
          <span>.dll .exe .nupkg .pdb .il .class .jar .jmod</span>
          <div>
            <FilePicker label="Choose files…" class="primary" onFiles={onOpen} />
            <FilePicker label="Choose a folder…" isFolder onFiles={onOpen} />
          </div>
          <small>All is read in this tab. No file leaves your machine.</small>
        </div>
      </section>
      <h2>Or start with a lesson</h2>
      <ul class="lessons">
        {LESSONS.map(({ id, title, summary, glimpse, points }, i) => (
          <li key={id}>
            <a href={hashOf({ lesson: id, ...points[0].place })}>
              <pre class={`hue-${[5, 1, 6, 3, 4, 2, 0, 7][i % 8]}`} aria-hidden="true">
                {glimpse.join('\n')}
              </pre>
              <h3>{title}</h3>
              <p>{summary}</p>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
