import { join } from 'node:path';
import { DiskHost } from '../node/disk-host.ts';
import { tuneForLongWork, tuneForShortWork } from '../node/tuning.ts';
import { ITEM_SEPARATOR, Page } from '../reports/page.ts';
import { type AnyReport, loadReport, type Options } from '../reports/report.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { type Part, PartReader, partsOf } from '../workspace/parts.ts';
import { attempt, QUIET, type Watcher } from '../workspace/watcher.ts';
import { Workspace } from '../workspace/workspace.ts';
import { type Job, type Message, PartPrinter } from './part-printer.ts';
import type { Terminal } from './terminal.ts';
import { usefulThreads } from './thread-count.ts';

const WRITE_SIZE = 256 * 1024;
const STEPS_A_CLOCK_READING = 64;
const MODULES_A_TURN = 8;
const MANY_MODULES = 100;
/** Bytes of code. */
const SHORT_WORK = 12 << 20;
/** The text of a larger part is streamed, not held. */
const LARGEST_HELD_PART = 2 << 20;

/** One command, from its options to its exit status. */
class Run {
  readonly #options: Options;
  readonly #report: AnyReport;
  readonly #terminal: Terminal;
  readonly #page: Page;
  readonly #workspace: Workspace<DiskHost>;
  readonly #summaries: unknown[] = [];
  readonly #said = new Set<string>();
  #hasFailed = false;
  #hasWritten = false;
  #modules = 0;

  readonly #watcher: Watcher = {
    onFault: ({ message }) => this.#say({ level: 'error', text: message }),
    onProgress: (_path, size) => this.#count(1, size),
    onOpened(size) {
      if (size < SHORT_WORK) tuneForShortWork();
    },
  };

  constructor(options: Options, report: AnyReport, terminal: Terminal) {
    const onWarning = (text: string): void => this.#say({ level: 'warning', text });
    this.#options = options;
    this.#report = report;
    this.#terminal = terminal;
    this.#page = new Page(terminal.hasColour && !options.json);
    this.#workspace = new Workspace(new DiskHost(), options.inputs, { ...options, onWarning });
  }

  async toEnd(): Promise<number> {
    this.#workspace.references.places.checkRefs();
    if (this.#report.followsReferences) this.#terminal.progress.expectLongWork();
    // Some commands work on one file, and open it with no word to the watcher.
    const [first] = this.#options.inputs;
    this.#count(0, attempt(QUIET, first, () => this.#workspace.host.fileAt(first)?.size) ?? 0);
    let hasFindings: boolean | undefined;
    try {
      await this.#printAll();
      hasFindings = this.#report.finish?.(this.#page, this.#summaries, this.#options);
    } finally {
      // What was found before an error is still shown, and JSON is still one whole document.
      await this.#write(this.#page.sink.take());
      if (this.#itemsName) await this.#terminal.write(this.#hasWritten ? '\n]}\n' : `{"${this.#itemsName}":[]}\n`);
    }
    if (this.#modules === 0 && !this.#hasFailed && (this.#report.isDivisible || !this.#hasWritten)) {
      this.#say({ level: 'warning', text: 'the input holds no .NET assembly and no class file' });
    }
    return this.#hasFailed ? 2 : hasFindings ? 1 : 0;
  }

  get #itemsName(): string | undefined {
    return this.#options.json ? this.#report.itemsName : undefined;
  }

  async #printAll(): Promise<void> {
    const { types, methods } = this.#options;
    // Whether a selector matched is known only to a walk over everything.
    if (!this.#report.isDivisible || types || methods) return this.#stream(this.#workspace);
    const inputs = this.#workspace.listed();
    const threads = usefulThreads(inputs, this.#options.threads);
    const canDivide = threads > 1 && this.#workspace.host.canBeReopened;
    return canDivide ? this.#printOnThreads(inputs, threads) : this.#stream(inputs);
  }

  async #printOnThreads(inputs: Inputs, threads: number): Promise<void> {
    const { inOrder } = await import('../node/threads.ts');
    const setting = { options: this.#options, hasColour: this.#page.colours.isColorSupported };
    const printer = new PartPrinter(this.#report, setting);
    const reader = new PartReader(this.#workspace);
    function* jobs(parts: Iterable<Part>): Generator<Job> {
      for (const part of parts) yield { ...setting, part };
    }
    const results = inOrder(jobs(partsOf(inputs, this.#watcher)), {
      workerFile: join(__dirname, 'worker.cjs'),
      workers: threads - 1,
      doHere: (job) => printer.print(job),
      holdBack: ({ part }) => part.size > LARGEST_HELD_PART,
    });
    for await (const [{ part }, printed] of results) {
      if (printed === undefined) {
        await this.#stream(reader.inputsOf(part));
        continue;
      }
      await this.#write(printed.text);
      for (const message of printed.messages) this.#say(message);
      this.#count(printed.modules, part.size);
      this.#summaries.push(printed.summary);
    }
  }

  async #stream(inputs: Inputs): Promise<void> {
    const { sink } = this.#page;
    const steps = this.#report.print(this.#page, inputs, this.#options, this.#watcher);
    let step = steps.next();
    let modulesAtTurn = 0;
    for (let count = 1; !step.done; step = steps.next()) {
      if (count++ % STEPS_A_CLOCK_READING === 0) this.#count(0, 0);
      if (sink.length >= WRITE_SIZE) {
        tuneForLongWork();
        await this.#write(sink.take());
      } else if (this.#modules < modulesAtTurn + MODULES_A_TURN) continue;
      if (this.#modules === modulesAtTurn) continue;
      modulesAtTurn = this.#modules;
      // A write to a file never waits, and what other threads have inflated meanwhile arrives only between turns.
      await new Promise(setImmediate);
    }
    await this.#write(sink.take());
    this.#summaries.push(step.value);
  }

  async #write(bytes: Uint8Array): Promise<void> {
    if (bytes.length === 0) return;
    const opensItems = !this.#hasWritten && this.#itemsName !== undefined;
    this.#hasWritten = true;
    if (opensItems) await this.#terminal.write(`{"${this.#itemsName}":[`);
    await this.#terminal.write(opensItems ? bytes.subarray(ITEM_SEPARATOR.length) : bytes);
  }

  #count(modules: number, size: number): void {
    this.#modules += modules;
    if (this.#modules > MANY_MODULES) tuneForLongWork();
    this.#terminal.progress.count(this.#modules, size);
  }

  /** Threads search for references separately, and would each warn of the same file. */
  #say({ level, text }: Message): void {
    this.#hasFailed ||= level === 'error';
    if (!this.#said.has(text)) this.#terminal.diagnose(level === 'error' ? text : `warning: ${text}`);
    this.#said.add(text);
  }
}

export async function run(options: Options, terminal: Terminal): Promise<number> {
  return new Run(options, await loadReport(options.command), terminal).toEnd();
}
