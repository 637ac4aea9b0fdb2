/** What the page and a worker say to each other. */
import type { FileSet } from '../files/file-set.ts';

export interface Progress {
  readonly text: string;
  /** From 0 to 1, where it is known. */
  readonly fraction?: number;
}

/** Long work is a generator. Wherever it yields, it may be cancelled and other requests may have a turn. */
export type Work<Result> = Generator<Progress, Result>;

export interface Failure {
  readonly message: string;
  readonly isCancelled?: boolean;
  /** Where a file is damaged. */
  readonly fault?: { readonly file: string; readonly offset: number };
}

/** The rows of a list that the page has room for. */
export interface Window {
  readonly start: number;
  readonly count: number;
}

export interface Page<Row> {
  readonly total: number;
  readonly start: number;
  readonly rows: readonly Row[];
}

export type ToWorker =
  | { readonly kind: 'open'; readonly files: FileSet }
  | { readonly kind: 'ask'; readonly id: number; readonly name: string; readonly question: unknown }
  | { readonly kind: 'cancel'; readonly id: number };

export type FromWorker =
  | { readonly kind: 'progress'; readonly id: number; readonly progress: Progress }
  | { readonly kind: 'answer'; readonly id: number; readonly answer: unknown }
  | { readonly kind: 'failure'; readonly id: number; readonly failure: Failure };

/** Modules by name, loaded on first use. Each function that one exports is a request. */
export type Registry = Readonly<Record<string, () => Promise<object>>>;

type Entries<Modules extends Registry> = {
  [Module in keyof Modules & string]: {
    [Name in keyof Awaited<ReturnType<Modules[Module]>> & string]: [
      `${Module}.${Name}`,
      Awaited<ReturnType<Modules[Module]>>[Name],
    ];
  }[keyof Awaited<ReturnType<Modules[Module]>> & string];
}[keyof Modules & string];

/** By `module.function`, what a request takes and gives. */
export type Requests<Modules extends Registry> = {
  [Entry in Entries<Modules> as Entry[0]]: Entry[1] extends (session: never, question: infer Question) => infer Result
    ? { question: Question; answer: Result extends Work<infer Answer> ? Answer : Result }
    : never;
};
