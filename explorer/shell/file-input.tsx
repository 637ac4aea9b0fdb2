import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { droppedFiles, pickedFiles } from '../files/dropped.ts';
import type { GivenFile } from '../files/file-set.ts';

export type OnFiles = (files: readonly GivenFile[]) => void;

interface FilePickerProps {
  readonly label: string;
  readonly title?: string;
  readonly class?: string;
  readonly isFolder?: boolean;
  readonly onFiles: OnFiles;
}

export function FilePicker({ label, isFolder, onFiles, ...rest }: FilePickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function onChange(): void {
    const element = input.current as HTMLInputElement;
    onFiles(pickedFiles(element.files ?? []));
    element.value = '';
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()} {...rest}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label={label}
        onChange={onChange}
        {...{ webkitdirectory: isFolder }}
      />
    </>
  );
}

/** The whole window takes a drop. */
export function DropZone({ onFiles }: { onFiles: OnFiles }): JSX.Element | null {
  const [isOver, setIsOver] = useState(false);
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useEffect(() => {
    const listening = new AbortController();
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setIsOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type === 'drop') droppedFiles(event.dataTransfer).then(latest.current);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isOver ? <div class="drop-veil">Drop to open</div> : null;
}
