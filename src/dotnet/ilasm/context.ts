import type { TextSink } from '../../binary/text-sink.ts';
import type { Tables } from '../metadata/accessors.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import type { PortablePdb } from '../pdb/portable-pdb.ts';
import type { Attributes } from './attributes.ts';
import type { ImageData } from './image-data.ts';
import type { Listing } from './listing.ts';
import type { Names } from './names.ts';
import type { References } from './references.ts';
import type { SignaturePrinter } from './signature-printer.ts';

/** For one method, the comment on the instruction at each IL offset. */
export type Annotate = (method: Token) => (offset: number) => string | undefined;

/** What the printers of one module share. */
export interface Context {
  readonly module: DotnetModule;
  readonly metadata: Metadata;
  readonly tables: Tables;
  readonly debugInfo: PortablePdb | undefined;
  readonly annotate: Annotate | undefined;
  readonly out: TextSink;
  readonly listing: Listing;
  readonly names: Names;
  readonly references: References;
  readonly signatures: SignaturePrinter;
  readonly attributes: Attributes;
  readonly data: ImageData;
}
