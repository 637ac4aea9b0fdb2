/** From the library's definitions and references to places in the explorer. */

import { oncePer } from '../../src/binary/maps.ts';
import type { Token } from '../../src/dotnet/metadata/token.ts';
import { Entity } from '../../src/dotnet/types/entity.ts';
import type { MemberDefinition, TypeDefinition } from '../../src/dotnet/types/type-definition.ts';
import { hasTag, type PoolIndex, Refers } from '../../src/jvm/classfile/pool-tags.ts';
import type { MemberDefinition as JvmMember } from '../../src/jvm/types/class-definition.ts';
import { resolveMember } from '../../src/jvm/types/resolution.ts';
import { Unresolved } from '../../src/jvm/types/unresolved.ts';
import type { DotnetModuleView } from '../../src/workspace/dotnet-view.ts';
import type { Module } from '../../src/workspace/inputs.ts';
import type { JvmModuleView } from '../../src/workspace/jvm-view.ts';
import type { Place } from '../place.ts';
import { orOnFault } from '../workers/work.ts';
import type { Session } from './session.ts';
import { type Definition, type MemberNode, membersOf } from './tree/member-node.ts';
import type { TreeNode } from './tree/node.ts';

/** Where a reference leads, or why it leads nowhere. A string or a number has neither. */
export interface Target {
  readonly place?: Place;
  readonly unknown?: string;
}

const DEFINED_KINDS = ['type', 'field', 'method', 'property', 'event'];

/** A reference may have opened the file a second time, so members are known by their place in it. */
function keyOf(definition: Definition): number {
  return 'token' in definition ? definition.token : definition.offset;
}

const membersByKey = oncePer(
  (type: TreeNode): Map<number, MemberNode> => new Map(membersOf(type).map((node) => [keyOf(node.definition), node])),
);

/** For a type or a member of an assembly, or a member that a class path has found. */
export function nodeOf(session: Session, definition: unknown): TreeNode | undefined {
  if (!(definition instanceof Entity)) {
    const { owner, member } = definition as JvmMember;
    const file = session.fileAt(owner.path ?? '');
    return file && membersByKey(file).get(member.offset);
  }
  const entity = definition as TypeDefinition | MemberDefinition;
  if (!DEFINED_KINDS.includes(entity.kind)) return undefined;
  const { token } = entity.kind === 'type' ? entity : entity.declaringType;
  const type = session.fileAt(entity.module.path)?.types?.byToken.get(token);
  return entity.kind === 'type' ? type : type && membersByKey(type).get(entity.token);
}

function tokenTarget(session: Session, { definition: module }: DotnetModuleView, token: Token): Target {
  const entity = module.lookup(token);
  const { definition, failure } =
    entity && 'resolution' in entity ? entity.resolution : { definition: entity, failure: undefined };
  return definition instanceof Entity ? { place: nodeOf(session, definition)?.place } : { unknown: failure?.message };
}

function poolTarget(session: Session, { classFile: { pool }, classPath }: JvmModuleView, index: PoolIndex): Target {
  const tag = pool.tag(index);
  if (!hasTag(Refers.member | Refers.Class, tag)) return {};
  const found = hasTag(Refers.member, tag)
    ? resolveMember(classPath, pool.member(index))
    : classPath.resolveClass(pool.className(index));
  if (found instanceof Unresolved) return { unknown: found.message };
  return { place: ('member' in found ? nodeOf(session, found) : session.fileAt(found.element?.path ?? ''))?.place };
}

/** `key` is a metadata token or an index of the constant pool. */
export function targetOf(session: Session, module: Module, key: number): Target {
  return orOnFault(
    () =>
      module.platform === 'jvm'
        ? poolTarget(session, module, key as PoolIndex)
        : tokenTarget(session, module, key as Token),
    ({ message }) => ({ unknown: message }),
  );
}
