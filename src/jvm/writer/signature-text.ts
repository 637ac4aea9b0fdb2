/* The inverse of classfile/signatures.ts. Each function can give the classes other names on the way. */
import {
  type ClassSignature,
  type ClassType,
  type JavaType,
  type MethodSignature,
  PRIMITIVE_NAMES,
  type TypeParameter,
} from '../classfile/signatures.ts';

type Rename = (name: string) => string;

const LETTERS = new Map(Object.entries(PRIMITIVE_NAMES).map(([letter, name]) => [name, letter]));

function listText(types: readonly JavaType[], rename: Rename, before = ''): string {
  return types.map((type) => before + typeText(type, rename)).join('');
}

/** A class that is no longer named after its outer class cannot be written as a part of it. */
function classText({ name, outer, typeArguments }: ClassType, rename: Rename): string {
  const renamed = rename(name);
  const prefix = outer && `${rename(outer.name)}$`;
  const isPart = outer !== undefined && prefix !== undefined && renamed.startsWith(prefix);
  const head = isPart ? `${classText(outer, rename)}.${renamed.slice(prefix.length)}` : renamed;
  return typeArguments.length === 0 ? head : `${head}<${listText(typeArguments, rename)}>`;
}

export function typeText(type: JavaType, rename: Rename = (name) => name): string {
  switch (type.kind) {
    case 'class':
      return `L${classText(type, rename)};`;
    case 'primitive':
      return `${LETTERS.get(type.name)}`;
    case 'array':
      return `[${typeText(type.component, rename)}`;
    case 'variable':
      return `T${type.name};`;
    case 'wildcard':
      return type.bound === undefined ? '*' : (type.relation === 'super' ? '-' : '+') + typeText(type.bound, rename);
  }
}

function parametersText(parameters: readonly TypeParameter[], rename: Rename): string {
  const texts = parameters.map(
    ({ name, classBound, interfaceBounds }) =>
      `${name}:${classBound ? typeText(classBound, rename) : ''}${listText(interfaceBounds, rename, ':')}`,
  );
  return texts.length === 0 ? '' : `<${texts.join('')}>`;
}

export function signatureText(signature: MethodSignature | ClassSignature, rename: Rename): string {
  const head = parametersText(signature.typeParameters, rename);
  if ('interfaces' in signature) {
    const { superclass, interfaces } = signature;
    return head + (superclass ? typeText(superclass, rename) : '') + listText(interfaces, rename);
  }
  const { parameters, returnType, throws } = signature;
  return `${head}(${listText(parameters, rename)})${typeText(returnType, rename)}${listText(throws, rename, '^')}`;
}
