/** Overrides, and the methods that a type owes its bases and interfaces. ECMA-335 II.10.3, II.12.2 and II.22.27 */
import type { Access } from '../types/access.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import { canCast } from '../types/system/casting.ts';
import { owedMethods } from '../types/system/completeness.ts';
import { unmetConstraint } from '../types/system/constraints.ts';
import { type Method, typeArgumentsOf } from '../types/system/members.ts';
import { finalOverride, inheritedSlot, methodIn, startsSlot } from '../types/system/overrides.ts';
import { type DefinedType, idsOf, namesOf } from '../types/system/types.ts';
import type { ExplicitOverride } from '../types/type-definition.ts';
import type { ModuleCheck, Place } from './module-check.ts';

/** The accesses that an override of each may have. Another assembly sees `protected internal` as `protected`. */
const OVERRIDABLE_AS: Readonly<Partial<Record<Access, readonly Access[]>>> = {
  public: ['public'],
  'protected internal': ['public', 'protected internal', 'protected'],
  protected: ['public', 'protected internal', 'protected'],
  internal: ['public', 'protected internal', 'internal'],
};

const STEPS_A_DISPATCH = 8;

/** An override may not ask more of its type arguments than the method that callers see. II.9.9 */
function checkConstraintsKept(check: ModuleCheck, body: Method, declared: Method, place: Place): void {
  const { methodArguments, definition, owner } = declared;
  // A parameter knows its constraints only in terms of its own type's parameters, not of this instance's arguments.
  if (methodArguments.length === 0 || definition === undefined || typeArgumentsOf(owner).length > 0) return;
  const { scope } = body.instantiate(methodArguments);
  for (const [i, parameter] of (body.definition?.genericParameters ?? []).entries()) {
    const unmet = unmetConstraint(parameter, methodArguments[i], scope);
    if (unmet === undefined || !check.tellsTypesApart || !check.isBoundBy(definition.module)) continue;
    throw place.fault(`no constraint that ${declared} lacks`, `a demand for ${unmet}`);
  }
}

/** For a method that overrides by its name and signature. */
export function checkOverride(check: ModuleCheck, definition: MethodDefinition): void {
  if (!definition.isVirtual || definition.isStatic || startsSlot(definition)) return;
  const method = check.system.method(definition);
  const base = method.owner.baseType;
  const slot = inheritedSlot(method.owner, method);
  if (slot === undefined || base?.kind !== 'defined') return;
  const overridden = finalOverride(base, slot);
  // An explicit override in the base has its own name, and its own say over the flags.
  const replaced = overridden.name === slot.name ? overridden : slot;
  const declared = methodIn(base, replaced);
  if (replaced.isFinal && check.isBoundBy(replaced.module))
    throw definition.fault('no override of a final method', `one of ${declared}`);
  if (OVERRIDABLE_AS[replaced.access]?.includes(definition.access) === false && check.isBoundBy(replaced.module)) {
    throw definition.fault(`an override that is at least ${replaced.access}, as ${declared} is`, definition.access);
  }
  checkConstraintsKept(check, method, declared, definition);
}

function hasSignatureOf(body: Method, declared: Method): boolean {
  if (body.isStatic !== declared.isStatic || body.methodArguments.length !== declared.methodArguments.length)
    return false;
  const own = body.signature;
  const { parameters, returnType } = declared.instantiate(body.methodArguments).signature;
  const spell = body.owner.system.mayLackFacade ? namesOf : idsOf;
  if (spell(own.parameters) !== spell(parameters)) return false;
  if (spell([own.returnType]) === spell([returnType])) return true;
  const mayNarrow = !(declared.owner.kind === 'defined' && declared.owner.isInterface) && !own.returnType.isValueType;
  return mayNarrow && canCast(own.returnType, returnType) !== false;
}

function checkExplicitOverride(check: ModuleCheck, type: DefinedType, row: ExplicitOverride, seen: Set<Method>): void {
  const body = type.scope.method(row.body.token);
  const declared = type.scope.method(row.declaration.token);
  const place: Place = body.definition?.module === type.definition.module ? body.definition : type.definition;
  if (body.definition !== undefined && type.ancestor(body.definition.declaringType) === undefined) {
    throw place.fault(`an override that ${type} has`, `${body}`);
  }
  if (body.definition?.isVirtual === false && !body.isStatic) throw place.fault('a virtual override', `${body}`);
  if (declared.definition?.isVirtual === false) throw place.fault('a virtual method to override', `${declared}`);
  if (declared.definition?.isFinal) throw place.fault('no override of a final method', `one of ${declared}`);
  if (canCast(type, declared.owner) === false && check.tellsTypesApart)
    throw place.fault(`a method that ${type} inherits`, `${declared}`);
  // Methods that differ only in their modifiers stay apart, unless they are not found.
  if (seen.has(declared) && declared.definition) throw place.fault(`one override of ${declared}`, 'a second');
  seen.add(declared);
  // Windows metadata pairs each .NET type with the WinRT type that it stands for.
  if (check.module.metadata.root.version.startsWith('WindowsRuntime')) return;
  if (hasSignatureOf(body, declared)) checkConstraintsKept(check, body, declared, place);
  else if (check.tellsTypesApart) {
    const text = (method: Method): string => `${method.signature.returnType} ${method}`;
    throw place.fault(`a body with the signature of ${text(declared)}`, text(body));
  }
}

export function checkExplicitOverrides(check: ModuleCheck, type: DefinedType): void {
  const seen = new Set<Method>();
  for (const row of type.definition.explicitOverrides) checkExplicitOverride(check, type, row, seen);
}

/** A class that is not abstract leaves no abstract method, of its own bases or of its interfaces, without a body. */
export function checkComplete(check: ModuleCheck, type: DefinedType): void {
  for (const method of owedMethods(type, (count) => check.spend(1 + STEPS_A_DISPATCH * count))) {
    if (check.tellsTypesApart && check.isBoundBy(method.definition?.module))
      throw type.definition.fault(`an implementation of ${method}`, 'none');
  }
}
