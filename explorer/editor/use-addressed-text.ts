import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Place } from '../place.ts';
import { usePlace } from '../ui/context.ts';
import { shift } from '../ui/navigation.tsx';
import { noteAhead } from './drafts.ts';
import { linkOf } from './link.ts';
import { openingText } from './opening-text.ts';

interface Opened {
  /** Counts the texts that have been opened. */
  readonly serial: number;
  readonly text?: string;
  readonly problem?: string;
}

/** Keeps the address and the text in step, whichever of them changes. */
export function useAddressedText(): { opened: Opened; onText: (text: string) => void } {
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
