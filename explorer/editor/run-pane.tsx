/** The stepper, with the editor in the place of its listing. */
import { createContext, type JSX, type RefObject } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';
import type { Built } from '../analysis/requests/editor.ts';
import { Empty } from '../ui/states.tsx';
import { ProgramPane, type ProgramProps } from '../views/stepper/player.tsx';
import { Launched } from '../views/stepper/view.tsx';
import type { Range } from './text-area/current-instruction.ts';
import type { TextArea } from './text-area/text-area.ts';

interface RunPaneProps {
  readonly built: Built;
  /** `undefined` while its text is not the one that was built. */
  readonly area: TextArea | undefined;
  /** Is given the way to run to a line, for as long as there is one. */
  readonly runToLine: RefObject<((line: Range) => void) | undefined>;
}

const Editing = createContext(undefined as unknown as RunPaneProps);

/** It draws nothing: it keeps the editor and the stepper at the same instruction. */
function EditedProgram({ moment: { instruction }, runTo }: ProgramProps): null {
  const { built, area, runToLine } = useContext(Editing);
  const [{ path }] = built.files;
  const { token, offset } = instruction;
  const isWritten = instruction.path === path;

  useLayoutEffect(() => {
    const written = built.instructions.find((each) => isWritten && each.token === token && each.offset === offset);
    area?.markInstruction(written);
  }, [area, built, isWritten, token, offset]);
  useLayoutEffect(() => {
    runToLine.current = ({ from, to }) => {
      const written = area && built.instructions.find((each) => each.to > from && each.from <= to);
      if (written) runTo({ path, token: written.token, offset: written.offset }, 'That line');
    };
    return () => {
      runToLine.current = undefined;
    };
  });
  return null;
}

export function RunPane(props: RunPaneProps): JSX.Element {
  const { start, files } = props.built;
  if (start === undefined) {
    return (
      <Empty title="There is nothing to run">
        Give a static method an <code>.entrypoint</code>, or pick any method under Stepper.
      </Empty>
    );
  }
  return (
    <Editing.Provider value={props}>
      <ProgramPane.Provider value={EditedProgram}>
        <Launched start={start} file={files[0].path} />
      </ProgramPane.Provider>
    </Editing.Provider>
  );
}
