import { WriteError } from '../../binary/write-error.ts';
import { methodBody } from '../cil/method-body.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { formatToken, makeToken, NIL, rowOf, type Token, tableOf, USER_STRING } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import type { DebugEntry } from '../pe/debug-directory.ts';
import { isAlias } from '../signatures/ilasm-alias.ts';
import type { Signature } from '../signatures/type-signature.ts';
import { type Body, bodyFrom } from './body-writer.ts';
import { emptyHeaps, type HeapBuilders } from './heap-builders.ts';
import type { DataAddress, SlotExport, VTable } from './image-data.ts';
import { defaultSettings, type ImageSettings } from './image-settings.ts';
import { decodeSignature, decodeType } from './signature-writer.ts';
import { BUILT_TABLES, type Changes, TableBuilder, type TableBuilders } from './table-builder.ts';
import type { Win32Entry } from './win32-writer.ts';

/** An entry of the debug directory. The writer fills in where its data is. */
export interface DebugRecord extends Pick<DebugEntry, 'Type' | 'TimeDateStamp' | 'MajorVersion' | 'MinorVersion'> {
  readonly data: Uint8Array;
}

/** A module as tables, heaps and the things that they point at. `takeOver` gives one for an existing file. */
export class ModuleBuilder {
  readonly tables: TableBuilders;
  readonly heaps: HeapBuilders;
  /** The file that was taken over. Its bytes must not change while this builder is in use. */
  readonly source: DotnetModule | undefined;
  readonly changes: Changes = { any: false, discarded: false, reshaped: false };
  readonly token: Token = makeToken(TableNumber.Module, 1);
  /** `<Module>`, which has the global fields and methods. */
  readonly globalType: Token = makeToken(TableNumber.TypeDef, 1);
  readonly image: ImageSettings = defaultSettings();
  metadataVersion = 'v4.0.30319';
  /** A MethodDef, or the File that has it. */
  entryPoint: Token = NIL;
  /** By ManifestResource row, the content of those that are embedded. */
  readonly resources = new Map<Token, Uint8Array>();
  /** By Field row. */
  readonly fieldData = new Map<Token, DataAddress>();
  /** By MethodDef row, the bodies that are not the source's. */
  readonly bodies = new Map<Token, Body | undefined>();
  win32Resources: Win32Entry[] = [];
  debugRecords: DebugRecord[] = [];
  readonly vtableFixups: VTable[] = [];
  readonly exports: SlotExport[] = [];
  readonly #byNumber: TableBuilder[] = [];

  /** A name makes a module with its own row and `<Module>`. The other form is `takeOver`'s, which fills the tables. */
  constructor(from: string | { readonly source: DotnetModule; readonly heaps: HeapBuilders }) {
    this.heaps = typeof from === 'string' ? emptyHeaps() : from.heaps;
    this.source = typeof from === 'string' ? undefined : from.source;
    for (const name of BUILT_TABLES)
      this.#byNumber[TableNumber[name]] = new TableBuilder(name, this.heaps, this.changes);
    this.tables = Object.fromEntries(this.allTables.map((table) => [table.name, table])) as unknown as TableBuilders;
    if (typeof from !== 'string') return;
    this.tables.Module.add({ Name: from });
    this.tables.TypeDef.add({ TypeName: '<Module>' });
  }

  /** In file order. */
  get allTables(): TableBuilder[] {
    return this.#byNumber.filter(Boolean);
  }

  table(number: number): TableBuilder | undefined {
    return this.#byNumber[number];
  }

  /** The table that has, or had, the row. */
  tableOf(token: Token): TableBuilder {
    const table = this.#byNumber[tableOf(token)];
    const row = rowOf(token);
    if (table !== undefined && row >= 1 && row <= table.count) return table;
    throw new WriteError(`expected the token of a row, found ${formatToken(token)}`);
  }

  /** The operand of an `ldstr`. */
  userString(text: string): Token {
    return makeToken(USER_STRING, this.heaps.userStrings.addText(text));
  }

  /** Of a Field, MethodDef, MemberRef, StandAloneSig, Property or MethodSpec row. */
  signatureOf(token: Token): Signature {
    return decodeSignature(this.heaps.blobs.get(this.signatureBlobOf(token)));
  }

  /** The offset of that in the blob heap. */
  signatureBlobOf(token: Token): number {
    const { name, signatures } = this.tableOf(token);
    if (signatures === undefined) throw new WriteError(`expected a row with a signature, found a ${name}`);
    return signatures.cells[rowOf(token)];
  }

  bodyOf(method: Token): Body | undefined {
    const { source, bodies } = this;
    if (bodies.has(method) || !source?.tables.MethodDef.has(method)) return bodies.get(method);
    const body = methodBody(source, method);
    return body && bodyFrom(body);
  }

  setBody(method: Token, body: Body | undefined): void {
    if (!this.tables.MethodDef.has(method)) throw new WriteError(`expected a MethodDef, found ${formatToken(method)}`);
    this.changes.any = true;
    this.changes.discarded ||= this.bodies.has(method) || this.source?.tables.MethodDef.has(method) === true;
    this.bodies.set(method, body);
  }

  /** Adds or removes the field's FieldRVA row. Its flags are the caller's to set. */
  setFieldData(field: Token, address: DataAddress | undefined): void {
    const { FieldRVA } = this.tables;
    this.changes.any = true;
    if (address === undefined) {
      for (const row of FieldRVA.where('Field', field)) FieldRVA.remove(row);
      this.fieldData.delete(field);
      return;
    }
    if (!this.fieldData.has(field)) FieldRVA.add({ Field: field });
    this.fieldData.set(field, address);
  }

  /** A row as people know it, for an error: `Shop.Cart::Add`, or `TypeSpec[3]`. */
  describe(token: Token): string {
    const table = this.tableOf(token);
    const has = (name: string): boolean => table.columns.some((column) => column.name === name);
    const text = (name: string): unknown => table.get(token, name);
    if (has('TypeName')) return [text('TypeNamespace'), text('TypeName')].filter(Boolean).join('.');
    const blob = table.name === 'TypeSpec' ? (text('Signature') as Uint8Array) : undefined;
    const instance = blob === undefined || isAlias(blob) ? undefined : decodeType(blob);
    if (instance?.kind === 'generic' && tableOf(instance.type.token) !== table.number)
      return this.describe(instance.type.token);
    if (!has('Name')) return `${table.name}[${rowOf(token)}]`;
    const owner = table.name === 'MemberRef' ? (text('Class') as Token) : table.ownerOf(token);
    return owner === NIL ? `${text('Name')}` : `${this.describe(owner)}::${text('Name')}`;
  }
}
