/** The names of types as reflection spells them, which is how attribute blobs hold them. The inverse of `parseTypeName`. */
import { LIMITS } from '../../../binary/limits.ts';
import { checkWrittenLimit, WriteError } from '../../../binary/write-error.ts';
import { formatAssemblyName } from '../../metadata/assembly-name.ts';
import { NIL, type Token, tableOf } from '../../metadata/token.ts';
import { escapeName, type TypeName } from '../../signatures/type-name.ts';
import type { TypeSignature } from '../../signatures/type-signature.ts';
import { qualify } from '../../types/names.ts';
import { PRIMITIVES } from '../../types/primitives.ts';
import type { ModuleBuilder } from '../module-builder.ts';
import { decodeType } from '../signature-writer.ts';
import type { ModuleEditor } from './module-editor.ts';

/** A `serialised` name is escaped, and says which assembly each type is in. */
type NameForm = 'plain' | 'serialised';

interface TypePath {
  /** From the outermost type inwards, each with its namespace. */
  readonly names: readonly string[];
  /** The outermost TypeRef's resolution scope. `NIL` for a TypeDef. */
  readonly scope: Token;
}

export function enclosingType({ tables }: ModuleBuilder, type: Token): Token {
  const [row] = tables.NestedClass.where('NestedClass', type);
  return row === undefined ? NIL : tables.NestedClass.get(row, 'EnclosingClass');
}

/** Of a TypeDef or a TypeRef. */
export function pathOf(builder: ModuleBuilder, type: Token): TypePath {
  const { TypeDef, TypeRef } = builder.tables;
  const isDefined = tableOf(type) === TypeDef.number;
  const names: string[] = [];
  let next = type;
  do {
    names.unshift(
      isDefined
        ? qualify(TypeDef.get(next, 'TypeNamespace'), TypeDef.get(next, 'TypeName'))
        : qualify(TypeRef.get(next, 'TypeNamespace'), TypeRef.get(next, 'TypeName')),
    );
    checkWrittenLimit('nesting', names.length, names[0]);
    const outer = isDefined ? enclosingType(builder, next) : TypeRef.get(next, 'ResolutionScope');
    next = outer === next ? NIL : outer;
  } while (next !== NIL && tableOf(next) === tableOf(type));
  return { names, scope: next };
}

/** With `+` before each nested type. */
export function fullNameOf(builder: ModuleBuilder, type: Token): string {
  return pathOf(builder, type).names.join('+');
}

export function formatTypeName(type: TypeName, form: NameForm): string {
  const names = [qualify(type.namespace, type.names[0]), ...type.names.slice(1)];
  const path = names.map((name) => (form === 'plain' ? name : escapeName(name))).join('+');
  const texts = type.arguments
    .map((one) => formatTypeName(one, form))
    .map((text) => (form === 'plain' ? text : `[${text}]`));
  const assembly = form === 'serialised' && type.assembly !== undefined ? `, ${type.assembly}` : '';
  return `${path}${texts.length > 0 ? `[${texts.join(',')}]` : ''}${type.suffixes.join('')}${assembly}`;
}

function partsOf(module: ModuleEditor, type: Token | TypeSignature, depth: number): TypeName {
  if (depth > LIMITS.nesting.most) throw new WriteError(`a type is past the limit of ${LIMITS.nesting.text}`);
  const simple = (names: readonly string[], assembly?: string): TypeName => ({
    namespace: '',
    names,
    arguments: [],
    suffixes: [],
    assembly,
  });
  const inner = (part: Token | TypeSignature): TypeName => partsOf(module, part, depth + 1);
  if (typeof type === 'number') {
    const { TypeSpec, AssemblyRef } = module.builder.tables;
    if (tableOf(type) === TypeSpec.number) return inner(decodeType(TypeSpec.get(type, 'Signature')));
    const { names, scope } = pathOf(module.builder, type);
    return simple(
      names,
      AssemblyRef.has(scope) ? formatAssemblyName(module.references.assemblyName(scope)) : undefined,
    );
  }
  switch (type.kind) {
    case 'primitive':
      return simple([PRIMITIVES[type.name].fullName]);
    case 'named':
      return inner(type.token);
    case 'generic':
      return { ...inner(type.type), arguments: type.arguments.map(inner) };
    case 'typeParameter':
    case 'methodParameter':
      return simple([`${type.kind === 'typeParameter' ? '!' : '!!'}${type.index}`]);
    case 'functionPointer':
      return simple([PRIMITIVES['native int'].fullName]);
    case 'modified':
    case 'pinned':
      return inner(type.element);
    default: {
      const element = inner(type.element);
      const suffix =
        type.kind === 'array'
          ? `[${','.repeat(type.rank - 1) || '*'}]`
          : { vector: '[]', pointer: '*', byref: '&' }[type.kind];
      return { ...element, suffixes: [...element.suffixes, suffix] };
    }
  }
}

export function typeNameOf(module: ModuleEditor, type: Token | TypeSignature, form: NameForm): string {
  return formatTypeName(partsOf(module, type, 0), form);
}
