/** Overrides, and the methods that a type owes its bases and interfaces. ECMA-335 II.10.3, II.12.2 and II.22.27 */
import type { Access } from '../types/access.ts';
import { cached } from '../types/indexes.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import { canCast, isOpaque, lineage } from '../types/system/casting.ts';
import { dispatch } from '../types/system/dispatch.ts';
import { type Method, typeArgumentsOf } from '../types/system/members.ts';
import { definedLineage, finalOverride, inheritedSlot, methodIn, startsSlot } from '../types/system/overrides.ts';
import { type DefinedType, idsOf, type Type } from '../types/system/types.ts';
import type { ExplicitOverride, TypeDefinition } from '../types/type-definition.ts';
import { unmetConstraint } from './generic-rules.ts';
import type { ModuleCheck, Place } from './module-check.ts';

/** The accesses that an override of each may have. Another assembly sees `protected internal` as `protected`. */
const OVERRIDABLE_AS: Readonly<Partial<Record<Access, readonly Access[]>>> = {
  public: ['public'],
  'protected internal': ['public', 'protected internal', 'protected'],
  protected: ['public', 'protected internal', 'protected'],
  internal: ['public', 'protected internal', 'internal'],
};

const STEPS_A_DISPATCH = 8;

/** Even a missing `object` is known to have these. */
const OBJECT_METHODS = ['Equals', 'GetHashCode', 'ToString'];

/** An override may not ask more of its type arguments than the method that callers see. II.9.9 */
function checkConstraintsKept(check: ModuleCheck, body: Method, declared: Method, place: Place): void {
  const { methodArguments, definition, owner } = declared;
  // A parameter knows its constraints only in terms of its own type's parameters, not of this instance's arguments.
  if (methodArguments.length === 0 || definition === undefined || typeArgumentsOf(owner).length > 0) return;
  const { scope } = body.instantiate(methodArguments);
  for (const [i, parameter] of (body.definition?.genericParameters ?? []).entries()) {
    const unmet = unmetConstraint(parameter, methodArguments[i], scope);
    if (unmet === undefined || !check.tellsTypesApart) continue;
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
  if (replaced.isFinal) throw definition.fault('no override of a final method', `one of ${declared}`);
  if (OVERRIDABLE_AS[replaced.access]?.includes(definition.access) === false) {
    throw definition.fault(`an override that is at least ${replaced.access}, as ${declared} is`, definition.access);
  }
  checkConstraintsKept(check, method, declared, definition);
}

function hasSignatureOf(body: Method, declared: Method): boolean {
  if (body.isStatic !== declared.isStatic || body.methodArguments.length !== declared.methodArguments.length)
    return false;
  const own = body.signature;
  const { parameters, returnType } = declared.instantiate(body.methodArguments).signature;
  if (idsOf(own.parameters) !== idsOf(parameters)) return false;
  const mayNarrow = !(declared.owner.kind === 'defined' && declared.owner.isInterface) && !own.returnType.isValueType;
  return own.returnType === returnType || (mayNarrow && canCast(own.returnType, returnType) !== false);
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

/** Whether something that is not found may supply `method`. */
function mayBeSupplied(type: DefinedType, method: Method): boolean {
  const top = lineage(type).at(-1) as Type;
  if (isOpaque(top) || (top.kind === 'unresolved' && OBJECT_METHODS.includes(method.name))) return true;
  const isLost = ({ declaration }: ExplicitOverride): boolean =>
    declaration.name === method.name && declaration.kind !== 'method' && declaration.resolve() === undefined;
  if (definedLineage(type).some(({ definition }) => definition.explicitOverrides.some(isLost))) return true;
  return type.interfacesOf(undefined).length > 0 && method.source.module !== type.definition.module;
}

const ABSTRACT_METHODS = new WeakMap<TypeDefinition, MethodDefinition[]>();

/** A `_VtblGap` only keeps places in a COM interface's table. */
function abstractMethodsOf(type: TypeDefinition): MethodDefinition[] {
  return cached(ABSTRACT_METHODS, type, () =>
    type.methods.filter(({ isAbstract, name }) => isAbstract && !name.startsWith('_VtblGap')),
  );
}

/** A class that is not abstract leaves no abstract method, of its own bases or of its interfaces, without a body. */
export function checkComplete(check: ModuleCheck, type: DefinedType): void {
  const { definition } = type;
  if (definition.isAbstract) return;
  const bases = definedLineage(type.baseType);
  // What a base that is not abstract owes is that base's debt.
  const complete = bases.find((base) => !base.definition.isAbstract);
  const interfaces = [...type.interfaces].filter((owed) => !complete?.interfaces.has(owed));
  for (const owner of [...bases.slice(0, complete && bases.indexOf(complete)), ...interfaces]) {
    if (owner.kind !== 'defined') continue;
    const abstracts = abstractMethodsOf(owner.definition);
    check.spend(1 + STEPS_A_DISPATCH * abstracts.length);
    for (const method of abstracts.map((abstract) => owner.method(abstract))) {
      const { outcome } = dispatch(type, method);
      // Of an interface's method, `abstract` and `ambiguous` fail only when it is called.
      const isOwed = owner.isInterface ? outcome === 'unknown' && !mayBeSupplied(type, method) : outcome === 'abstract';
      if (isOwed && check.tellsTypesApart) throw definition.fault(`an implementation of ${method}`, 'none');
    }
  }
}
