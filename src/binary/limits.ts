import { FormatError } from './errors.ts';

const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** Past one of these a file is refused at once. Each is far above anything seen in real files. */
export const LIMITS = {
  assemblySize: { most: GIB, text: '1 GiB for an assembly' },
  classFileSize: { most: 64 * MIB, text: '64 MiB for a class file' },
  classText: { most: 256 * MIB, text: '256 MiB of text for one class' },
  containerSize: { most: 2 * GIB, text: '2 GiB for a container' },
  containerEntries: { most: 2_000_000, text: '2 million entries in a container' },
  containerDepth: { most: 8, text: '8 nested containers' },
  entrySize: { most: GIB, text: '1 GiB for an inflated entry' },
  inflatedTotal: { most: 8 * GIB, text: '8 GiB inflated from one container' },
  tableRows: { most: 2 ** 24 - 1, text: '16,777,215 rows in a table' },
  sharedTails: { most: 64 * MIB, text: '64 MiB of names that are the tails of other names' },
  cilBodySize: { most: 16 * MIB, text: '16 MiB for a method body' },
  arrayRank: { most: 256, text: '256 dimensions of an array' },
  typeSpecExpansion: { most: 16 * 1024, text: '16 KiB of TypeSpecs reached from one signature' },
  genericParameters: { most: 65_536, text: '65,536 type parameters' },
  typeSize: { most: 2 * GIB, text: '2 GiB for the fields of a type' },
  instantiations: { most: 1_000_000, text: '1 million instances of generic types and methods' },
  signatureText: { most: MIB, text: '1 MiB of names in a signature with its type arguments put in' },
  declarationText: { most: 256 * MIB, text: '256 MiB of text for one declaration' },
  flowSteps: { most: 100_000_000, text: '100 million steps of type flow in one class' },
  verifyWork: { most: 16, text: '16 steps of verification for each byte of an assembly' },
  ilSourceSize: { most: 500 * MIB, text: '500 MiB for a file of IL source' },
  ilExpansion: { most: 64 * MIB, text: '64 MiB of text from macros and repeated includes' },
  nesting: { most: 256, text: '256 levels of nesting' },
} as const;

export type LimitName = keyof typeof LIMITS;

export function checkLimit(name: LimitName, value: number, offset: number, structure = ''): void {
  const limit = LIMITS[name];
  if (value > limit.most) {
    throw new FormatError({ offset, structure, expected: `at most the limit of ${limit.text}`, found: `${value}` });
  }
}
