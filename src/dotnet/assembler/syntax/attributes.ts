/** `.custom`, `.permission` and `.permissionset`. ECMA-335 II.20 and II.21 */
import { SECURITY_ACTIONS } from '../../ilasm/flag-words.ts';
import type { SecurityAttribute } from '../../signatures/security.ts';
import { encodeUtf8 } from '../../writer/primitives.ts';
import { encodeAttribute, encodePermissionSet } from '../../writer/value-writer.ts';
import { Declaration, type Handle } from '../declarations.ts';
import type { Attribute, Job } from '../job.ts';
import { isReference } from '../member-table.ts';
import { applyPseudoAttribute, HAS_SECURITY } from '../pseudo-attributes.ts';
import { STRING } from '../text/scanner.ts';
import { ArgumentReader } from './attribute-values.ts';
import { readAnyReference, readInstanceMethod } from './member-syntax.ts';
import { utf16 } from './scalars.ts';
import { aliasAt } from './type-syntax.ts';

const NO_BYTES = new Uint8Array(0);

/** A `.custom`, which is the current token. */
export function readAttribute(job: Job): Attribute {
  const { tokens } = job;
  const hasOwner = tokens.following() === '(' && tokens.accept('.custom');
  const owner = hasOwner ? tokens.parenthesised(() => readAnyReference(job)) : undefined;
  const method = hasOwner ? readInstanceMethod(job) : job.memos.instanceMethods.operand();
  if (!tokens.accept('=')) return { owner, method, value: NO_BYTES };
  if (tokens.key === STRING) return { owner, method, value: encodeUtf8(tokens.string()) };
  if (tokens.key !== '{') return { owner, method, value: tokens.bytes() };
  const reader = new ArgumentReader(job);
  return { owner, method, value: encodeAttribute(reader.all(), reader.resolveEnum) };
}

/** Reads a `.custom`, or a name for one, if that stands next. Unless it names its owner, it is `implied`'s. */
export function acceptAttribute(job: Job, implied: Handle): boolean {
  const { tokens, module } = job;
  const { place } = tokens;
  const alias = aliasAt(job);
  if (alias?.kind === 'attribute') tokens.next();
  else if (tokens.key !== '.custom') return false;
  const { owner = implied, method, value } = alias?.kind === 'attribute' ? alias.attribute : readAttribute(job);
  const span = tokens.since(place);
  if (owner instanceof Declaration && isReference(method) && applyPseudoAttribute(job, owner, method, value, span))
    return true;
  job.later(span, () => module.tables.CustomAttribute.add({ Parent: owner.token, Type: method.token, Value: value }));
  return true;
}

function readPermissionSet(job: Job, isSet: boolean): Uint8Array {
  const { tokens } = job;
  const reader = new ArgumentReader(job);
  const attributes: SecurityAttribute[] = [];
  const readPermission = (): void => {
    const typeName = reader.typeName();
    const named = tokens.accept('=') ? reader.all().named : tokens.key === '(' ? reader.pairs() : [];
    attributes.push({ typeName, fixed: [], named, unresolvedEnum: undefined });
  };
  if (!isSet) readPermission();
  else if (tokens.key === STRING) return utf16(tokens.string());
  else {
    if (!tokens.accept('bytearray')) tokens.expect('=');
    if (!tokens.accept('{')) return tokens.bytes();
    tokens.list('}', readPermission);
  }
  return encodePermissionSet({ kind: 'attributes', attributes }, reader.resolveEnum);
}

/** Reads a `.permission` or a `.permissionset`, if that stands next. */
export function acceptPermission(job: Job, owner: Handle): boolean {
  const { tokens, module } = job;
  const { key, place } = tokens;
  if (key !== '.permission' && key !== '.permissionset') return false;
  tokens.next();
  const Action = SECURITY_ACTIONS.indexOf(tokens.key) + 1;
  if (Action === 0) tokens.expected('a security action, such as demand or reqmin');
  tokens.next();
  const PermissionSet = readPermissionSet(job, key === '.permissionset');
  if (owner instanceof Declaration) owner.flags |= HAS_SECURITY[owner.kind] ?? 0;
  job.later(tokens.since(place), () => module.tables.DeclSecurity.add({ Action, Parent: owner.token, PermissionSet }));
  return true;
}
