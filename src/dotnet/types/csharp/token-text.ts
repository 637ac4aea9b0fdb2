/** One line that says what a token stands for. */
import { targetsOf } from '../../metadata/accessors.ts';
import type { UserStringOffset } from '../../metadata/heaps.ts';
import type { TableRows } from '../../metadata/table.ts';
import { formatToken, rowOf, type Token, tableOf, USER_STRING } from '../../metadata/token.ts';
import { aliasName } from '../../signatures/ilasm-alias.ts';
import { signatureOf } from '../../signatures/signatures.ts';
import type { Signature } from '../../signatures/type-signature.ts';
import type { AnyEntity } from '../custom-attribute.ts';
import type { MemberReference } from '../member-reference.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { ModuleDefinition } from '../module-definition.ts';
import { attributeText } from './attribute-text.ts';
import { parameterTypeTexts } from './declaration.ts';
import { stringLiteral } from './literal.ts';
import { angleBrackets, type NameStyle, namedText, TypeSpeller, typeName, typeText } from './type-text.ts';

export function signatureText(signature: Signature, name: string, types: TypeSpeller): string {
  switch (signature.kind) {
    case 'method': {
      const parameters = types.list(signature.parameters);
      if (signature.convention === 'vararg') parameters.splice(signature.fixedParameterCount, 0, '...');
      return `${types.type(signature.returnType)} ${name}(${parameters.join(', ')})`;
    }
    case 'locals':
      return `locals (${types.list(signature.types).join(', ')})`;
    case 'instantiation':
      return angleBrackets(types.list(signature.arguments));
    default:
      return `${types.type(signature.type)} ${name}`.trimEnd();
  }
}

/** A reference or an instance, with its type arguments put into its signature. */
function usedMemberText(
  member: MethodDefinition | MemberReference,
  methodArguments: readonly string[],
  style: NameStyle,
): string {
  const { module, signature } = member;
  const plain = new TypeSpeller(module, style);
  const parent = member.kind === 'method' ? member.declaringType : (member.declaringType ?? member.parent);
  const instance = parent.kind === 'typeSpecification' ? parent.signature : undefined;
  const typeArguments = instance?.kind === 'generic' ? plain.list(instance.arguments) : [];
  const name = `${entityText(parent, style)}::${member.name}${angleBrackets(methodArguments)}`;
  return signatureText(signature, name, new TypeSpeller(module, style, typeArguments, methodArguments));
}

export function entityText(entity: AnyEntity, style: NameStyle = 'qualified'): string {
  const text = (other: AnyEntity): string => entityText(other, style);
  switch (entity.kind) {
    case 'type':
      return typeName(entity, style);
    case 'typeReference':
    case 'exportedType':
      return namedText(entity, [], style === 'short' ? style : 'runtime');
    case 'typeSpecification':
      return new TypeSpeller(entity.module, style).entity(entity);
    case 'method': {
      const name = entity.name + angleBrackets(TypeSpeller.inside(entity, style).methodArguments);
      const result = typeText(entity.signature.returnType, entity, style);
      return `${result} ${text(entity.declaringType)}::${name}(${parameterTypeTexts(entity, style).join(', ')})`;
    }
    case 'field':
    case 'property':
      return `${typeText(entity.type, entity, style)} ${text(entity.declaringType)}::${entity.name}`;
    case 'event':
      return `event ${text(entity.declaringType)}::${entity.name}`;
    case 'parameter':
      return `${entity.index < 0 ? 'the result' : entity.name || `parameter ${entity.index + 1}`} of ${text(entity.method)}`;
    case 'genericParameter':
      return `${entity.name} of ${text(entity.owner)}`;
    case 'genericConstraint':
      return `${entity.owner.name} : ${TypeSpeller.inside(entity.owner.owner, style).entity(entity.type)}`;
    case 'interfaceImplementation':
      return `${text(entity.declaringType)} : ${TypeSpeller.inside(entity.declaringType, style).entity(entity.type)}`;
    case 'memberReference':
      return usedMemberText(entity, [], style);
    case 'methodSpecification':
      return usedMemberText(entity.method, new TypeSpeller(entity.module, style).list(entity.typeArguments), style);
    case 'attribute':
      return attributeText(entity, style);
    case 'assembly':
    case 'assemblyReference':
      return entity.fullName;
    default:
      return entity.name;
  }
}

/** The rows that a row with no object of its own points at: a Constant's field, a MethodImpl's type and methods. */
function entitiesOf(module: ModuleDefinition, table: TableRows, token: Token): AnyEntity[] {
  return targetsOf(table, token).flatMap(({ target }) => module.lookup(target) ?? []);
}

/** For any token, a string's too. Nothing is resolved but the enums in an attribute's arguments. */
export function tokenText(module: ModuleDefinition, token: Token, style: NameStyle = 'qualified'): string {
  return module.read(() => {
    const { metadata } = module;
    if (tableOf(token) === USER_STRING)
      return stringLiteral(metadata.userStrings.get(rowOf(token) as UserStringOffset));
    const table = metadata.table(tableOf(metadata.check(token, metadata.tableStream.offset))) as TableRows;
    if (table.name === 'StandAloneSig')
      return signatureText(signatureOf(metadata, token), '', new TypeSpeller(module, style));
    const alias = table.name === 'TypeSpec' ? aliasName(metadata, token) : undefined;
    if (alias !== undefined) return `.typedef ${alias}`;
    const entity = module.lookup(token);
    if (entity !== undefined) return entityText(entity, style);
    const targets = entitiesOf(module, table, token).map((target) => entityText(target, style));
    return targets.length === 0 ? `${table.name} ${formatToken(token)}` : `${table.name} of ${targets.join('; ')}`;
  });
}
