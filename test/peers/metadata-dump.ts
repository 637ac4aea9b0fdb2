/** Prints, from our reader, the lines that drivers/MetadataDump.cs prints from System.Reflection.Metadata. */
import { FormatError } from '../../src/binary/errors.ts';
import { hexBytes } from '../../src/binary/text.ts';
import { CLAUSE_FLAGS } from '../../src/dotnet/cil/exception-clauses.ts';
import { methodBody } from '../../src/dotnet/cil/method-body.ts';
import { OPCODE_SLOTS, OPCODES } from '../../src/dotnet/cil/opcodes.ts';
import { MethodSemanticsAttributes as Semantics } from '../../src/dotnet/metadata/flags.ts';
import type { BlobOffset, GuidIndex } from '../../src/dotnet/metadata/heaps.ts';
import type { Metadata } from '../../src/dotnet/metadata/metadata.ts';
import type { TableRows } from '../../src/dotnet/metadata/table.ts';
import { type TableName, TableNumber } from '../../src/dotnet/metadata/table-number.ts';
import { makeToken, NIL, rowOf, type Token } from '../../src/dotnet/metadata/token.ts';
import type { DotnetModule } from '../../src/dotnet/module.ts';
import type { PortablePdb } from '../../src/dotnet/pdb/portable-pdb.ts';
import { readDebugDirectory } from '../../src/dotnet/pe/debug-directory.ts';

// biome-ignore format: a list of facts reads better in rows
const PLAIN_TABLES: readonly TableName[] = [
  'Module', 'TypeRef', 'InterfaceImpl', 'MemberRef', 'Constant', 'CustomAttribute', 'DeclSecurity', 'StandAloneSig',
  'MethodImpl', 'ModuleRef', 'TypeSpec', 'EncLog', 'EncMap', 'Assembly', 'AssemblyRef', 'File', 'ExportedType',
  'ManifestResource', 'GenericParam', 'MethodSpec', 'GenericParamConstraint',
];
/** Columns that System.Reflection.Metadata has no property for. The owner of an interface is checked from the type. */
const UNEXPOSED = new Set(['InterfaceImpl.Class', 'Constant.Padding']);

/** The cell of a row that may be absent. */
function orElse<Value>(row: Token, read: (row: Token) => Value, absent: Value): Value {
  return row === NIL ? absent : read(row);
}

class Dump {
  readonly metadata: Metadata;
  readonly lines: string[];

  constructor(metadata: Metadata, lines: string[]) {
    this.metadata = metadata;
    this.lines = lines;
  }

  line(...values: unknown[]): void {
    this.lines.push(values.join('\t'));
  }

  blob(offset: BlobOffset): string {
    return hexBytes(this.metadata.blobs.bytes(offset));
  }

  rows(table: TableRows, read: (row: Token) => unknown[], name: string = table.name): void {
    for (const row of table) {
      try {
        this.line(name, rowOf(row), read(row).join('\t'));
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
        this.line(name, rowOf(row), '!');
      }
    }
  }

  /** Every column that is a value of its own, in file order, and then `more`. */
  table(name: TableName, more: (row: Token) => unknown[] = () => []): void {
    const table: TableRows = this.metadata.tables[name];
    const readers = Object.values(table.columns)
      .filter((column) => column.schema.kind !== 'list' && !UNEXPOSED.has(`${name}.${column.name}`))
      .map((column) => {
        const read = Reflect.get(table, column.name);
        return column.schema.kind === 'blob' ? (row: Token) => this.blob(read(row)) : read;
      });
    this.rows(table, (row) => [...readers.map((read) => read(row)), ...more(row)]);
  }

  headers(module: DotnetModule): void {
    const { image, metadata } = module;
    const { offset, size } = metadata.root;
    this.line('PE', image.pe?.coff.Machine, image.pe?.optional.Magic, module.cliHeader.Flags, offset, size);
    for (const s of image.sections) this.line('Section', s.name, s.rva, s.virtualSize, s.offset, s.size);
    const debug = readDebugDirectory(image);
    for (const e of debug.entries) this.line('Debug', e.Type, e.TimeDateStamp, e.PointerToRawData, e.SizeOfData);
    for (const view of debug.codeViews) this.line('CodeView', view.guid, view.age, view.path, view.isPortable);
    for (const { algorithm, checksum } of debug.checksums) this.line('Checksum', algorithm, checksum);
  }

  layout(): void {
    const { root, tables, strings, blobs, userStrings, guids } = this.metadata;
    this.line('Version', root.version);
    for (const table of Object.values(tables)) {
      if (table.count > 0) this.line('Table', table.number, table.count, table.rowSize, table.offset - root.offset);
    }
    for (const at of strings.offsets())
      if (at > 0 && strings.get(at) !== '') this.line('#Strings', at, strings.get(at));
    for (const at of blobs.offsets()) if (at > 0) this.line('#Blob', at, blobs.cursor(at).remaining);
    for (const at of userStrings.offsets()) {
      const units = userStrings.get(at).split('');
      if (at > 0)
        this.line(
          '#US',
          at,
          units.map((unit) => unit.charCodeAt(0)),
        );
    }
    for (let index = 1; guids.has(index); index++) this.line('#GUID', index, guids.get(index as GuidIndex));
  }

  definitions(): void {
    const { metadata } = this;
    const { ClassLayout, FieldLayout, FieldRVA, FieldMarshal, ImplMap, MethodSemantics } = metadata.tables;
    const { InterfaceImpl, CustomAttribute, Constant } = metadata.tables;
    const marshalling = (row: Token): string =>
      this.blob(orElse(FieldMarshal.firstWhere('Parent', row), FieldMarshal.NativeType, 0 as BlobOffset));
    const accessors = (row: Token, kinds: number[]): unknown[] => {
      const rows = MethodSemantics.where('Association', row);
      const methods = (kind: number): Token[] =>
        rows.filter((one) => MethodSemantics.Semantics(one) === kind).map(MethodSemantics.Method);
      return [...kinds.map((kind) => methods(kind).at(-1) ?? NIL), methods(Semantics.Other)];
    };
    this.table('TypeDef', (type) => [
      metadata.ownerOf(type),
      orElse(ClassLayout.firstWhere('Parent', type), ClassLayout.PackingSize, 0),
      orElse(ClassLayout.firstWhere('Parent', type), ClassLayout.ClassSize, 0),
      metadata.fieldsOf(type),
      metadata.methodsOf(type),
      metadata.propertiesOf(type),
      metadata.eventsOf(type),
      metadata.nestedTypesOf(type),
      InterfaceImpl.where('Class', type),
      CustomAttribute.where('Parent', type),
    ]);
    this.table('Field', (field) => [
      metadata.ownerOf(field),
      orElse(FieldLayout.firstWhere('Field', field), FieldLayout.Offset, -1),
      orElse(FieldRVA.firstWhere('Field', field), FieldRVA.RVA, 0),
      marshalling(field),
      Constant.firstWhere('Parent', field),
    ]);
    this.table('MethodDef', (method) => {
      const row = ImplMap.firstWhere('MemberForwarded', method);
      const imported =
        row === NIL ? [0, '', NIL] : [ImplMap.MappingFlags(row), ImplMap.ImportName(row), ImplMap.ImportScope(row)];
      return [metadata.ownerOf(method), metadata.paramsOf(method), ...imported];
    });
    this.table('Param', (parameter) => [marshalling(parameter)]);
    this.table('Event', (event) => accessors(event, [Semantics.AddOn, Semantics.RemoveOn, Semantics.Fire]));
    this.table('Property', (property) => accessors(property, [Semantics.Getter, Semantics.Setter]));
  }

  bodies(module: DotnetModule): void {
    const counts = new Uint32Array(OPCODE_SLOTS);
    const read = (method: Token): unknown[] => {
      const body = methodBody(module, method);
      if (body === undefined) return [];
      for (const cursor = body.cursor(); cursor.next(); ) counts[cursor.slot]++;
      const clauses = body.exceptionClauses().map((clause) => {
        const { kind, tryStart, tryEnd, handlerStart, handlerEnd } = clause;
        const ranges = `${tryStart} ${tryEnd - tryStart} ${handlerStart} ${handlerEnd - handlerStart}`;
        return `${CLAUSE_FLAGS[kind]} ${ranges} ${clause.catchType} ${kind === 'filter' ? clause.filterStart : -1}`;
      });
      return [body.codeSize, body.maxStack, body.initLocals, body.localSignature, clauses];
    };
    this.rows(module.tables.MethodDef, read, 'Body');
    for (const { mnemonic, slot } of OPCODES) if (counts[slot] > 0) this.line('Opcode', mnemonic, counts[slot]);
  }

  debugRows(pdb: PortablePdb): void {
    this.rows(pdb.tables.Document, (row) => {
      const { name, hashAlgorithm, hash, language } = pdb.document(row);
      return [name, hashAlgorithm, hash, language];
    });
    this.rows(pdb.tables.MethodDebugInformation, (row) => {
      const method = makeToken(TableNumber.MethodDef, rowOf(row));
      const points = pdb.sequencePoints(method).map((p) => {
        const range = `${p.startLine}:${p.startColumn} ${p.endLine}:${p.endColumn}`;
        return `${p.offset} ${rowOf(p.document)} ${p.isHidden} ${range}`;
      });
      const scopes = pdb.localScopes(method).map(({ start, end, variables }) => {
        const names = variables.map(({ slot, name, isHidden }) => ` ${slot}=${name}${isHidden ? '(hidden)' : ''}`);
        return `${start}-${end}${names.join('')}`;
      });
      return [pdb.kickoffOf(method), points, scopes];
    });
    for (const name of ['LocalConstant', 'ImportScope', 'CustomDebugInformation'] as const) this.table(name);
  }
}

export function dumpMetadata(module: DotnetModule, pdb: PortablePdb | undefined): string {
  const lines: string[] = [];
  const dump = new Dump(module.metadata, lines);
  dump.headers(module);
  dump.layout();
  dump.definitions();
  for (const name of PLAIN_TABLES) dump.table(name);
  dump.bodies(module);
  if (pdb !== undefined) {
    const debug = new Dump(pdb.metadata, lines);
    debug.layout();
    debug.debugRows(pdb);
  }
  return `${lines.join('\n')}\n`;
}
