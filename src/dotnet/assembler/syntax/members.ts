/** Fields, properties and events. ECMA-335 II.16 to II.18 */
import { ACCESSOR_DIRECTIVES, eventWords, fieldWords, propertyWords } from '../../ilasm/flag-words.ts';
import { FieldAttributes, ParamAttributes } from '../../metadata/flags.ts';
import { NIL } from '../../metadata/token.ts';
import { addSignature } from '../../writer/signature-writer.ts';
import { acceptLineDirective } from '../code/line-directives.ts';
import { type Declaration, Member } from '../declarations.ts';
import { addFieldOffset, addMarshal } from '../interop-rows.ts';
import type { Job } from '../job.ts';
import { acceptAttribute } from './attributes.ts';
import { readFlags } from './flags.ts';
import { acceptMarshal } from './marshal.ts';
import { readMethodReference } from './member-syntax.ts';
import { readConstant } from './scalars.ts';
import { readConvention, readSignatureEnd } from './signature-syntax.ts';
import { primitive, readType, readTypeToken } from './type-syntax.ts';

const SEMANTICS = new Map([...ACCESSOR_DIRECTIVES].map(([semantics, directive]) => [directive, semantics]));

/** `= int32(7)`, if that stands next. */
export function acceptConstant(job: Job, owner: Declaration): void {
  const { tokens } = job;
  const { place } = tokens;
  if (!tokens.accept('=')) return;
  const { type, bytes } = readConstant(tokens);
  // A property's flag is the same bit as a parameter's.
  owner.flags |= (owner.kind === 'field' ? FieldAttributes : ParamAttributes).HasDefault;
  job.later(tokens.since(place), () =>
    job.module.tables.Constant.add({ Type: type, Parent: owner.token, Value: bytes }),
  );
}

export function readField(job: Job): Member {
  const { tokens, module, diagnostics, type: owner } = job;
  tokens.next();
  const offset = tokens.key === '[' && tokens.isFollowedBy(/^\d/) ? tokens.bracketed() : undefined;
  let flags = readFlags(tokens, fieldWords);
  const marshal = acceptMarshal(tokens);
  if (marshal !== undefined) flags = readFlags(tokens, fieldWords, flags);
  const type = readType(job);
  const { place } = tokens;
  const name = tokens.dottedName("the field's name");
  const span = tokens.since(place);
  if (type === primitive('void')) diagnostics.error(span, 'A field cannot have the type void.');
  if (owner === job.types.global) flags |= FieldAttributes.Static;
  if (name === 'value__' && job.types.nameOf(owner.base) === 'System.Enum')
    flags |= FieldAttributes.SpecialName | FieldAttributes.RTSpecialName;
  const field = new Member('field', name, flags, addSignature(module.heaps.blobs, { kind: 'field', type }), span);
  job.members.declare(owner, field);
  addMarshal(job, field, marshal, span);
  if (offset !== undefined) addFieldOffset(job, field, offset);
  if (tokens.accept('at')) {
    if ((flags & FieldAttributes.Static) === 0)
      diagnostics.error(span, "Only a static field can be 'at' data: add 'static'.");
    field.flags |= FieldAttributes.HasFieldRVA;
    job.data.placeField(field, type, tokens.span, tokens.id('a data label'));
  }
  acceptConstant(job, field);
  return field;
}

function readAccessors(job: Job, owner: Member, directives: string): void {
  const { tokens, module, members, diagnostics, type } = job;
  const { MethodDef, MethodSemantics } = module.tables;
  members.declare(type, owner);
  tokens.block(() => {
    if (acceptAttribute(job, owner) || acceptLineDirective(job)) return;
    const { key, place } = tokens;
    const Semantics = SEMANTICS.get(key) ?? tokens.unexpected(`in this ${owner.kind}`, directives);
    tokens.next();
    const method = members.onDefinition(readMethodReference(job, false, type.token));
    const span = tokens.since(place);
    job.later(span, () => {
      if (MethodDef.has(method.token))
        MethodSemantics.add({ Semantics, Method: method.token, Association: owner.token });
      else diagnostics.error(span, 'No .method here has this name and signature, and an accessor must be one.');
    });
  });
}

export function readProperty(job: Job): void {
  const { tokens } = job;
  tokens.next();
  const flags = readFlags(tokens, propertyWords);
  const convention = readConvention(tokens);
  const type = readType(job);
  const { place } = tokens;
  const name = tokens.dottedName("the property's name");
  const span = tokens.since(place);
  const { hasThis, parameters } = readSignatureEnd(job, convention, type, 0);
  const signature = addSignature(job.module.heaps.blobs, { kind: 'property', hasThis, type, parameters });
  const property = new Member('property', name, flags, signature, span);
  acceptConstant(job, property);
  readAccessors(job, property, '.get .set .other .custom');
}

export function readEvent(job: Job): void {
  const { tokens } = job;
  tokens.next();
  const flags = readFlags(tokens, eventWords);
  const type = tokens.isName && tokens.following() === '{' ? NIL : readTypeToken(job);
  const { place } = tokens;
  const name = tokens.dottedName("the event's name");
  readAccessors(
    job,
    new Member('event', name, flags, type, tokens.since(place)),
    '.addon .removeon .fire .other .custom',
  );
}
