/** Puts a member that was not found beside its namesakes, so that a reader sees how they differ. */
import { signatureText } from '../../../dotnet/types/csharp/token-text.ts';
import { type NameStyle, TypeSpeller } from '../../../dotnet/types/csharp/type-text.ts';
import type { MemberReference } from '../../../dotnet/types/member-reference.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { type SignatureKey, signatureKey } from '../../../dotnet/types/signature-key.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';

export type SignedMember = MethodDefinition | FieldDefinition | MemberReference;

function signatureOf(member: SignedMember): MemberReference['signature'] {
  return member.kind === 'field' ? { kind: 'field', type: member.type } : member.signature;
}

/** With its type, which may be all that has changed: `static long Total(int)`. */
function typedText(member: SignedMember, style: NameStyle): string {
  const signature = signatureOf(member);
  const text = signatureText(signature, member.name, new TypeSpeller(member.module, style));
  if (member.kind === 'field' && member.isLiteral) return `const ${text}`;
  return signature.kind === 'method' && !signature.hasThis ? `static ${text}` : text;
}

/** C# has keywords for them, such as `init`, `in` and `volatile`, and a reference must have the same ones. */
function modifiersText(member: SignedMember): string {
  const signature = signatureOf(member);
  const speller = new TypeSpeller(member.module, 'short');
  const found: string[] = [];
  for (let type of signature.kind === 'field' ? [signature.type] : [signature.returnType, ...signature.parameters]) {
    for (; type.kind === 'modified'; type = type.element)
      found.push(`${type.required ? 'modreq' : 'modopt'}(${speller.entity(member.module.type(type.modifier))})`);
  }
  return found.length === 0 ? '' : ` with ${found.join(' and ')}`;
}

function keyOf(member: SignedMember): SignatureKey {
  const signature = signatureOf(member);
  return signatureKey(member, signature.kind === 'field' ? signature.type : signature);
}

/** Where a namesake reads just as `wanted` does, the two types with one name that keep them apart. */
export function otherCopy(
  wanted: SignedMember,
  namesakes: readonly SignedMember[],
): { readonly ours: TypeDefinition; readonly theirs: TypeDefinition } | undefined {
  const { text, types } = keyOf(wanted);
  const alike = namesakes.map(keyOf).find((key) => key.text === text);
  for (const [i, type] of alike?.types.entries() ?? []) {
    const [ours, theirs] = [types[i].resolve(), type.resolve()];
    if (ours !== undefined && theirs !== undefined && ours !== theirs) return { ours, theirs };
  }
  return undefined;
}

/** The wanted member first, in as much detail as it takes to tell it from the others. */
export function contrast(members: readonly SignedMember[]): string[] {
  const short = members.map((member) => typedText(member, 'short'));
  return short.includes(short[0], 1)
    ? members.map((each) => typedText(each, 'qualified') + modifiersText(each))
    : short;
}
