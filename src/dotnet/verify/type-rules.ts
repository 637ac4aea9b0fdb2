/** What a type's own row, its base and its interfaces must be. ECMA-335 II.22.37, II.10 and II.14 */
import { TypeAttributes } from '../metadata/flags.ts';
import type { DefinedType, Type } from '../types/system/types.ts';
import type { TypeDefinition } from '../types/type-definition.ts';
import { checkAccess } from './access-rules.ts';
import { checkGenericParameters, checkTypeUse, checkVariance } from './generic-rules.ts';
import type { ModuleCheck } from './module-check.ts';
import { RowFlags } from './row-flags.ts';
import { checkToken } from './row-rules.ts';

/** Only the core library may derive from these. */
const RESERVED_BASES = ['System.Array', 'System.Delegate'];

function checkFlags(definition: TypeDefinition): void {
  const flags = new RowFlags(definition.module.tables.TypeDef.columns.Flags, definition.token, TypeAttributes);
  if (definition.declaringType === undefined) flags.needOneOf('a type that is not nested', 'NotPublic', 'Public');
  else flags.forbid('a nested type', 'NotPublic', 'Public');
  if (definition.isInterface) {
    flags.need('an interface', 'Abstract');
    flags.forbid('an interface', 'Sealed');
  } else if (definition.typeKind !== 'class') {
    flags.need(`${definition.typeKind === 'enum' ? 'an' : 'a'} ${definition.typeKind}`, 'Sealed');
  }
  if (definition.genericParameters.length > 0) flags.forbid('a generic type', 'ExplicitLayout');
}

function checkSupertype(check: ModuleCheck, { definition }: DefinedType, supertype: Type): void {
  checkTypeUse(check, supertype, definition);
  if (supertype.kind === 'defined') checkAccess(check, definition, supertype.definition, definition);
}

function checkBase(check: ModuleCheck, type: DefinedType): void {
  const { definition, baseType: base } = type;
  if (type.isInterface) {
    const declared = definition.baseType && type.scope.type(definition.baseType.token);
    if (declared && declared.primitive !== 'object') throw definition.fault('no base for an interface', `${declared}`);
    return;
  }
  if (base === undefined) {
    if (definition === definition.module.globalType || definition.fullName === 'System.Object') return;
    throw definition.fault('a base type', 'none');
  }
  const isSealed = base.kind === 'defined' ? base.definition.isSealed : base.isValueType || base.primitive === 'string';
  if (base.kind === 'defined' && base.isInterface)
    throw definition.fault('a class as its base', `the interface ${base}`);
  if (isSealed && check.isBoundBy(base.kind === 'defined' ? base.definition.module : undefined))
    throw definition.fault('a base that is not sealed', `${base}`);
  if (RESERVED_BASES.some((name) => base === check.system.core(name)) && !check.system.isCore(definition)) {
    throw definition.fault('a base that any type may have', `${base}`);
  }
  if (base.kind === 'defined' && base.typeArguments.length > 0 && definition.baseType?.kind !== 'typeSpecification') {
    throw definition.fault('type arguments for its base', `${base.fullName} alone`);
  }
  checkSupertype(check, type, base);
}

function checkInterfaces(check: ModuleCheck, type: DefinedType): void {
  const { definition } = type;
  for (const declared of type.declaredInterfaces) {
    const mayBeInterface = declared.kind === 'defined' ? declared.isInterface : declared.kind === 'unresolved';
    if (!mayBeInterface || declared.primitive !== undefined) throw definition.fault('an interface', `${declared}`);
    checkSupertype(check, type, declared);
    checkVariance(declared, 'out', definition);
  }
  // Gathering them finds a cycle.
  void type.interfaces;
}

function checkEnum(type: DefinedType): void {
  const { definition } = type;
  const values = definition.fields.filter(({ isStatic }) => !isStatic);
  if (values.length !== 1) throw definition.fault('one instance field in an enum', `${values.length}`);
  const { type: value } = type.field(values[0]);
  if (value.primitive === undefined || !value.isValueType) throw values[0].fault('a number under an enum', `${value}`);
  const [method] = definition.methods;
  if (method !== undefined) throw method.fault('no method in an enum', method.name);
  const variable = definition.fields.find(({ isStatic, isLiteral }) => isStatic && !isLiteral);
  if (variable !== undefined) throw variable.fault('only constants as the static fields of an enum', variable.name);
}

function checkDelegate(definition: TypeDefinition): void {
  for (const name of ['.ctor', 'Invoke']) {
    if (definition.methodsNamed(name).length === 0) throw definition.fault(`a method ${name} in a delegate`, 'none');
  }
}

export function checkType(check: ModuleCheck, type: DefinedType): void {
  const { definition } = type;
  checkFlags(definition);
  checkGenericParameters(check, definition);
  for (const named of [definition.baseType ?? [], definition.interfaces].flat())
    checkToken(check, named.token, definition);
  checkBase(check, type);
  checkInterfaces(check, type);
  if (definition.typeKind === 'enum') checkEnum(type);
  if (definition.typeKind === 'delegate') checkDelegate(definition);
}
