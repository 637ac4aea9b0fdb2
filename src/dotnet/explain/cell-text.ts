import { flagNames } from '../../binary/flags.ts';
import { previewBytes } from '../../binary/spans.ts';
import { decodeUtf8, decodeZeroEnded, hex } from '../../binary/text.ts';
import type { CellValue } from '../metadata/accessors.ts';
import { cellOf } from '../metadata/accessors.ts';
import type { BlobOffset } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { ColumnSchema } from '../metadata/schema.ts';
import type { Column } from '../metadata/table.ts';
import { TableNumber, tableName } from '../metadata/table-number.ts';
import { formatToken, NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { documentName, KNOWN_GUIDS } from '../pdb/documents.ts';
import { readSequencePoints } from '../pdb/sequence-points.ts';
import { constantValue } from '../signatures/constant.ts';
import { marshalDescriptor } from '../signatures/marshal.ts';
import { signatureOf } from '../signatures/signatures.ts';
import { attributeText } from '../types/csharp/attribute-text.ts';
import { literal } from '../types/csharp/literal.ts';
import { signatureText, tokenText } from '../types/csharp/token-text.ts';
import { TypeSpeller } from '../types/csharp/type-text.ts';
import { ModuleDefinition } from '../types/module-definition.ts';
import { isBrief, nameStart } from './brevity.ts';
import { LONGEST_VALUE, marshalText, permissionText, quote, shorten } from './value-text.ts';

/** The kinds of CustomDebugInformation that are UTF-8. */
const TEXT_KINDS = new Set<string | undefined>(['SourceLink', 'DefaultNamespace', 'CompilationOptions']);

/** Table cells, blobs and rows in words, on one line. Each method throws a `FormatError` at damage. */
export class CellText {
  readonly metadata: Metadata;
  readonly #module: ModuleDefinition | undefined;
  readonly #rows = new Map<Token, string>();

  /** A module, which also finds the enums in attribute blobs as far as its resolver can, or the metadata of a PDB. */
  constructor(source: ModuleDefinition | Metadata) {
    this.#module = source instanceof ModuleDefinition ? source : undefined;
    this.metadata = source instanceof ModuleDefinition ? source.metadata : source;
  }

  /** A short name for a row: `int System.Math::Abs(int)`, or `Constant[3]` for a row that has none. */
  row(token: Token): string {
    let name = this.#rows.get(token);
    if (name === undefined) {
      name = shorten(this.#nameOf(token) ?? `${tableName(tableOf(token))}[${rowOf(token)}]`);
      this.#rows.set(token, name);
    }
    return name;
  }

  /** The number in a cell and what it stands for, cut to a line's length. */
  cell(column: Column, row: Token): string {
    const { schema } = column;
    const raw = column.raw(row);
    const read = (): CellValue => cellOf(column, row);
    switch (schema.kind) {
      case 'number':
        if (schema.flags !== undefined) return [hex(raw, 2 * column.width), ...flagNames(raw, schema.flags)].join(' ');
        return raw < 10 ? `${raw}` : `${raw} (${hex(raw)})`;
      case 'string': {
        const { strings } = this.metadata;
        if (!strings.has(raw)) throw column.fault(row, strings.bounds, hex(raw));
        return `${hex(raw)} ${quote(decodeZeroEnded(nameStart(this.metadata, raw)))}`;
      }
      case 'guid': {
        const guid = read() as string | undefined;
        return guid === undefined ? 'none' : `${raw} ${KNOWN_GUIDS.get(guid) ?? guid}`;
      }
      case 'list':
        return `${this.metadata.list(column).runTable.name}[${raw}]`;
      case 'index':
      case 'coded': {
        const target = read() as Token;
        return target === NIL ? 'none' : `${formatToken(target)} ${this.row(target)}`;
      }
      case 'blob': {
        const size = this.metadata.blobs.cursor(read() as BlobOffset).remaining;
        if (size === 0) return `${hex(raw)} empty`;
        return `${hex(raw)} ${size > LONGEST_VALUE ? `${size} bytes` : shorten(this.blob(column, row))}`;
      }
    }
  }

  /** The blob that a cell points at, decoded as its column's `BlobContent` says. */
  blob(column: Column, row: Token): string {
    const { metadata } = this;
    const bytes = metadata.blobs.bytes(cellOf(column, row) as BlobOffset);
    const module = this.#module;
    switch ((column.schema as ColumnSchema<'blob'>).content) {
      case 'signature':
        if (module === undefined) return previewBytes(bytes);
        return signatureText(signatureOf(metadata, row), '', new TypeSpeller(module, 'qualified'));
      case 'typeSpec':
        return module === undefined ? previewBytes(bytes) : tokenText(module, row);
      case 'attribute':
        if (module === undefined || !isBrief(metadata, metadata.tables.CustomAttribute.Type(row)))
          return previewBytes(bytes);
        return attributeText(module.entity('CustomAttribute', row));
      case 'security':
        return module === undefined ? previewBytes(bytes) : permissionText(module, row);
      case 'constant':
        return literal(constantValue(metadata, row));
      case 'marshal':
        return marshalText(marshalDescriptor(metadata, row));
      case 'documentName':
        return documentName(metadata, row);
      case 'sequencePoints':
        return readSequencePoints(metadata, row)
          .map(
            (point) => `${hex(point.offset)} ${point.isHidden ? 'hidden' : `${point.startLine}:${point.startColumn}`}`,
          )
          .join(', ');
      case 'debugInformation': {
        const kind = KNOWN_GUIDS.get(metadata.tables.CustomDebugInformation.Kind(row));
        return TEXT_KINDS.has(kind) ? decodeUtf8(bytes).replaceAll('\0', ' ') : previewBytes(bytes);
      }
      case 'bytes':
        return previewBytes(bytes);
    }
  }

  #nameOf(token: Token): string | undefined {
    // A PDB points at rows of its assembly, which it does not have.
    if (!this.metadata.has(token) || !isBrief(this.metadata, token)) return undefined;
    if (tableOf(token) === TableNumber.Document) return documentName(this.metadata, token);
    return this.#module && tokenText(this.#module, token);
  }
}
