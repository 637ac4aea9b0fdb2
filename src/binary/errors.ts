import { escapeControls, hex } from './text.ts';

/** Where a file is wrong and how. `expected` and `found` complete the sentence "expected …, found …". */
export interface Fault {
  /** Counted from the start of the file, or of the entry when the file is inside a container. */
  readonly offset: number;
  /** The path of the structure, as `explain` spells it: `constant_pool[37].name_index`. */
  readonly structure: string;
  readonly expected: string;
  readonly found: string;
}

/** An error that learns where it is while it unwinds, so that work which succeeds pays nothing for paths. */
export abstract class LocatedError extends Error {
  file: string | undefined;
  /** `methods[3].attributes`, or the name of a member. */
  structure = '';

  /** Puts `outer` before the structure's path. */
  within(outer: string): this {
    // An error that names its file has its whole path: whoever adds to it now is at work on some other structure.
    if (this.file !== undefined) return this;
    this.structure = joinPath(outer, this.structure);
    return this.describe();
  }

  /** Names the file, unless code nearer to the fault already has. */
  inFile(path: string): this {
    this.file ??= path;
    return this.describe();
  }

  /** What the message says after the file. */
  protected abstract get details(): string;

  protected describe(): this {
    this.message = escapeControls(this.file === undefined ? this.details : `${this.file}: ${this.details}`);
    return this;
  }
}

/** A file is damaged or past a limit. No reader throws anything else because of what a file holds. */
export class FormatError extends LocatedError implements Fault {
  override readonly name: string = 'FormatError';
  readonly offset: number;
  readonly expected: string;
  readonly found: string;

  constructor(fault: Fault) {
    super();
    this.offset = fault.offset;
    this.structure = fault.structure;
    this.expected = fault.expected;
    this.found = fault.found;
    this.describe();
  }

  /** What is wrong, without the place. */
  get problem(): string {
    return `expected ${this.expected}, found ${this.found}`;
  }

  protected get details(): string {
    return `offset ${hex(this.offset)}${this.structure === '' ? '' : `, ${this.structure}`}: ${this.problem}`;
  }
}

/** For a `catch` block: `throw within(error, 'methods[3]')`. Any other kind of error passes through. */
export function within(error: unknown, outer: string): unknown {
  return error instanceof FormatError ? error.within(outer) : error;
}

/** For a `catch` block: `throw inFile(error, path)`. Any other kind of error passes through. */
export function inFile(error: unknown, path: string): unknown {
  return error instanceof FormatError ? error.inFile(path) : error;
}

/** Does `work`, and names the file in any `FormatError` that it throws. */
export function reading<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw inFile(error, path);
  }
}

/** Undefined if the attempt meets damage, for the places where damage is legal or is reported elsewhere. */
export function unlessDamaged<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

export function joinPath(outer: string, inner: string): string {
  return outer === '' || inner === '' || inner.startsWith('[') ? outer + inner : `${outer}.${inner}`;
}

/** The fault of a structure that needs `size` bytes at `offset` when its file or its parent stops at `end`. */
export function cutOff(offset: number, size: number, end: number, structure = ''): FormatError {
  const left = Math.max(0, end - offset);
  return new FormatError({
    offset,
    structure,
    expected: size === 1 ? '1 byte' : `${size} bytes`,
    found: `${left === 0 ? 'none' : `only ${left}`} before the end at ${hex(end)}`,
  });
}
