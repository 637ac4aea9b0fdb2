import { DiskHost } from '../node/disk-host.ts';
import { Page } from '../reports/page.ts';
import type { AnyReport, Options } from '../reports/report.ts';
import { type Part, PartReader } from '../workspace/parts.ts';
import { Workspace } from '../workspace/workspace.ts';

/** Past this, a part's text is not held in memory: the part is done again where it can be streamed. */
const MOST_TEXT = 16 << 20;

export interface Job {
  readonly part: Part;
  readonly options: Options;
  readonly hasColour: boolean;
}

export interface Message {
  readonly level: 'error' | 'warning';
  readonly text: string;
}

interface PrintedPart {
  readonly text: Uint8Array;
  readonly messages: readonly Message[];
  readonly modules: number;
  readonly summary: unknown;
}

/** Prints parts into memory, on any thread. */
export class PartPrinter {
  readonly #report: AnyReport;
  readonly #reader: PartReader;
  readonly #page: Page;
  #messages: Message[] = [];

  constructor(report: AnyReport, { options, hasColour }: Omit<Job, 'part'>) {
    const onWarning = (text: string): void => void this.#messages.push({ level: 'warning', text });
    this.#report = report;
    this.#reader = new PartReader(new Workspace(new DiskHost(), options.inputs, { ...options, onWarning }));
    this.#page = new Page(hasColour);
  }

  /** `undefined` when the text is too long. */
  print({ part, options }: Job): PrintedPart | undefined {
    const { sink } = this.#page;
    const messages: Message[] = [];
    let modules = 0;
    this.#messages = messages;
    sink.length = 0;
    const steps = this.#report.print(this.#page, this.#reader.inputsOf(part), options, {
      onFault: ({ message }) => messages.push({ level: 'error', text: message }),
      onProgress: () => modules++,
    });
    while (sink.length <= MOST_TEXT) {
      const step = steps.next();
      if (step.done) return { text: sink.take().slice(), messages, modules, summary: step.value };
    }
    return undefined;
  }
}
