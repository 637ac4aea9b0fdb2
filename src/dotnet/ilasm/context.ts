import type { TextSink } from '../../binary/text-sink.ts';
import type { Tables } from '../metadata/accessors.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { DotnetModule } from '../module.ts';
import type { PortablePdb } from '../pdb/portable-pdb.ts';
import type { Attributes } from './attributes.ts';
import type { ImageData } from './image-data.ts';
import type { Listing } from './listing.ts';
import type { Names } from './names.ts';
import type { References } from './references.ts';

/** What the printers of one module share. */
export interface Context {
  readonly module: DotnetModule;
  readonly metadata: Metadata;
  readonly tables: Tables;
  readonly debugInfo: PortablePdb | undefined;
  readonly out: TextSink;
  readonly listing: Listing;
  readonly names: Names;
  readonly references: References;
  readonly attributes: Attributes;
  readonly data: ImageData;
}
