/** Portable PDB, "Document Table" */
import { FormatError, within } from '../../binary/errors.ts';
import { decodeUtf8, hexBytes } from '../../binary/text.ts';
import { readCompressed } from '../metadata/compressed.ts';
import type { BlobOffset } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Token } from '../metadata/token.ts';

export const IL_LANGUAGE = 'af046cd3-d0e1-11d2-977c-00a0c9b4d50c';
export const SHA256_HASH = '8829d00f-11b8-4213-878b-770e8597ac16';

/** What the GUIDs in a PDB stand for: languages, hashes, and the kinds of CustomDebugInformation. */
export const KNOWN_GUIDS: ReadonlyMap<string | undefined, string> = new Map([
  ['3f5162f8-07c6-11d3-9053-00c04fa302a1', 'C#'],
  ['3a12d0b8-c26c-11d0-b442-00a0244a1dd2', 'Visual Basic'],
  ['ab4f38c9-b6e6-43ba-be3b-58080b2ccce3', 'F#'],
  [IL_LANGUAGE, 'IL'],
  ['ff1816ec-aa5e-4d10-87f7-6f4963833460', 'SHA-1'],
  [SHA256_HASH, 'SHA-256'],
  ['6da9a61e-f8c7-4874-be62-68bc5630df71', 'StateMachineHoistedLocalScopes'],
  ['83c563c4-b4f3-47d5-b824-ba5441477ea8', 'DynamicLocalVariables'],
  ['58b2eab6-209f-4e4e-a22c-b2d0f910c782', 'DefaultNamespace'],
  ['755f52a8-91c5-45be-b4b8-209571e552bd', 'EditAndContinueLocalSlotMap'],
  ['a643004c-0240-496f-a783-30d64f4979de', 'EditAndContinueLambdaAndClosureMap'],
  ['0e8a571b-6926-466e-b4ad-8ab04611f5fe', 'EmbeddedSource'],
  ['cc110556-a091-4d38-9fec-25ab9a351a6a', 'SourceLink'],
  ['7e4d4708-096e-4c5c-aeda-cb10ba6a740d', 'CompilationMetadataReferences'],
  ['b5feec05-8cd0-4a83-96da-466284bb4bd8', 'CompilationOptions'],
]);

/** No system has longer paths. The parts of a name are shared, so without a bound a small PDB could spell gigabytes. */
const LONGEST_NAME = 0x7fff;

export interface SourceDocument {
  readonly token: Token;
  /** The path on the machine that compiled it. It comes from the file, so it is for showing and never for opening. */
  readonly name: string;
  /** A GUID: see `KNOWN_GUIDS`. */
  readonly language: string | undefined;
  /** A GUID: see `KNOWN_GUIDS`. */
  readonly hashAlgorithm: string | undefined;
  /** Of the source file, in hexadecimal. */
  readonly hash: string;
}

/** The blobs that hold the parts of a document's name, and what stands between them. */
function documentNameParts(metadata: Metadata, document: Token): { separator: string; parts: BlobOffset[] } {
  const { Document } = metadata.tables;
  const input = metadata.blobs.cursor(Document.Name(document));
  const parts: BlobOffset[] = [];
  try {
    const separator = input.u8();
    for (let length = 0; input.remaining > 0; ) {
      const part = readCompressed(input) as BlobOffset;
      parts.push(part);
      length += 1 + metadata.blobs.cursor(part).remaining;
      if (length <= LONGEST_NAME) continue;
      const expected = `a path of at most ${LONGEST_NAME} bytes`;
      throw new FormatError({ offset: input.position - 1, structure: '', expected, found: 'a longer one' });
    }
    return { separator: separator === 0 ? '' : String.fromCharCode(separator), parts };
  } catch (error) {
    throw within(error, Document.columns.Name.pathOf(document));
  }
}

export function documentName(metadata: Metadata, document: Token): string {
  const { separator, parts } = documentNameParts(metadata, document);
  return parts.map((part) => decodeUtf8(metadata.blobs.bytes(part))).join(separator);
}

export function readDocument(metadata: Metadata, token: Token): SourceDocument {
  const { Document } = metadata.tables;
  const hash = metadata.blobs.bytes(Document.Hash(token));
  return {
    token,
    name: documentName(metadata, token),
    language: Document.Language(token),
    hashAlgorithm: Document.HashAlgorithm(token),
    get hash(): string {
      return hexBytes(hash);
    },
  };
}
