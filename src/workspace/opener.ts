import type { ByteSource } from '../binary/byte-source.ts';
import { FormatError, reading } from '../binary/errors.ts';
import { checkLimit, type LimitName } from '../binary/limits.ts';
import { Container } from './container.ts';
import { HEAD_SIZE, identify, mayHoldCode } from './file-kind.ts';
import { describeForeign } from './foreign-kind.ts';
import type { Entry } from './host.ts';

type CodeKind = 'class' | 'assembly' | 'pdb';

const SIZE_LIMITS: Readonly<Record<CodeKind, LimitName>> = {
  class: 'classFileSize',
  assembly: 'assemblySize',
  pdb: 'assemblySize',
};

/** A class file, an assembly or a Portable PDB, of which only the start has been looked at. */
export class CodeFile {
  readonly kind: CodeKind;
  readonly entry: Entry;
  readonly #source: ByteSource;

  constructor(kind: CodeKind, entry: Entry, source: ByteSource) {
    this.kind = kind;
    this.entry = entry;
    this.#source = source;
  }

  /** Refuses a file that is past its limit without reading it. */
  read(): Uint8Array {
    return reading(this.entry.path, () => {
      checkLimit(SIZE_LIMITS[this.kind], this.#source.size, 0);
      return this.#source.read(0, this.#source.size);
    });
  }
}

function classify(entry: Entry, source: ByteSource): CodeFile | Container | undefined {
  const found = identify(source);
  if (found.kind === 'foreign') return undefined;
  return found.kind === 'archive' ? new Container(entry, found.archive) : new CodeFile(found.kind, entry, source);
}

/** For a file that was met in a folder or a container: `undefined` when it is not managed code. */
export function sniff(entry: Entry): CodeFile | Container | undefined {
  return reading(entry.path, () => (mayHoldCode(entry.head(HEAD_SIZE)) ? classify(entry, entry.open()) : undefined));
}

/** For a file that the user named: what is not managed code is an error that says what it is instead. */
export function recognise(entry: Entry): CodeFile | Container {
  return reading(entry.path, () => {
    const source = entry.open();
    const found = classify(entry, source);
    if (found === undefined) throw wrongKind(describeForeign(source));
    return found;
  });
}

export function recogniseContainer(entry: Entry): Container | undefined {
  const found = recognise(entry);
  return found.kind === 'container' ? found : undefined;
}

export function wrongKind(found: string): FormatError {
  return new FormatError({ offset: 0, structure: '', expected: 'a .NET assembly, a class file or a container', found });
}
