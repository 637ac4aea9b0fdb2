/** The type arguments with which a place uses a generic type or method. */
import type { Token } from '../../../dotnet/metadata/token.ts';
import type { TypeSignature } from '../../../dotnet/signatures/type-signature.ts';
import { TypeSpeller } from '../../../dotnet/types/csharp/type-text.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { type Instantiation, type Item, NO_OFFSET } from '../model.ts';
import type { DotnetMemberItem, DotnetTypeItem } from './items.ts';
import { eachTypeOf } from './token-types.ts';

function spell(module: ModuleDefinition, typeArguments: readonly TypeSignature[]): Instantiation {
  const [qualified, runtime] = (['qualified', 'runtime'] as const).map((style) =>
    new TypeSpeller(module, style).list(typeArguments),
  );
  // A type parameter is spelled `!0`.
  return qualified.map((text, at) => (text.includes('!') ? undefined : [text, runtime[at]]));
}

function referencesAt(holder: Item, offset: number): number[] {
  if (holder.kind === 'type') {
    const { definition } = holder as DotnetTypeItem;
    return [definition?.baseType ?? [], definition?.interfaces ?? []].flat().map(({ token }) => token);
  }
  if (holder.kind !== 'method' && holder.kind !== 'field') return [];
  const { source } = holder as DotnetMemberItem;
  if (offset === NO_OFFSET) return [-source.token];
  const cursor = (source as MethodDefinition).body?.cursor();
  cursor?.seek(offset);
  return cursor?.next() && /^(type|method|field|token)$/.test(cursor.opcode.operand) ? [cursor.token] : [];
}

export function instantiationsAt(
  module: ModuleDefinition,
  holder: Item,
  offset: number,
  generic: Item,
): Instantiation[] {
  const { MethodSpec } = module.tables;
  const references = referencesAt(holder, offset);
  const instances = references.filter((each): each is Token => MethodSpec.has(each as Token));
  if (generic.kind !== 'type')
    return instances.map((token) => spell(module, module.entity('MethodSpec', token).typeArguments));
  const found: Instantiation[] = [];
  for (const reference of [...references, ...instances.map((token) => MethodSpec.Method(token))]) {
    eachTypeOf(
      module,
      reference,
      (type, _role, _isValueType, typeArguments) => {
        if (typeArguments && type.fullName === generic.name) found.push(spell(module, typeArguments));
      },
      false,
    );
  }
  return found;
}
