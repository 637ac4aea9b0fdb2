/** Attribute arguments much as C# writes them, for the comments beside the bytes. */
import type { Argument, AttributeArguments, EnumReference } from '../signatures/attribute-reader.ts';
import { shortestFloat } from '../signatures/constant.ts';
import type { PermissionSet } from '../signatures/security.ts';
import { commentText, quoted } from './quoting.ts';

type NameEnum = (reference: EnumReference) => string;

/** A serialised type name with no assembly versions, cultures or keys. */
function shortTypeName(name: string): string {
  return commentText(name.replace(/, ?(?:Version|Culture|PublicKeyToken)=[\w.-]*/g, ''));
}

function argumentText({ type, value }: Argument): string {
  if (value === null) return 'null';
  switch (type.kind) {
    case 'string':
      return quoted(value as string);
    case 'type':
      return `typeof(${shortTypeName(value as string)})`;
    case 'object':
      return argumentText(value as Argument);
    case 'array':
      return `[${(value as Argument[]).map(argumentText).join(', ')}]`;
    case 'enum':
      return String(value);
    case 'scalar':
      if (type.name === 'char') return quoted(String.fromCharCode(value as number), "'");
      if (type.name === 'float32') return shortestFloat(value as number, 4);
      return type.name === 'float64' ? shortestFloat(value as number, 8) : String(value);
  }
}

/** `("text", Name = 1)`, or nothing when there are no arguments. */
export function argumentsText({ fixed, named, unresolvedEnum }: AttributeArguments, nameEnum: NameEnum): string {
  const parts = fixed.map(argumentText);
  for (const argument of named) parts.push(`${commentText(argument.name)} = ${argumentText(argument)}`);
  if (unresolvedEnum !== undefined) parts.push(`...the rest needs enum ${shortTypeName(nameEnum(unresolvedEnum))}`);
  return parts.length === 0 ? '' : `(${parts.join(', ')})`;
}

export function permissionsText(set: PermissionSet, nameEnum: NameEnum): string {
  if (set.kind === 'xml') return commentText(set.xml.replace(/\s+/g, ' ').trim());
  return set.attributes
    .map((attribute) => `[${commentText(attribute.typeName.split(',')[0])}${argumentsText(attribute, nameEnum)}]`)
    .join(' ');
}
