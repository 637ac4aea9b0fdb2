import { ARRAY_INTERFACES, arrayName, componentName, dimensionsOf, isArrayName, OBJECT } from './class-names.ts';
import type { ClassPath, Supertype } from './class-path.ts';
import { Unresolved } from './unresolved.ts';

/** A missing class still has a name, which may be all that a question needs. */
export function nameOf(type: Supertype): string | undefined {
  return type instanceof Unresolved ? type.missingClass : type.name;
}

/** How many levels of arrays of references two types share. */
export function sharedDimensions(a: string, b: string): number {
  const shared = Math.min(dimensionsOf(a), dimensionsOf(b));
  const holdsReferences = (name: string): boolean => name[shared] === '[' || name[shared] === 'L';
  return shared === 0 || (holdsReferences(a) && holdsReferences(b)) ? shared : shared - 1;
}

/** Whether `name` is among `types`; unknown if it is not and one that may have supertypes is missing. */
export function isAmong(types: readonly Supertype[], name: string): boolean | Unresolved {
  return types.some((type) => nameOf(type) === name) || (types.find(isMissingBelowObject) ?? false);
}

/** Whether a value of class or array type `name` is an instance of `supertype` (JVMS 6.5 checkcast). */
export function isSubtype(classPath: ClassPath, name: string, supertype: string): boolean | Unresolved {
  if (name === supertype || supertype === OBJECT) return true;
  const depth = sharedDimensions(name, supertype);
  if (depth > 0) return isSubtype(classPath, `${componentName(name, depth)}`, `${componentName(supertype, depth)}`);
  if (isArrayName(name)) return ARRAY_INTERFACES.includes(supertype);
  if (isArrayName(supertype) || name === OBJECT) return false;
  const type = classPath.load(name);
  if (type instanceof Unresolved) return type;
  const isClass = classPath.find(supertype)?.isInterface === false;
  return isAmong(isClass ? classPath.lineage(type) : classPath.ancestry(type), supertype);
}

/** The nearest class or array type above both, as a verifier merges them (JVMS 4.10.2.2): interfaces meet at Object. */
export function commonSuperclass(classPath: ClassPath, a: string, b: string): string | Unresolved {
  if (a === b) return a;
  const depth = sharedDimensions(a, b);
  if (depth > 0) {
    const element = commonSuperclass(classPath, `${componentName(a, depth)}`, `${componentName(b, depth)}`);
    return element instanceof Unresolved ? element : '['.repeat(depth - 1) + arrayName(element);
  }
  if (a === OBJECT || b === OBJECT || isArrayName(a) || isArrayName(b)) return OBJECT;
  const [first, second] = [a, b].map((name) => {
    const type = classPath.load(name);
    return type instanceof Unresolved ? [type] : classPath.lineage(type);
  });
  const above = new Set(first.map(nameOf));
  const common = second.map(nameOf).find((name) => above.has(name));
  if (common !== undefined) return common;
  // An interface has no superclass but Object, whatever the missing class may be.
  const isInterface = [first[0], second[0]].some((type) => !(type instanceof Unresolved) && type.isInterface);
  return isInterface ? OBJECT : ([...first, ...second].find(isMissingBelowObject) ?? OBJECT);
}

function isMissingBelowObject(type: Supertype): type is Unresolved {
  return type instanceof Unresolved && type.missingClass !== OBJECT;
}
