/** Makes references to what was read from other modules. */
import { WriteError } from '../../../binary/write-error.ts';
import type { Token } from '../../metadata/token.ts';
import { isFrameworkAssembly } from '../../types/binding.ts';
import type { FieldDefinition } from '../../types/members.ts';
import type { MethodDefinition } from '../../types/method-definition.ts';
import type { ModuleDefinition } from '../../types/module-definition.ts';
import { outermost } from '../../types/names.ts';
import { valueTypeHint } from '../../types/system/value-type-hints.ts';
import type { TypeDefinition } from '../../types/type-definition.ts';
import type { TypeEntity, TypeReference } from '../../types/type-reference.ts';
import { encodeSignature, encodeType } from '../signature-writer.ts';
import type { ModuleEditor } from './module-editor.ts';
import { type MemberUse, referenceMember } from './uses.ts';

/** Whether `other` is the file that the editor was opened from, perhaps read a second time. */
function isSource({ source }: ModuleEditor, other: ModuleDefinition): boolean {
  if (source === undefined) return false;
  const idOf = ({ tables, token, name }: ModuleDefinition): string => `${tables.Module.Mvid(token)} ${name}`;
  return source === other || idOf(source) === idOf(other);
}

/**
 * The framework's types are defined in one assembly and compiled against through another. So a reference that the
 * module already has is preferred: to the type itself, and then to an assembly that forwards it.
 */
function importNamed(module: ModuleEditor, type: TypeDefinition | TypeReference): Token {
  const { references, source, builder } = module;
  const { fullName } = type;
  const scope = type.kind === 'typeReference' ? type.scope : undefined;
  const assembly = (scope?.kind === 'assemblyReference' ? scope : type.module.assembly)?.name;
  if (assembly === undefined)
    throw new WriteError('is in a module that has no assembly, so it cannot be imported', fullName);
  if (assembly.name === module.assembly?.name) {
    // The other module knows a type by the name that it had before any renaming.
    const defined = source?.findType(fullName) ?? module.findType(fullName);
    if (defined !== undefined) return defined.token;
  }
  if (isFrameworkAssembly(assembly)) {
    const known = references.named(fullName).find((row) => references.isInFramework(row));
    if (known !== undefined) return known;
    const topLevel = outermost<TypeDefinition | TypeReference>(type).fullName;
    const forwarder = source?.assemblyReferences.find(
      (one) =>
        isFrameworkAssembly(one.name) && builder.tables.AssemblyRef.has(one.token) && one.resolve()?.findType(topLevel),
    );
    if (forwarder !== undefined) return references.inScope(forwarder.token, fullName);
  }
  return references.inScope(references.assembly(assembly), fullName);
}

export function importType(module: ModuleEditor, type: TypeEntity): Token {
  if (isSource(module, type.module)) return type.token;
  if (type.kind === 'typeSpecification') {
    const Signature = encodeType(type.signature, (token) => importType(module, type.module.type(token)));
    return module.builder.tables.TypeSpec.intern({ Signature });
  }
  const token = importNamed(module, type);
  const definition = type.resolve();
  const isValueType = definition?.isValueType ?? (type.kind === 'typeReference' ? valueTypeHint(type) : undefined);
  if (isValueType === undefined) return token;
  const underlying = definition?.enumUnderlyingType;
  return module.references.remember(token, { isValueType, ...(underlying && { underlying }) });
}

export function importMember(module: ModuleEditor, member: FieldDefinition | MethodDefinition): MemberUse {
  if (isSource(module, member.module)) return module.member(member.token);
  const signature = member.kind === 'field' ? ({ kind: 'field', type: member.type } as const) : member.signature;
  const blob = encodeSignature(signature, (token) => importType(module, member.module.type(token)));
  return referenceMember(module.typeAt(importType(module, member.declaringType)), member.name, blob);
}
