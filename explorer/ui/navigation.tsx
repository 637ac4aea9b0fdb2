import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { filesOf, hashOf, type Place, placeOf } from '../place.ts';
import { usePlace } from './context.ts';

const listeners = new Set<(place: Place) => void>();
/** Browsers refuse a page that rewrites its address many times a second, as a held key would. */
export const ADDRESS_DELAY_MS = 150;
let writeAddress: (() => void) | undefined;

function settleAddress(): void {
  writeAddress?.();
  writeAddress = undefined;
}

/** Goes somewhere that Back returns from. */
export function go(place: Place): void {
  settleAddress();
  location.hash = hashOf(place);
}

/** For a small change, such as a step or a letter of a filter, which would clutter the history. */
export function shift(place: Place): void {
  if (writeAddress === undefined) setTimeout(settleAddress, ADDRESS_DELAY_MS);
  const { hash } = location;
  // Back changes the address a moment before it says so, and the entry that it has come to must stay as it is.
  writeAddress = () => {
    if (location.hash === hash) history.replaceState(null, '', hashOf(place));
  };
  for (const listener of listeners) listener(place);
}

export function useAddress(): Place {
  const [place, setPlace] = useState(() => placeOf(location.hash));
  useEffect(() => {
    function follow(): void {
      writeAddress = undefined;
      setPlace(placeOf(location.hash));
    }
    listeners.add(setPlace);
    addEventListener('hashchange', follow);
    addEventListener('click', settleAddress, true);
    return () => {
      listeners.delete(setPlace);
      removeEventListener('hashchange', follow);
      removeEventListener('click', settleAddress, true);
    };
  }, []);
  return place;
}

/** Another selection in the same files and, unless it names one, in the same view. */
export function within(place: Place, to: Place): Place {
  return { ...filesOf(place), view: place.view, ...to };
}

/** In a list, Tab stops only at the links of the row that has the cursor. */
export const TabStops = createContext(true);

interface LinkProps {
  readonly to: Place;
  readonly class?: string;
  readonly title?: string;
  readonly isCurrent?: boolean;
  readonly children?: ComponentChildren;
}

export function Link({ to, isCurrent, ...rest }: LinkProps): JSX.Element {
  const isStop = useContext(TabStops);
  return (
    <a
      href={hashOf(within(usePlace(), to))}
      tabIndex={isStop ? undefined : -1}
      aria-current={isCurrent || undefined}
      {...rest}
    />
  );
}
