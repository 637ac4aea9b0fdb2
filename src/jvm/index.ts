/** `bytelens/jvm`: read and write class files. */
export { FormatError } from '../binary/errors.ts';
export { WriteError } from '../binary/write-error.ts';
export type { Instruction } from './bytecode/instruction.ts';
export type { InstructionCursor } from './bytecode/instruction-cursor.ts';
export { OPCODES, type Opcode, opcodeNamed } from './bytecode/opcodes.ts';
export { Access } from './classfile/access-flags.ts';
export type { Annotation, AnnotationValue, TypeAnnotation } from './classfile/annotations.ts';
export { ATTRIBUTES, type AttributeName, type AttributeValue } from './classfile/attribute-layouts.ts';
export type { Attribute } from './classfile/attributes.ts';
export { ClassFile, type InnerClass } from './classfile/class-file.ts';
export type { Code } from './classfile/code.ts';
export type { ConstantPool, MemberReference, PoolEntry } from './classfile/constant-pool.ts';
export { formatClass, formatField, formatMethod } from './classfile/declarations.ts';
export { formatAnnotation, formatAnnotationValue, formatType, javaName } from './classfile/java-text.ts';
export { Field, Method, type Parameter, RecordComponent } from './classfile/members.ts';
export type { ModuleDescriptor } from './classfile/module-descriptor.ts';
export { type PoolIndex, Tag } from './classfile/pool-tags.ts';
export {
  type ClassSignature,
  type JavaType,
  type MethodSignature,
  parseClassSignature,
  parseFieldDescriptor,
  parseFieldSignature,
  parseMethodDescriptor,
  parseMethodSignature,
} from './classfile/signatures.ts';
export type { BasicBlock } from './flow/blocks.ts';
export { ClassFlow, type MethodTypes, type TypeState } from './flow/class-flow.ts';
export { ControlFlow } from './flow/control-flow.ts';
export { stackColumn } from './flow/stack-text.ts';
export type { VerificationType } from './flow/verification-type.ts';
export { disassemble, type PrintOptions } from './javap/print-class.ts';
export { checkAccess } from './types/access.ts';
export { classAnnotations, findAnnotated, withDefaults } from './types/annotation-lookup.ts';
export {
  ClassDefinition,
  type FieldDefinition,
  type MemberDefinition,
  type MethodDefinition,
} from './types/class-definition.ts';
export { ClassPath } from './types/class-path.ts';
export { allFields, allMethods } from './types/inherited-members.ts';
export { resolveField, resolveInterfaceMethod, resolveMember, resolveMethod } from './types/resolution.ts';
export type { ClassSearch } from './types/search.ts';
export { canOverride, selectMethod, selectSpecialMethod } from './types/selection.ts';
export { commonSuperclass, isSubtype } from './types/subtyping.ts';
export { Unresolved } from './types/unresolved.ts';
export { type Verification, type VerifyError, verifyClass } from './verify/verify-class.ts';
export { ClassBuilder, type ClassOptions, type WriteOptions } from './writer/class-builder.ts';
export type { CodeBuilder } from './writer/code-builder.ts';
export { type CodeInstruction, type CodeNode, Label, type Mnemonic } from './writer/code-nodes.ts';
export { compactPool } from './writer/compact-pool.ts';
export { type Constant, methodHandle } from './writer/constants.ts';
export type { Emitter } from './writer/emitter.ts';
export type { FieldBuilder, MethodBuilder } from './writer/member-builders.ts';
export { renameClass } from './writer/rename-class.ts';
export { type RenameRule, Renaming } from './writer/renaming.ts';
export { stripDebug } from './writer/strip-debug.ts';
