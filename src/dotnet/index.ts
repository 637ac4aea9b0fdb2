/** `bytelens/dotnet`. See docs/dotnet.md. */

export { FormatError } from '../binary/errors.ts';
export { flagNames, hasFlag } from '../binary/flags.ts';
export { WriteError } from '../binary/write-error.ts';
export { type Assembled, type AssembledModule, type AssembleOptions, assemble } from './assembler/assemble.ts';
export { type Diagnostic, formatDiagnostic } from './assembler/diagnostics.ts';
export type { SourceMap } from './assembler/source-map.ts';
export { type IlToken, ilTokens } from './assembler/text/highlight.ts';
export type { SourceRange } from './assembler/text/sources.ts';
export type { Instruction } from './cil/instructions.ts';
export type { MethodBody } from './cil/method-body.ts';
export { ModuleCursor } from './cil/module-cursor.ts';
export { OPCODE_SLOTS, OPCODES, type Opcode, opcodeNamed } from './cil/opcodes.ts';
export { type AssemblyName, formatAssemblyName } from './metadata/assembly-name.ts';
export {
  FieldAttributes,
  GenericParamAttributes,
  MethodAttributes,
  MethodImplAttributes,
  ParamAttributes,
  PInvokeAttributes,
  TypeAttributes,
} from './metadata/flags.ts';
export { formatToken, NIL, rowOf, type Token, tableOf } from './metadata/token.ts';
export { DotnetModule } from './module.ts';
export { findPdb } from './pdb/find-pdb.ts';
export { PortablePdb } from './pdb/portable-pdb.ts';
export type { MethodSignature, TypeSignature } from './signatures/type-signature.ts';
export type { AssemblyDefinition, AssemblyReference } from './types/assembly-definition.ts';
export { attributeText, isSyntaxAttribute } from './types/csharp/attribute-text.ts';
export { declarationText, parameterTypeTexts } from './types/csharp/declaration.ts';
export { entityText, tokenText } from './types/csharp/token-text.ts';
export { type NameStyle, typeName, typeText } from './types/csharp/type-text.ts';
export type { AnyEntity, CustomAttribute } from './types/custom-attribute.ts';
export type { ExportedType } from './types/exported-type.ts';
export type { GenericParameter } from './types/generic-parameter.ts';
export type { ManifestFile } from './types/manifest-file.ts';
export type { MemberReference } from './types/member-reference.ts';
export type { EventDefinition, FieldDefinition, PropertyDefinition } from './types/members.ts';
export type { MethodDefinition, ParameterDefinition } from './types/method-definition.ts';
export type { ModuleDefinition } from './types/module-definition.ts';
export type { Resolution } from './types/resolution.ts';
export { Resolver, readModule } from './types/resolver.ts';
export type { Resource } from './types/resource.ts';
export { type DotnetFile, type DotnetSearch, dotnetFile } from './types/search.ts';
export { canCast, canUnbox, commonSupertype, isAssignable } from './types/system/casting.ts';
export { constrainedCall, dispatch } from './types/system/dispatch.ts';
export { Layouts } from './types/system/layout.ts';
export type { Field, Method } from './types/system/members.ts';
export { slotOf } from './types/system/overrides.ts';
export { ExpansionError, TypeSystem } from './types/system/type-system.ts';
export type { Type } from './types/system/types.ts';
export type { MemberDefinition, TypeDefinition } from './types/type-definition.ts';
export type { TypeReference } from './types/type-reference.ts';
export type { VerifyError } from './verify/findings.ts';
export { type Verification, type VerifyOptions, verifyModule } from './verify/verify-module.ts';
export { type CodeItem, encodeCode, type Handler, Label } from './writer/code-encoder.ts';
export type { EventEditor, PropertyEditor } from './writer/editor/accessor-groups.ts';
export type { BodyEditor } from './writer/editor/body-editor.ts';
export type { FieldOptions, MethodOptions, TypeOptions } from './writer/editor/declarations.ts';
export type { Emitter } from './writer/editor/emitter.ts';
export type { CodeNode, EditedInstruction } from './writer/editor/instructions.ts';
export { FieldEditor, MethodEditor, type ParameterEditor } from './writer/editor/member-editors.ts';
export { ModuleEditor, type ModuleOptions } from './writer/editor/module-editor.ts';
export { methodParameter, type TypeLike, typeParameter } from './writer/editor/shapes.ts';
export { TypeEditor } from './writer/editor/type-editor.ts';
export type { MemberUse, TypeUse } from './writer/editor/uses.ts';
export { maxStackOf } from './writer/max-stack.ts';
export { ModuleBuilder } from './writer/module-builder.ts';
export { publicize } from './writer/publicize.ts';
export { encodeSignature, encodeType } from './writer/signature-writer.ts';
export { takeOver } from './writer/take-over.ts';
export { encodeAttribute, encodeConstant, encodeMarshal, encodePermissionSet } from './writer/value-writer.ts';
export { type Notice, type WrittenModule, writeModule } from './writer/write-module.ts';
