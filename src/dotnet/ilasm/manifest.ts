/** All that comes before the types: references, the assembly, its files, exported types and resources, the module. */
import { flagNames, hasFlag } from '../../binary/flags.ts';
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { hex } from '../../binary/text.ts';
import { AssemblyFlags, FileAttributes } from '../metadata/flags.ts';
import type { BlobOffset } from '../metadata/heaps.ts';
import { TableNumber, tableName } from '../metadata/table-number.ts';
import { formatToken, NIL, type Token, tableOf } from '../metadata/token.ts';
import { RuntimeFlags } from '../pe/cli-header.ts';
import type { Context } from './context.ts';
import { assemblyWords, exportedTypeWords, resourceWords } from './flag-words.ts';
import { INDENT } from './listing.ts';
import { commentText } from './quoting.ts';
import { GLOBAL_TYPE } from './references.ts';

function printBlob({ metadata, listing }: Context, directive: string, blob: BlobOffset): void {
  const bytes = metadata.blobs.bytes(blob);
  if (bytes.length === 0) return;
  listing.start().text(`${directive} = `);
  listing.blob(bytes);
}

function printVersionAndCulture({ tables, listing, names }: Context, row: Token): void {
  const table = tables.Assembly.has(row) ? tables.Assembly : tables.AssemblyRef;
  const parts = [table.MajorVersion, table.MinorVersion, table.BuildNumber, table.RevisionNumber];
  listing.line(`.ver ${parts.map((part) => part(row)).join(':')}`);
  const culture = names.offsetIn(table.columns.Culture, row);
  if (culture !== 0) listing.line(`.locale ${names.quoted(culture, '"')}`);
}

function printModuleRef({ tables, out, names }: Context, row: Token): void {
  // C++/CLI imports its own native functions from a module with no name, which ILAsm cannot declare.
  out.text(tables.ModuleRef.Name(row) === '' ? '// .module extern ' : '.module extern ');
  names.dotted(tables.ModuleRef.columns.Name, row);
  out.newline();
}

function printAssemblyRef(context: Context, row: Token): void {
  const { tables, listing, out, names, references, attributes } = context;
  const { AssemblyRef } = tables;
  const flags = AssemblyRef.Flags(row);
  out.text(`.assembly extern ${assemblyWords(flags)}`);
  names.dotted(AssemblyRef.columns.Name, row);
  if (references.hasAlias(row)) {
    out.text(' as ');
    references.assemblyAlias(row);
  }
  out.newline();
  listing.open();
  attributes.printAll(row);
  const isWholeKey = hasFlag(flags, AssemblyFlags.PublicKey);
  printBlob(context, isWholeKey ? '.publickey' : '.publickeytoken', AssemblyRef.PublicKeyOrToken(row));
  printBlob(context, '.hash', AssemblyRef.HashValue(row));
  printVersionAndCulture(context, row);
  listing.close().newline();
}

function printAssembly(context: Context, row: Token): void {
  const { tables, listing, out, names, attributes } = context;
  const { Assembly } = tables;
  out.text(`\n.assembly ${assemblyWords(Assembly.Flags(row))}`);
  names.dotted(Assembly.columns.Name, row);
  out.newline();
  listing.open();
  attributes.printAll(row);
  attributes.printPermissions(row);
  printBlob(context, '.publickey', Assembly.PublicKey(row));
  listing.line(`.hash algorithm ${hex(Assembly.HashAlgId(row), 8)}`);
  printVersionAndCulture(context, row);
  listing.close().newline();
}

function printFile(context: Context, row: Token): void {
  const { module, tables, listing, out, names, attributes } = context;
  out.text(hasFlag(tables.File.Flags(row), FileAttributes.ContainsNoMetaData) ? '.file nometadata ' : '.file ');
  names.dotted(tables.File.columns.Name, row);
  out.text(row === module.entryPoint ? ' .entrypoint\n' : '\n');
  listing.indent += INDENT;
  printBlob(context, '.hash', tables.File.HashValue(row));
  attributes.printAll(row);
  listing.indent -= INDENT;
}

/** `Outer/Inner` */
function printExportedName(context: Context, row: Token, depth: number): void {
  const { ExportedType } = context.tables;
  const outer = ExportedType.Implementation(row);
  if (ExportedType.has(outer)) {
    checkLimit('nesting', depth, ExportedType.columns.Implementation.offsetOf(row), ExportedType.pathOf(row));
    printExportedName(context, outer, depth + 1);
    context.out.text('/');
  }
  context.references.typeName(ExportedType, row);
}

/** Starts the line that says where an exported type or a resource is. */
function printImplementation(context: Context, implementation: Token): void {
  const { tables, listing, names, references } = context;
  if (tables.File.has(implementation)) {
    listing.start().text('.file ');
    names.dotted(tables.File.columns.Name, implementation);
  } else if (tables.AssemblyRef.has(implementation)) {
    listing.start().text('.assembly extern ');
    references.assemblyAlias(implementation);
  } else {
    listing.start().text('.class extern ');
    printExportedName(context, implementation, 1);
  }
}

function printExportedType(context: Context, row: Token): void {
  const { tables, listing, out, references, attributes } = context;
  const { ExportedType } = tables;
  out.text(`.class extern ${exportedTypeWords(ExportedType.Flags(row))}`);
  references.typeName(ExportedType, row);
  out.newline();
  listing.open();
  attributes.printAll(row);
  if (ExportedType.Implementation(row) !== NIL) {
    printImplementation(context, ExportedType.Implementation(row));
    out.newline();
  }
  if (ExportedType.TypeDefId(row) !== 0) listing.line(`.class ${formatToken(ExportedType.TypeDefId(row))}`);
  listing.close().newline();
}

function printResource(context: Context, row: Token): void {
  const { module, tables, listing, out, names, attributes } = context;
  const { ManifestResource } = tables;
  const implementation = ManifestResource.Implementation(row);
  const offset = ManifestResource.Offset(row);
  out.text(`.mresource ${resourceWords(ManifestResource.Flags(row))}`);
  names.dotted(ManifestResource.columns.Name, row);
  out.newline();
  listing.open();
  attributes.printAll(row);
  if (implementation === NIL) {
    listing.line(`// Embedded: ${module.resourceAt(offset).length} bytes at offset ${hex(offset)}`);
  } else {
    printImplementation(context, implementation);
    out.text(tables.File.has(implementation) ? ` at ${hex(offset, 8)}\n` : '\n');
  }
  listing.close().newline();
}

function printModuleHeader({ module, tables, listing, out, names, attributes, data }: Context): void {
  const row = tables.Module.token(1);
  out.text('\n.module ');
  names.dotted(tables.Module.columns.Name, row);
  out.newline();
  listing.line(`// MVID: {${tables.Module.Mvid(row) ?? ''}}`);
  attributes.printAll(row);
  const optional = module.image.pe?.optional;
  if (optional !== undefined) {
    listing.line(`.imagebase ${hex(optional.ImageBase, 8)}`);
    listing.line(`.file alignment ${hex(optional.FileAlignment, 8)}`);
    listing.line(`.stackreserve ${hex(optional.SizeOfStackReserve, 8)}`);
    listing.line(`.subsystem ${hex(optional.Subsystem, 4)}`);
  }
  const { Flags } = module.cliHeader;
  listing.line(`.corflags ${hex(Flags, 8)}${Flags === 0 ? '' : ` // ${flagNames(Flags, RuntimeFlags).join(' ')}`}`);
  data.printFixups();
}

function* printTypeList(context: Context, types: readonly Token[], purpose: string): Generator<void> {
  const { listing, out, references } = context;
  if (types.length === 0) return;
  out.text(`\n.typelist // ${purpose}\n`);
  listing.open();
  for (const type of types) {
    listing.start();
    references.token(type);
    out.newline();
    if (listing.isPauseDue) yield;
  }
  listing.close().newline();
}

/** F# refers to types of the module itself in this way. The text cannot tell such a row from the definition. */
function isOwnType({ tables: { TypeRef } }: Context, typeRef: Token): boolean {
  let scope = typeRef;
  for (let depth = 0; depth <= LIMITS.nesting.most && TypeRef.has(scope); depth++)
    scope = TypeRef.ResolutionScope(scope);
  return scope !== NIL && tableOf(scope) === TableNumber.Module;
}

/** Compilers leave such rows for the types that attribute and security blobs name. */
export function printUnusedTypeRefs(context: Context): Generator<void> {
  const unused = context.tables.TypeRef.tokens().filter(
    (type) => !context.references.isMentioned(type) && !isOwnType(context, type),
  );
  return printTypeList(context, unused, 'referenced, though by no code or signature');
}

export function isSystemObject({ tables: { TypeDef } }: Context, type: Token): boolean {
  return (
    TypeDef.Extends(type) === NIL && TypeDef.TypeName(type) === 'Object' && TypeDef.TypeNamespace(type) === 'System'
  );
}

/** Only the core library defines System.Object, and the assembler must be told not to look for it elsewhere. */
function isCoreLibrary(context: Context): boolean {
  const { AssemblyRef, TypeDef } = context.tables;
  return AssemblyRef.count === 0 && TypeDef.tokens().some((type) => isSystemObject(context, type));
}

export function* printManifest(context: Context): Generator<void> {
  const { metadata, tables, out } = context;
  function* each(rows: Iterable<Token>, print: (context: Context, row: Token) => void): Generator<void> {
    for (const row of rows) yield print(context, row);
  }
  out.text(`// Metadata version: ${commentText(metadata.root.version)}\n`);
  if (isCoreLibrary(context)) out.text('.mscorlib\n');
  yield* each(tables.ModuleRef, printModuleRef);
  yield* each(tables.AssemblyRef, printAssemblyRef);
  // The assembler numbers types as it first meets their names. Naming them all first keeps their order and tokens.
  const types = tables.TypeDef.tokens().filter((type) => type !== GLOBAL_TYPE);
  if (types.length > 1) yield* printTypeList(context, types, 'defined here, in the order of their tokens');
  yield* each(tables.Assembly, printAssembly);
  yield* each(tables.File, printFile);
  yield* each(tables.ExportedType, printExportedType);
  yield* each(tables.ManifestResource, printResource);
  printModuleHeader(context);
}

const { TypeRef, TypeSpec, MemberRef, MethodSpec, ModuleRef, StandAloneSig, DeclSecurity } = TableNumber;
const REFERENCE_TABLES: readonly number[] = [TypeRef, TypeSpec, MemberRef, MethodSpec];
/** By table number. */
const IS_STRAY = new Uint8Array(256);
for (const table of [...REFERENCE_TABLES, ModuleRef, StandAloneSig, DeclSecurity]) IS_STRAY[table] = 1;

/** The attributes of rows that have no declaration of their own in the text. */
export function* printStrayAttributes({ tables, out, references, attributes }: Context): Generator<void> {
  const { CustomAttribute } = tables;
  for (const attribute of CustomAttribute.tokens().filter((row) => IS_STRAY[tableOf(CustomAttribute.Parent(row))])) {
    const owner = CustomAttribute.Parent(attribute);
    if (REFERENCE_TABLES.includes(tableOf(owner))) {
      out.text('\n.custom (');
      references.anyToken(owner);
      out.text(') ');
    } else out.text(`\n.custom (mdtoken(${formatToken(owner)}) /* ${tableName(tableOf(owner))} */) `);
    attributes.printValue(attribute);
    yield;
  }
}
