/** The page's two workers. */
import type { AnalysisRequests } from '../analysis/worker.ts';
import type { FileSet } from '../files/file-set.ts';
import type { StepperRequests } from '../stepper/worker.ts';
import { Remote } from './remote.ts';

export function analysisOf(files: FileSet): Remote<AnalysisRequests> {
  const start = (): Worker => new Worker(new URL('../analysis/worker.ts', import.meta.url), { type: 'module' });
  return new Remote(start, files, 'Reading');
}

export function stepperOf(files: FileSet): Remote<StepperRequests> {
  const start = (): Worker => new Worker(new URL('../stepper/worker.ts', import.meta.url), { type: 'module' });
  return new Remote(start, files, 'Running');
}

/** In a worker that ends with its answer. */
export function askOnce<Name extends keyof AnalysisRequests>(
  files: FileSet,
  name: Name,
  question: AnalysisRequests[Name]['question'],
): Promise<AnalysisRequests[Name]['answer']> {
  const remote = analysisOf(files);
  return new Promise((resolve, reject) => {
    remote.ask(name, question, ({ answer, failure }) => {
      remote.stop();
      if (failure === undefined) resolve(answer);
      else reject(new Error(failure.message));
    });
  });
}
