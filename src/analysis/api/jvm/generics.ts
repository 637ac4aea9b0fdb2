/** Generic signatures as text that two versions can be compared by. Renaming a type variable changes nothing in it. */

import { oncePer } from '../../../binary/maps.ts';
import type { ClassFile } from '../../../jvm/classfile/class-file.ts';
import { Field, type Method } from '../../../jvm/classfile/members.ts';
import type { JavaType, TypeParameter } from '../../../jvm/classfile/signatures.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';

type Variables = ReadonlyMap<string, string>;

const classVariables = oncePer(
  (classFile: ClassFile): Variables => positions(classFile.genericType.typeParameters, '!'),
);

function positions(parameters: readonly TypeParameter[], mark: string): Map<string, string> {
  return new Map(parameters.map(({ name }, at) => [name, mark + at]));
}

class Speller {
  readonly #ofClass: Variables;
  readonly #ofMethod: Variables;

  constructor(classFile: ClassFile, methodParameters: readonly TypeParameter[] = []) {
    this.#ofClass = classVariables(classFile);
    this.#ofMethod = positions(methodParameters, '!!');
  }

  /** Empty for a raw type, or one that is not generic at all. */
  part(type: JavaType): string {
    const text = this.#type(type);
    return /[<!]/.test(text) ? text : '';
  }

  parameters(parameters: readonly TypeParameter[]): string {
    const bounds = parameters.map(({ classBound, interfaceBounds }) => {
      const all = [classBound ?? [], interfaceBounds].flat().map((bound) => this.#type(bound));
      return `<${all.filter((bound) => bound !== OBJECT).sort()}>`;
    });
    return bounds.join('');
  }

  #type(type: JavaType): string {
    switch (type.kind) {
      case 'class': {
        const head = type.outer?.typeArguments.length ? `${this.#type(type.outer)}.${type.name}` : type.name;
        return type.typeArguments.length === 0
          ? head
          : `${head}<${type.typeArguments.map((each) => this.#type(each))}>`;
      }
      case 'array':
        return `${this.#type(type.component)}[]`;
      case 'wildcard': {
        const bound = type.bound === undefined ? OBJECT : this.#type(type.bound);
        return type.relation === 'extends' && bound === OBJECT ? '?' : `? ${type.relation} ${bound}`;
      }
      case 'variable':
        return this.#ofMethod.get(type.name) ?? this.#ofClass.get(type.name) ?? `!${type.name}`;
      default:
        return type.name;
    }
  }
}

export function classGenerics(classFile: ClassFile): Map<string, string> {
  const { typeParameters, superclass, interfaces } = classFile.genericType;
  const speller = new Speller(classFile);
  const supertypes = [superclass ?? [], interfaces].flat().filter((type) => type.kind === 'class');
  return new Map([
    ['', speller.parameters(typeParameters)],
    ...supertypes.map((type) => [type.name, speller.part(type)] as const),
  ]);
}

const RAW: ReadonlyMap<string, string> = new Map([['', '']]);

export function memberGenerics(member: Field | Method, classFile: ClassFile): ReadonlyMap<string, string> {
  if (member.findAttribute('Signature') === undefined) return RAW;
  if (member instanceof Field) return new Map([['', new Speller(classFile).part(member.genericType)]]);
  const { typeParameters, parameters, returnType } = member.genericType;
  const speller = new Speller(classFile, typeParameters);
  // Compilers differ in whether they list the parameters that they add, which come first and are raw.
  const parts = [...parameters, returnType].map((type) => speller.part(type)).join(';');
  return new Map([['', speller.parameters(typeParameters) + parts.replace(/^;+/, '')]]);
}
