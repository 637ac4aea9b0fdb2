/** `bytelens/jvm`: read and write class files. */
export { FormatError } from '../binary/errors.ts';
export { TextSink } from '../binary/text-sink.ts';
export { WriteError } from '../binary/write-error.ts';
export { type Instruction, instructionAt } from './bytecode/instruction.ts';
export type { InstructionCursor } from './bytecode/instruction-cursor.ts';
export { OpcodeCounts } from './bytecode/opcode-counts.ts';
export {
  type Flow,
  OPCODES,
  type Opcode,
  type OperandKind,
  opcodeNamed,
} from './bytecode/opcodes.ts';
export { Access } from './classfile/access-flags.ts';
export type { Annotation, AnnotationValue, TypeAnnotation } from './classfile/annotations.ts';
export { ATTRIBUTES, type AttributeName, type AttributeValue } from './classfile/attribute-layouts.ts';
export type { Attribute, AttributeOwner } from './classfile/attributes.ts';
export { ClassFile, type ClassKind, type InnerClass } from './classfile/class-file.ts';
export type { Code, ExceptionHandler } from './classfile/code.ts';
export type {
  ConstantPool,
  DynamicReference,
  MemberReference,
  MethodHandle,
  NameAndType,
  PoolEntry,
} from './classfile/constant-pool.ts';
export { formatClass, formatField, formatMethod } from './classfile/declarations.ts';
export type { StackMapFrame, VerificationTypeInfo } from './classfile/frame-layouts.ts';
export {
  formatAnnotation,
  formatAnnotationValue,
  formatType,
  javaName,
} from './classfile/java-text.ts';
export { Field, Member, Method, type Parameter, RecordComponent } from './classfile/members.ts';
export type { ModuleDescriptor, ModuleRequirement, PackageDirective } from './classfile/module-descriptor.ts';
export { type PoolIndex, Tag, type TagName } from './classfile/pool-tags.ts';
export {
  type ClassSignature,
  type ClassType,
  type JavaType,
  type MethodSignature,
  parseClassSignature,
  parseFieldDescriptor,
  parseFieldSignature,
  parseMethodDescriptor,
  parseMethodSignature,
  type TypeParameter,
} from './classfile/signatures.ts';
export type { ClassVersion } from './classfile/version.ts';
export type { BasicBlock, ExceptionEdge } from './flow/blocks.ts';
export { ClassFlow, type MethodTypes, type TypeState } from './flow/class-flow.ts';
export { ControlFlow } from './flow/control-flow.ts';
export { stackColumn } from './flow/stack-text.ts';
export type { TypeKind, VerificationType } from './flow/verification-type.ts';
export { disassemble, type PrintOptions, printClass } from './javap/print-class.ts';
export { checkAccess } from './types/access.ts';
export {
  type AnnotatedDeclarations,
  type Annotations,
  type AnnotationTarget,
  classAnnotations,
  findAnnotated,
  withDefaults,
} from './types/annotation-lookup.ts';
export {
  ClassDefinition,
  type FieldDefinition,
  type MemberDefinition,
  type MethodDefinition,
} from './types/class-definition.ts';
export { ClassPath, type ResolvedClass, type Supertypes } from './types/class-path.ts';
export { allFields, allMethods, type Members } from './types/inherited-members.ts';
export {
  resolveField,
  resolveInterfaceMethod,
  resolveMember,
  resolveMethod,
  type SymbolicReference,
} from './types/resolution.ts';
export type { ClassSearch, FoundClass } from './types/search.ts';
export { canOverride, selectMethod, selectSpecialMethod } from './types/selection.ts';
export { commonSuperclass, isSubtype } from './types/subtyping.ts';
export { Unresolved, type UnresolvedReason } from './types/unresolved.ts';
export { type Verification, type VerifyError, verifyClass } from './verify/verify-class.ts';
export type { AttributeList } from './writer/attribute-list.ts';
export { ClassBuilder, type ClassOptions, type WriteOptions } from './writer/class-builder.ts';
export type { CodeBuilder } from './writer/code-builder.ts';
export {
  type CodeInstruction,
  type CodeNode,
  type Handler,
  Label,
  type Mnemonic,
  type SwitchCase,
} from './writer/code-nodes.ts';
export type { CodeTypeAnnotation, LineNumber, Variable } from './writer/code-tables.ts';
export { compactPool } from './writer/compact-pool.ts';
export { type Constant, type Loadable, methodHandle } from './writer/constants.ts';
export type { Emitter } from './writer/emitter.ts';
export type { FieldBuilder, MethodBuilder } from './writer/member-builders.ts';
export type { PoolBuilder } from './writer/pool-builder.ts';
export { renameClass } from './writer/rename-class.ts';
export { type RenameRule, Renaming } from './writer/renaming.ts';
export { stripDebug } from './writer/strip-debug.ts';
