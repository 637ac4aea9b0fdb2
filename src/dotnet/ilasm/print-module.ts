import type { TextSink } from '../../binary/text-sink.ts';
import type { DotnetModule } from '../module.ts';
import type { PortablePdb } from '../pdb/portable-pdb.ts';
import type { EnumResolver } from '../signatures/attribute-reader.ts';
import { Attributes } from './attributes.ts';
import type { Annotate, Context } from './context.ts';
import { ImageData } from './image-data.ts';
import { Listing } from './listing.ts';
import { printManifest, printStrayAttributes, printUnusedTypeRefs } from './manifest.ts';
import { Names } from './names.ts';
import { References } from './references.ts';
import { type Filters, select } from './selection.ts';
import { NO_GENERIC_NAMES } from './signature-printer.ts';
import { TypePrinter } from './type-printer.ts';

/** With a filter there is no manifest, and a member is shown inside the headers of the classes around it. */
export interface IlasmOptions extends Filters {
  /** Adds source lines, the names of locals, and notes on state machines. */
  readonly debugInfo?: PortablePdb;
  /** Finds enums of other modules, for the comments that show attribute arguments. The bytes never need it. */
  readonly resolveEnum?: EnumResolver;
  /** Adds a column of comments to the instructions. */
  readonly annotate?: Annotate;
}

/** Writes a module as ILAsm text. It yields whenever the sink may be drained, and need not be drained every time. */
export function* printModule(out: TextSink, module: DotnetModule, options: IlasmOptions = {}): Generator<void> {
  const { metadata, tables } = module;
  const listing = new Listing(out, metadata.root.offset);
  const names = new Names(listing, metadata.strings, module.bytes);
  const references = new References(metadata, listing, names);
  const attributes = new Attributes(metadata, listing, references, options.resolveEnum);
  const data = new ImageData(module, listing);
  const { debugInfo, annotate } = options;
  const context: Context = {
    module,
    metadata,
    tables,
    debugInfo,
    annotate,
    out,
    listing,
    names,
    references,
    signatures: references.signatures,
    attributes,
    data,
  };

  for (const _ of printParts(context, options)) {
    yield;
    listing.pieceStart = out.length;
  }
}

function* printParts(context: Context, options: Filters): Generator<void> {
  const { metadata, references, data } = context;
  const isWhole = options.types === undefined && options.methods === undefined;
  if (isWhole) yield* printManifest(context);
  yield* new TypePrinter(context, isWhole ? undefined : select(metadata, options)).printAll();
  references.setScope(NO_GENERIC_NAMES);
  if (isWhole) {
    yield* printStrayAttributes(context);
    yield* printUnusedTypeRefs(context);
  }
  yield* data.printData();
  // Many short listings in a row must not add up in the sink.
  yield;
}
