/** The rules for one field, method, property or event. ECMA-335 II.22.13, II.22.15, II.22.26, II.22.33 and II.22.34 */
import { hasFlag } from '../../binary/flags.ts';
import { hex } from '../../binary/text.ts';
import * as Flags from '../metadata/flags.ts';
import { NIL } from '../metadata/token.ts';
import { withoutModifiers } from '../signatures/type-signature.ts';
import type { EventDefinition, FieldDefinition, PropertyDefinition } from '../types/members.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import { isByRefLike } from '../types/system/constraints.ts';
import { checkGenericParameters, checkTypeUse, checkVariance } from './generic-rules.ts';
import type { ModuleCheck } from './module-check.ts';
import { RowFlags } from './row-flags.ts';
import { checkSignature, checkTypeSignature } from './signature-rules.ts';

type MethodFlags = RowFlags<keyof typeof Flags.MethodAttributes>;

const ACCESSES = Object.keys(Flags.MemberAccess) as (keyof typeof Flags.MemberAccess)[];

function checkFieldData({ module, system, layouts }: ModuleCheck, field: FieldDefinition): void {
  const { FieldRVA } = module.tables;
  const row = FieldRVA.firstWhere('Field', field.token);
  if (row === NIL) return;
  const { type } = system.field(field);
  const storage = layouts.storageOf(type);
  if (storage?.holdsReferences) throw field.fault('a type with no references, for data in the file', `${type}`);
  const rva = FieldRVA.RVA(row);
  // C++/CLI has `__ImageBase`, a field at the very start of the image.
  if (rva === 0 || module.file.module.image.sectionOf(rva) !== undefined) return;
  throw FieldRVA.columns.RVA.fault(row, 'an address inside a section', hex(rva));
}

export function checkField(check: ModuleCheck, field: FieldDefinition): void {
  const { module, declaringType: owner } = field;
  const { Field, Constant, FieldMarshal, FieldRVA } = module.tables;
  const flags = new RowFlags(Field.columns.Flags, field.token, Flags.FieldAttributes);
  flags.needOneOf('a field', ...ACCESSES);
  if (field.isLiteral) {
    flags.need('a constant', 'Static');
    flags.forbid('a constant', 'InitOnly', 'HasFieldRVA');
  }
  if (flags.has('RTSpecialName')) flags.need('a field with RTSpecialName', 'SpecialName');
  if (flags.has('HasFieldRVA')) flags.need('a field with data in the file', 'Static');
  if (owner.isInterface) flags.need('a field of an interface', 'Static');
  if (owner === module.globalType) flags.need('a global field', 'Static');
  flags.announces('HasDefault', Constant.columns.Parent);
  flags.announces('HasFieldMarshal', FieldMarshal.columns.Parent);
  flags.announces('HasFieldRVA', FieldRVA.columns.Field);

  checkTypeSignature(module, field.type, 'field', field);
  const { type, owner: holder } = check.system.field(field);
  checkTypeUse(check, type, field);
  if ((type.kind === 'byref' || isByRefLike(type)) && (field.isStatic || !isByRefLike(holder))) {
    throw field.fault(`${type} only as an instance field of a ref struct`, `a field of ${holder}`);
  }
  checkFieldData(check, field);
}

function checkDispatchFlags(method: MethodDefinition, flags: MethodFlags): void {
  const { module, declaringType: owner } = method;
  flags.needOneOf('a method', ...ACCESSES);
  if (flags.has('Abstract')) flags.need('an abstract method', 'Virtual');
  if (!owner.isAbstract) flags.forbid('a method of a type that is not abstract', 'Abstract');
  if (method.isStatic && !owner.isInterface) flags.forbid('a static method outside an interface', 'Virtual');
  if (!method.isVirtual) flags.forbid('a method that is not virtual', 'NewSlot');
  if (flags.has('PInvokeImpl')) flags.need('an import', 'Static');
  if (owner === module.globalType) flags.need('a global method', 'Static');
}

function checkConstructor(method: MethodDefinition, flags: MethodFlags): void {
  const { name, signature, declaringType: owner } = method;
  if (!method.isConstructor) {
    if (!name.startsWith('_VtblGap') && !name.startsWith('_Deleted')) flags.forbid(`a method ${name}`, 'RTSpecialName');
    return;
  }
  flags.need('a constructor', 'SpecialName', 'RTSpecialName');
  flags.forbid('a constructor', 'Virtual');
  const { returnType, parameters, genericParameterCount } = signature;
  const result = withoutModifiers(returnType);
  if (result.kind !== 'primitive' || result.name !== 'void') throw method.fault('void from a constructor', 'a value');
  if (genericParameterCount > 0) throw method.fault('a constructor that is not generic', 'type parameters');
  if (name === '.cctor') {
    flags.need('a type initialiser', 'Static');
    if (parameters.length > 0) throw method.fault('no parameter for a type initialiser', `${parameters.length}`);
  } else {
    flags.forbid('an instance constructor', 'Static');
    if (owner.isInterface) throw method.fault('no instance constructor in an interface', 'one');
  }
}

function checkImplementation(method: MethodDefinition, flags: MethodFlags): void {
  const { module, token, declaringType: owner } = method;
  const { RVA, columns } = module.tables.MethodDef;
  const code = new RowFlags(columns.ImplFlags, token, Flags.MethodImplAttributes);
  const isCom = hasFlag(owner.flags, Flags.TypeAttributes.Import | Flags.TypeAttributes.WindowsRuntime);
  if (owner.isValueType) code.forbid('a method of a value type', 'Synchronized');
  if (owner.typeKind !== 'delegate' && !isCom && !code.has('InternalCall')) {
    code.forbid('a method outside a delegate', 'Runtime');
  }
  // C++/CLI imports the native functions of its own image by their address.
  if (RVA(token) === 0) flags.announces('PInvokeImpl', module.tables.ImplMap.columns.MemberForwarded);
  code.forbid('a method', 'OPTIL');
  if (code.has('Unmanaged')) code.need('an unmanaged method', 'Native');
  const isSupplied = method.isAbstract || code.has('Runtime') || code.has('InternalCall');
  if (isSupplied && RVA(token) !== 0) {
    throw columns.RVA.fault(
      token,
      'no body for a method that is abstract or that the runtime supplies',
      hex(RVA(token)),
    );
  }
  if (RVA(token) !== 0 || isSupplied || isCom || flags.has('PInvokeImpl')) return;
  if (method.hasAttribute('System.Runtime.CompilerServices.UnsafeAccessorAttribute')) return;
  throw columns.RVA.fault(token, 'a body for a method that is neither abstract nor imported', 'none');
}

function checkParameterRows({ module, token, signature }: MethodDefinition): void {
  const { Param, Constant, FieldMarshal } = module.tables;
  const { length } = signature.parameters;
  for (const row of module.metadata.paramsOf(token)) {
    const sequence = Param.Sequence(row);
    if (sequence > length) throw Param.columns.Sequence.fault(row, `at most ${length}`, `${sequence}`);
    const flags = new RowFlags(Param.columns.Flags, row, Flags.ParamAttributes);
    flags.announces('HasDefault', Constant.columns.Parent);
    flags.announces('HasFieldMarshal', FieldMarshal.columns.Parent);
  }
}

function checkMethodSignature(check: ModuleCheck, method: MethodDefinition, flags: MethodFlags): void {
  const { signature, genericParameters, declaringType: owner } = method;
  const { convention, hasThis, genericParameterCount, fixedParameterCount } = signature;
  checkSignature(method.module, signature, method);
  if (hasThis) flags.forbid('a method whose signature has this', 'Static');
  else flags.need('a method whose signature has no this', 'Static');
  if (convention !== 'default' && convention !== 'vararg') throw method.fault('a managed convention', convention);
  if (signature.explicitThis) throw method.fault('EXPLICITTHIS only for a function pointer', 'a method with it');
  if (fixedParameterCount < signature.parameters.length) throw method.fault('no sentinel in a definition', 'one');
  if (genericParameterCount !== genericParameters.length) {
    throw method.fault(`${genericParameterCount} GenericParam rows`, `${genericParameters.length}`);
  }
  if (genericParameters.length + owner.genericParameters.length > 0) {
    flags.forbid('a generic method or a method of a generic type', 'PInvokeImpl');
    if (convention === 'vararg') throw method.fault('fixed parameters in a generic type', convention);
  }
  checkGenericParameters(check, method);
  const { returnType, parameters } = check.system.method(method).signature;
  checkTypeUse(check, returnType, method);
  for (const parameter of parameters) checkTypeUse(check, parameter, method);
  if ((method.isStatic && !method.isVirtual) || method.isConstructor) return;
  checkVariance(returnType, 'out', method);
  for (const parameter of parameters) checkVariance(parameter, 'in', method);
}

/** All but its body. */
export function checkMethod(check: ModuleCheck, method: MethodDefinition): void {
  const flags = new RowFlags(method.module.tables.MethodDef.columns.Flags, method.token, Flags.MethodAttributes);
  checkDispatchFlags(method, flags);
  checkMethodSignature(check, method, flags);
  checkConstructor(method, flags);
  checkImplementation(method, flags);
  checkParameterRows(method);
}

export function checkProperty(check: ModuleCheck, property: PropertyDefinition): void {
  const { module, signature, declaringType } = property;
  const { scope } = check.system.defined(declaringType);
  checkSignature(module, signature, property);
  for (const type of scope.typesOf([signature.type, ...signature.parameters])) checkTypeUse(check, type, property);
}

export function checkEvent(check: ModuleCheck, event: EventDefinition): void {
  if (event.adder === undefined) throw event.fault('an add method', 'none');
  if (event.remover === undefined) throw event.fault('a remove method', 'none');
  const type = event.type && check.system.defined(event.declaringType).scope.type(event.type.token);
  if (type?.isValueType) throw event.fault('a class as the type of an event', `${type}`);
}
