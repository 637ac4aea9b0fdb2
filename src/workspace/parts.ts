/** Cuts a workspace into runs of files that threads can work on separately, in the order of a plain walk. */
import type { Container } from './container.ts';
import type { Address, Entry } from './host.ts';
import { InputError, isInputFault } from './input-error.ts';
import type { Root } from './input-path.ts';
import type { Inputs } from './inputs.ts';
import { recognise, recogniseContainer, sniff } from './opener.ts';
import type { Watcher } from './watcher.ts';
import type { Workspace } from './workspace.ts';

/** Large enough that handing a part over costs little, and small enough that its text is a few megabytes. */
const PART_SIZE = 256 * 1024;
/** What opening a file costs, counted in bytes of input. */
const FILE_COST = 512;

/** Plain data. */
export interface Part {
  readonly files: { readonly address: Address; readonly isNamed: boolean }[];
  /** In bytes, once inflated. */
  size: number;
}

/** A fault is left for whoever works on the file, so that it is reported in its turn. */
function containerAt({ entry, isNamed }: Root): Container | undefined {
  try {
    const file = isNamed ? recognise(entry) : sniff(entry);
    return file?.kind === 'container' ? file : undefined;
  } catch (error) {
    if (!isInputFault(error)) throw error;
    return undefined;
  }
}

function* smallestFiles(inputs: Inputs, watcher: Watcher): Generator<Root> {
  for (const root of inputs.roots(watcher)) {
    const container = root.entry.size > PART_SIZE / 4 ? containerAt(root) : undefined;
    if (container === undefined) yield root;
    else yield* smallestFiles(inputs.inside(container), watcher);
  }
}

export function* partsOf(inputs: Inputs, watcher: Watcher): Generator<Part> {
  let part: Part = { files: [], size: 0 };
  for (const { entry, isNamed } of smallestFiles(inputs, watcher)) {
    if (part.size > 0 && part.size + entry.size > PART_SIZE) {
      yield part;
      part = { files: [], size: 0 };
    }
    part.files.push({ address: entry.address, isNamed });
    part.size += entry.size + FILE_COST;
  }
  if (part.size > 0) yield part;
}

/** Finds the files of parts again, keeping the containers around the last one open. */
export class PartReader {
  readonly #workspace: Workspace;
  /** From the outermost inwards, each with the last step of its address. */
  readonly #containers: { readonly step: string | number; readonly container: Container }[] = [];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  inputsOf(part: Part): Inputs {
    return this.#workspace.over(() => this.#roots(part));
  }

  *#roots(part: Part): Generator<Root> {
    for (const { address, isNamed } of part.files) yield { entry: this.#entry(address, address.length - 1), isNamed };
  }

  #entry(address: Address, depth: number): Entry {
    const entry =
      depth === 0
        ? this.#workspace.host.find(address[0])
        : this.#container(address, depth - 1)?.at(address[depth] as number);
    if (typeof entry !== 'object') throw new InputError(`${address[0]}: it changed while it was being read`);
    return entry;
  }

  #container(address: Address, depth: number): Container | undefined {
    const open = this.#containers;
    if (open.length > depth && open.every(({ step }, i) => i > depth || step === address[i]))
      return open[depth].container;
    const container = recogniseContainer(this.#entry(address, depth));
    open.length = depth;
    if (container !== undefined) open.push({ step: address[depth], container });
    return container;
  }
}
