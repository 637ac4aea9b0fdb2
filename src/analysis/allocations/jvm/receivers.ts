/* The classes that an object may have, when only a supertype is known. */
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { type MadeLambda, nestOf } from '../../source/jvm/class-uses.ts';
import { dynamicResult } from './declared-values.ts';
import type { InputClasses } from './input-classes.ts';
import { asReference, declared, type Shape } from './values.ts';

/** Only its own package can extend a buffer, though before Java 19 its file does not say so. */
function buffersOf(element: string): string[] {
  const named = (kind: string, ...endings: string[]): string[] =>
    endings.map((ending) => `java/nio/${kind}${element}Buffer${ending}`);
  if (element === 'Byte') return [...named('Heap', '', 'R'), ...named('Direct', '', 'R')];
  return [
    ...named('Heap', '', 'R'),
    ...named('Direct', 'S', 'U', 'RS', 'RU'),
    ...named('ByteBufferAs', 'B', 'L', 'RB', 'RL'),
    ...(element === 'Char' ? named('String', '') : []),
  ];
}

/** The interfaces through which the JDK's packages call each other, and the class inside which each is implemented. */
const SECRET_HOSTS: Readonly<Record<string, string>> = {
  'jdk/internal/access/JavaLangAccess': 'java/lang/System',
  'jdk/internal/access/JavaNioAccess': 'java/nio/Buffer',
};

export function isInstantiable({ classFile }: ClassDefinition): boolean {
  return (classFile.accessFlags & (Access.abstract | Access.interface)) === 0;
}

export function shapesOfLambda({ call }: MadeLambda): readonly Shape[] {
  return asReference(dynamicResult(call, () => call.parameters.map(declared))).shapes;
}

/** A `Random` may be a `SecureRandom` in a program that uses one. */
function namedSubclasses(classPath: ClassPath, inputs: InputClasses, name: string): string[] {
  return [...inputs.named.owners].filter((other) => {
    const type = inputs.has(other) ? undefined : classPath.find(other);
    return type !== undefined && isInstantiable(type) && isSubtype(classPath, other, name) === true;
  });
}

/** Every direct subtype that a library's class can have, if its own file tells. */
function closedSubtypes(classPath: ClassPath, type: ClassDefinition): readonly string[] | undefined {
  const { name, classFile } = type;
  const permitted = type.read(({ pool }) =>
    classFile.attribute('PermittedSubclasses')?.classes.map((at) => pool.className(at)),
  );
  if (permitted !== undefined) return permitted;
  const [, element] = /^java\/nio\/(Byte|Char|Short|Int|Long|Float|Double)Buffer$/.exec(name) ?? [];
  if (element !== undefined) return buffersOf(element);
  const isNested = !(classFile.accessFlags & Access.public) && type.read(() => classFile.findAttribute('NestHost'));
  const host = isNested ? type : Object.hasOwn(SECRET_HOSTS, name) ? classPath.find(SECRET_HOSTS[name]) : undefined;
  if (host === undefined) return undefined;
  const nest = nestOf(host, (member) => classPath.find(member));
  return nest.flatMap((member) => (member && isSubtype(classPath, member.name, name) === true ? member.name : []));
}

/**
 * Exact shapes for a subtype of `name`: the class itself, those of the inputs, and those of a library that it declares or
 * the inputs name. Undefined where that list would be a guess: for `Object`, and a library's interfaces and abstract classes.
 */
export function receiversOf(classPath: ClassPath, inputs: InputClasses, name: string): Shape[] | undefined {
  if (name === OBJECT) return undefined;
  const names = new Set([name]);
  const shapes: Shape[] = [];
  // A Set's iterator also visits what is added on the way.
  for (const next of names) {
    const type = classPath.find(next);
    if (type === undefined) return undefined;
    const isInput = inputs.has(next);
    const declaredSubtypes = isInput ? [] : closedSubtypes(classPath, type);
    if (declaredSubtypes === undefined && !isInstantiable(type)) return undefined;
    if (type.isInterface && inputs.named.mayBeProxied(next)) return undefined;
    const isExtensible =
      declaredSubtypes === undefined && next === name && !(type.classFile.accessFlags & Access.final);
    for (const subclass of isExtensible ? namedSubclasses(classPath, inputs, name) : []) names.add(subclass);
    // The subtypes of an input were found together with it.
    const found = isInput && next !== name ? [] : [...inputs.subtypes(next)].filter((other) => inputs.has(other));
    for (const subtype of [...(declaredSubtypes ?? []), ...found]) names.add(subtype);
    if (isInstantiable(type)) shapes.push({ name: next, isExact: true });
    for (const lambda of type.isInterface ? inputs.lambdas(next) : []) shapes.push(...shapesOfLambda(lambda));
  }
  return shapes.length > 0 ? shapes : undefined;
}
