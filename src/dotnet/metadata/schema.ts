/** The columns of every metadata table, in file order. Reading, `tables` and `explain` all derive from this. */
import type { FlagTable } from '../../binary/flags.ts';
import type { CodedIndexName } from './coded-index.ts';
import * as Flags from './flags.ts';
import type { TableName } from './table-number.ts';

/** What a blob holds. A `signature` says which kind it is in its first byte. */
type BlobContent =
  | 'signature'
  | 'typeSpec'
  | 'constant'
  | 'attribute'
  | 'marshal'
  | 'security'
  | 'documentName'
  | 'sequencePoints'
  | 'debugInformation'
  | 'bytes';

export type ColumnType =
  | { readonly kind: 'number'; readonly size: 1 | 2 | 4; readonly flags?: FlagTable }
  | { readonly kind: 'string' }
  | { readonly kind: 'guid' }
  | { readonly kind: 'blob'; readonly content: BlobContent }
  | { readonly kind: 'index'; readonly table: TableName }
  | { readonly kind: 'coded'; readonly index: CodedIndexName }
  /** The first of a run of rows, which lasts until the next owner's run. With a pointer table, the run is in that. */
  | { readonly kind: 'list'; readonly table: TableName; readonly pointers?: TableName };

export type ColumnSchema<Kind = ColumnType['kind']> = Extract<ColumnType, { kind: Kind }> & {
  readonly meaning: string;
};

export interface TableSchema {
  readonly meaning: string;
  readonly columns: Readonly<Record<string, ColumnSchema>>;
}

const u8 = (meaning: string): ColumnSchema<'number'> => ({ kind: 'number', size: 1, meaning });
const u16 = (meaning: string, flags?: FlagTable): ColumnSchema<'number'> => ({
  kind: 'number',
  size: 2,
  flags,
  meaning,
});
const u32 = (meaning: string, flags?: FlagTable): ColumnSchema<'number'> => ({
  kind: 'number',
  size: 4,
  flags,
  meaning,
});
const string = (meaning: string): ColumnSchema<'string'> => ({ kind: 'string', meaning });
const guid = (meaning: string): ColumnSchema<'guid'> => ({ kind: 'guid', meaning });
const blob = (content: BlobContent, meaning: string): ColumnSchema<'blob'> => ({ kind: 'blob', content, meaning });
const index = (table: TableName, meaning: string): ColumnSchema<'index'> => ({ kind: 'index', table, meaning });
const coded = (name: CodedIndexName, meaning: string): ColumnSchema<'coded'> => ({
  kind: 'coded',
  index: name,
  meaning,
});

function list(table: TableName, pointers?: TableName): ColumnSchema<'list'> {
  return { kind: 'list', table, pointers, meaning: `The first of its ${table} rows; they run up to the next owner's.` };
}

function table<Columns extends TableSchema['columns']>(
  meaning: string,
  columns: Columns,
): { readonly meaning: string; readonly columns: Columns } {
  return { meaning, columns };
}

const VERSION = {
  MajorVersion: u16('First part of the assembly version.'),
  MinorVersion: u16('Second part of the assembly version.'),
  BuildNumber: u16('Third part of the assembly version.'),
  RevisionNumber: u16('Fourth part of the assembly version.'),
};
const TYPE_NAME = {
  TypeName: string('The name; a generic type ends in a backtick and its arity.'),
  TypeNamespace: string('The namespace; empty for a nested or global type.'),
};
const ASSEMBLY_NAME = {
  Name: string('The simple name, with no extension.'),
  Culture: string('The culture of a satellite assembly; empty when neutral.'),
};
const IGNORED = 'Runtimes ignore it.';
const OS_VERSION = { OSMajorVersion: u32(IGNORED), OSMinorVersion: u32(IGNORED) };

export const SCHEMA = {
  /** ECMA-335 II.22.30 */
  Module: table('This module: one row.', {
    Generation: u16('How many edits a debugger has applied; 0 in a file.'),
    Name: string('The file name that the compiler gave the module.'),
    Mvid: guid('Tells this build of the module from every other.'),
    EncId: guid('Identifies an edit made while debugging.'),
    EncBaseId: guid('Identifies the edit before that one.'),
  }),
  /** II.22.38 */
  TypeRef: table('Types that are used here and found by name.', {
    ResolutionScope: coded('ResolutionScope', 'Where to look: an assembly, a module or an enclosing type.'),
    ...TYPE_NAME,
  }),
  /** II.22.37 */
  TypeDef: table('Types defined here. The first row holds the global fields and methods.', {
    Flags: u32('Visibility, layout and kind.', Flags.TypeAttributes),
    ...TYPE_NAME,
    Extends: coded('TypeDefOrRef', 'The base type; none for System.Object and interfaces.'),
    FieldList: list('Field', 'FieldPtr'),
    MethodList: list('MethodDef', 'MethodPtr'),
  }),
  FieldPtr: table('The order of fields in field lists.', { Field: index('Field', 'The field at this place.') }),
  /** II.22.15 */
  Field: table('Fields defined here.', {
    Flags: u16('Access and storage.', Flags.FieldAttributes),
    Name: string('The name.'),
    Signature: blob('signature', 'The type of the field.'),
  }),
  MethodPtr: table('The order of methods in method lists.', {
    Method: index('MethodDef', 'The method at this place.'),
  }),
  /** II.22.26 */
  MethodDef: table('Methods defined here.', {
    RVA: u32('The address of the body; 0 when there is none.'),
    ImplFlags: u16('What the body is made of, and hints for the JIT.', Flags.MethodImplAttributes),
    Flags: u16('Access and dispatch.', Flags.MethodAttributes),
    Name: string('The name.'),
    Signature: blob('signature', 'Calling convention, return type and parameter types.'),
    ParamList: list('Param', 'ParamPtr'),
  }),
  ParamPtr: table('The order of parameters in parameter lists.', {
    Param: index('Param', 'The parameter at this place.'),
  }),
  /** II.22.33 */
  Param: table('Names and flags of parameters; their types are in the signature.', {
    Flags: u16('Direction, and whether it is optional.', Flags.ParamAttributes),
    Sequence: u16('Position, from 1; 0 is the return value.'),
    Name: string('The name.'),
  }),
  /** II.22.23 */
  InterfaceImpl: table('The interfaces that each type declares.', {
    Class: index('TypeDef', 'The implementing type.'),
    Interface: coded('TypeDefOrRef', 'The interface.'),
  }),
  /** II.22.25 */
  MemberRef: table('Fields and methods that are used here and found by name and signature.', {
    Class: coded('MemberRefParent', 'The type or module that has the member, or the vararg method being called.'),
    Name: string('The name.'),
    Signature: blob('signature', 'The signature that the member must have.'),
  }),
  /** II.22.9 */
  Constant: table('Values of constants and default arguments.', {
    Type: u8('The element type of the value.'),
    Padding: u8('Zero.'),
    Parent: coded('HasConstant', 'The field, parameter or property.'),
    Value: blob('constant', 'The value.'),
  }),
  /** II.22.10 */
  CustomAttribute: table('Attributes and their arguments.', {
    Parent: coded('HasCustomAttribute', 'What carries the attribute.'),
    Type: coded('CustomAttributeType', "The attribute's constructor."),
    Value: blob('attribute', 'The constructor arguments, then the named ones.'),
  }),
  /** II.22.17 */
  FieldMarshal: table('How fields and parameters look to native code.', {
    Parent: coded('HasFieldMarshal', 'The field or parameter.'),
    NativeType: blob('marshal', 'The native type.'),
  }),
  /** II.22.11 */
  DeclSecurity: table('Declared security permissions.', {
    Action: u16('What to do with the permissions: demand, assert, deny and so on.'),
    Parent: coded('HasDeclSecurity', 'The assembly, type or method.'),
    PermissionSet: blob('security', 'The permissions.'),
  }),
  /** II.22.8 */
  ClassLayout: table('Packing and size that a type asks for.', {
    PackingSize: u16('The largest alignment of a field; 0 for the default.'),
    ClassSize: u32('The least size of an instance, in bytes.'),
    Parent: index('TypeDef', 'The type.'),
  }),
  /** II.22.16 */
  FieldLayout: table('Field offsets of explicit layouts.', {
    Offset: u32('Bytes from the start of the instance.'),
    Field: index('Field', 'The field.'),
  }),
  /** II.22.36 */
  StandAloneSig: table('Signatures of local variables and of calli.', {
    Signature: blob('signature', 'The signature.'),
  }),
  /** II.22.12 */
  EventMap: table('Which type has which events.', {
    Parent: index('TypeDef', 'The type.'),
    EventList: list('Event', 'EventPtr'),
  }),
  EventPtr: table('The order of events in event lists.', { Event: index('Event', 'The event at this place.') }),
  /** II.22.13 */
  Event: table('Events defined here.', {
    EventFlags: u16('Whether the name is special.', Flags.EventAttributes),
    Name: string('The name.'),
    EventType: coded('TypeDefOrRef', 'The delegate type of its handlers.'),
  }),
  /** II.22.35 */
  PropertyMap: table('Which type has which properties.', {
    Parent: index('TypeDef', 'The type.'),
    PropertyList: list('Property', 'PropertyPtr'),
  }),
  PropertyPtr: table('The order of properties in property lists.', {
    Property: index('Property', 'The property at this place.'),
  }),
  /** II.22.34 */
  Property: table('Properties defined here.', {
    Flags: u16('Whether the name is special.', Flags.PropertyAttributes),
    Name: string('The name.'),
    Type: blob('signature', 'The type of the property, and the parameters of an indexer.'),
  }),
  /** II.22.28 */
  MethodSemantics: table('The accessors of properties and events.', {
    Semantics: u16('The part that the method plays.', Flags.MethodSemanticsAttributes),
    Method: index('MethodDef', 'The accessor.'),
    Association: coded('HasSemantics', 'The property or event.'),
  }),
  /** II.22.27 */
  MethodImpl: table('Explicit overrides and interface implementations.', {
    Class: index('TypeDef', 'The type in which the override holds.'),
    MethodBody: coded('MethodDefOrRef', 'The method that runs.'),
    MethodDeclaration: coded('MethodDefOrRef', 'The virtual method that it stands for.'),
  }),
  /** II.22.31 */
  ModuleRef: table('Other modules of this assembly, and native libraries.', { Name: string('The file name.') }),
  /** II.22.39 */
  TypeSpec: table('Constructed types: generic instances, arrays, pointers.', {
    Signature: blob('typeSpec', 'The type.'),
  }),
  /** II.22.22 */
  ImplMap: table('Native functions reached by P/Invoke.', {
    MappingFlags: u16('Calling convention and string marshalling.', Flags.PInvokeAttributes),
    MemberForwarded: coded('MemberForwarded', 'The managed declaration.'),
    ImportName: string('The name that the library exports.'),
    ImportScope: index('ModuleRef', 'The library.'),
  }),
  /** II.22.18 */
  FieldRVA: table('Static fields whose bytes are in the file.', {
    RVA: u32('The address of the bytes.'),
    Field: index('Field', 'The field.'),
  }),
  EncLog: table('Changes made while debugging.', {
    Token: u32('The row that changed.'),
    FuncCode: u32('The kind of change.'),
  }),
  EncMap: table('The rows that an edit holds.', { Token: u32("The row's token in the whole module.") }),
  /** II.22.2 */
  Assembly: table('The identity of this assembly: one row, in the module that has the manifest.', {
    HashAlgId: u32('The hash that File rows use.', Flags.AssemblyHashAlgorithm),
    ...VERSION,
    Flags: u32('Whether it has a public key, and its platform.', Flags.AssemblyFlags),
    PublicKey: blob('bytes', 'The public key of a strong name.'),
    ...ASSEMBLY_NAME,
  }),
  /** II.22.4 */
  AssemblyProcessor: table('Unused.', { Processor: u32(IGNORED) }),
  /** II.22.3 */
  AssemblyOS: table('Unused.', { OSPlatformID: u32(IGNORED), ...OS_VERSION }),
  /** II.22.5 */
  AssemblyRef: table('Assemblies that this one uses.', {
    ...VERSION,
    Flags: u32('Whether the next column is a whole key, and whether it may be retargeted.', Flags.AssemblyFlags),
    PublicKeyOrToken: blob('bytes', "The publisher's public key, or its 8-byte token."),
    ...ASSEMBLY_NAME,
    HashValue: blob('bytes', 'A hash of the assembly; usually empty.'),
  }),
  /** II.22.7 */
  AssemblyRefProcessor: table('Unused.', { Processor: u32(IGNORED), AssemblyRef: index('AssemblyRef', IGNORED) }),
  /** II.22.6 */
  AssemblyRefOS: table('Unused.', {
    OSPlatformId: u32(IGNORED),
    ...OS_VERSION,
    AssemblyRef: index('AssemblyRef', IGNORED),
  }),
  /** II.22.19 */
  File: table('The other files of this assembly: modules and linked resources.', {
    Flags: u32('Whether the file is a module.', Flags.FileAttributes),
    Name: string('The file name, with no folder.'),
    HashValue: blob('bytes', 'The hash of the whole file.'),
  }),
  /** II.22.14 */
  ExportedType: table('Public types that are in another module, or forwarded to another assembly.', {
    Flags: u32('Visibility, and whether it is a forwarder.', Flags.TypeAttributes),
    TypeDefId: u32('A hint: its TypeDef token in the other module.'),
    ...TYPE_NAME,
    Implementation: coded('Implementation', 'The file, the assembly or the enclosing type that has it.'),
  }),
  /** II.22.24 */
  ManifestResource: table('Named resources.', {
    Offset: u32('Where an embedded resource starts in the resources area.'),
    Flags: u32('Visibility.', Flags.ManifestResourceAttributes),
    Name: string('The name.'),
    Implementation: coded('Implementation', 'The file or assembly that has it; none when it is embedded.'),
  }),
  /** II.22.32 */
  NestedClass: table('Which type is inside which.', {
    NestedClass: index('TypeDef', 'The inner type.'),
    EnclosingClass: index('TypeDef', 'The outer type.'),
  }),
  /** II.22.20 */
  GenericParam: table('Type parameters of types and methods.', {
    Number: u16('Position, from 0.'),
    Flags: u16('Variance and special constraints.', Flags.GenericParamAttributes),
    Owner: coded('TypeOrMethodDef', 'The generic type or method.'),
    Name: string('The name.'),
  }),
  /** II.22.29 */
  MethodSpec: table('Instances of generic methods.', {
    Method: coded('MethodDefOrRef', 'The generic method.'),
    Instantiation: blob('signature', 'The type arguments.'),
  }),
  /** II.22.21 */
  GenericParamConstraint: table('Types that a type argument must derive from or implement.', {
    Owner: index('GenericParam', 'The type parameter.'),
    Constraint: coded('TypeDefOrRef', 'The required type.'),
  }),

  // The rest are Portable PDB's.
  Document: table('Source files.', {
    Name: blob('documentName', 'The path, as a separator and parts.'),
    HashAlgorithm: guid('The kind of hash.'),
    Hash: blob('bytes', 'The hash of the source file.'),
    Language: guid('The source language.'),
  }),
  MethodDebugInformation: table('Source positions, one row for each MethodDef row.', {
    Document: index('Document', 'The source file; none when the method spans several.'),
    SequencePoints: blob('sequencePoints', 'The source range of each run of instructions.'),
  }),
  LocalScope: table('Ranges of instructions in which names are visible.', {
    Method: index('MethodDef', 'The method.'),
    ImportScope: index('ImportScope', 'The imports in force.'),
    VariableList: list('LocalVariable'),
    ConstantList: list('LocalConstant'),
    StartOffset: u32('The first instruction.'),
    Length: u32('The length in bytes of code.'),
  }),
  LocalVariable: table('Names of local variables.', {
    Attributes: u16('Whether debuggers hide it.', Flags.LocalVariableAttributes),
    Index: u16('Its slot in the locals signature.'),
    Name: string('The name.'),
  }),
  LocalConstant: table('Local constants.', {
    Name: string('The name.'),
    Signature: blob('bytes', 'The type and the value.'),
  }),
  ImportScope: table('Imported namespaces and aliases.', {
    Parent: index('ImportScope', 'The enclosing scope.'),
    Imports: blob('bytes', 'The imports.'),
  }),
  StateMachineMethod: table('Which async method or iterator each state machine came from.', {
    MoveNextMethod: index('MethodDef', "The state machine's body."),
    KickoffMethod: index('MethodDef', 'The method that the user wrote.'),
  }),
  CustomDebugInformation: table('Further facts for debuggers.', {
    Parent: coded('HasCustomDebugInformation', 'What it is about.'),
    Kind: guid('What kind of fact it is.'),
    Value: blob('debugInformation', 'The fact.'),
  }),
} satisfies Record<TableName, TableSchema>;

/** ECMA-335 II.22: the runtime searches these columns by halves, and so misses rows that are out of order. */
export const SORT_KEYS: { readonly [Name in TableName]?: keyof (typeof SCHEMA)[Name]['columns'] } = {
  InterfaceImpl: 'Class',
  Constant: 'Parent',
  CustomAttribute: 'Parent',
  FieldMarshal: 'Parent',
  DeclSecurity: 'Parent',
  ClassLayout: 'Parent',
  FieldLayout: 'Field',
  MethodSemantics: 'Association',
  MethodImpl: 'Class',
  ImplMap: 'MemberForwarded',
  FieldRVA: 'Field',
  NestedClass: 'NestedClass',
  GenericParam: 'Owner',
  GenericParamConstraint: 'Owner',
};
