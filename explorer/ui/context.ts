import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { AnalysisRequests } from '../analysis/worker.ts';
import type { Place } from '../place.ts';
import type { StepperRequests } from '../stepper/worker.ts';
import type { Remote } from '../workers/remote.ts';

export interface Workers {
  readonly analysis: Remote<AnalysisRequests>;
  readonly stepper: Remote<StepperRequests>;
  /** Grows with each `retry`. */
  readonly attempt: number;
  /** Asks again whatever has failed or was cancelled. */
  retry(): void;
}

export const WorkersContext = createContext(undefined as unknown as Workers);
export const PlaceContext = createContext<Place>({});

export function useWorkers(): Workers {
  return useContext(WorkersContext);
}

export function usePlace(): Place {
  return useContext(PlaceContext);
}
