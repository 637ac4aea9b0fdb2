/** A member that its own assembly does not have is missing on .NET too, where no method that names it can start. */
import type { TypeSignature } from '../../dotnet/signatures/type-signature.ts';
import { lineage } from '../../dotnet/types/system/casting.ts';
import type { Field, Method } from '../../dotnet/types/system/members.ts';
import type { Scope } from '../../dotnet/types/system/scope.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import type { MethodIr } from '../ir/method-ir.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** The base types of which the class library has every member. */
const COMPLETE = ['System.Object', 'System.ValueType'];

function isAbsent(runtime: Runtime, member: Method | Field): boolean {
  if (member.failure?.reason !== 'memberNotFound') return false;
  if (member.kind === 'method' && runtime.methodOf(member).hostBody !== undefined) return false;
  const searched = member.name === '.ctor' ? [member.owner] : [...lineage(member.owner)];
  return searched.every(
    (type, i) =>
      type.kind === 'defined' &&
      (type.definition.module !== runtime.classLibrary || (i > 0 && COMPLETE.includes(type.fullName))),
  );
}

export function absentMemberOf(runtime: Runtime, { unresolved }: MethodIr): Method | Field | undefined {
  return unresolved.find((member) => isAbsent(runtime, member));
}

function nameOf(type: Type): string {
  if (type.kind !== 'defined' && type.kind !== 'unresolved') return type.toString('runtime');
  const { fullName, primitive } = type;
  const isBare = primitive !== undefined && primitive !== 'string' && primitive !== 'object';
  return fullName.replace(isBare ? /^System\./ : /^.*\+/, '');
}

/** As the runtime spells a signature in its messages. */
function spell(scope: Scope, type: TypeSignature): string {
  switch (type.kind) {
    case 'typeParameter':
      return `!${type.index}`;
    case 'methodParameter':
      return `!!${type.index}`;
    case 'generic':
      return `${spell(scope, type.type)}<${type.arguments.map((argument) => spell(scope, argument))}>`;
    case 'vector':
      return `${spell(scope, type.element)}[]`;
    case 'array':
      return `${spell(scope, type.element)}[${','.repeat(type.rank - 1)}]`;
    case 'byref':
      return `${spell(scope, type.element)} ByRef`;
    case 'pointer':
      return `${spell(scope, type.element)}*`;
    case 'modified':
      return spell(scope, type.element);
    default:
      return nameOf(scope.typeOf(type));
  }
}

/** Raises the exception, and gives what is to be thrown. */
export function raiseAbsence({ exceptions }: Runtime, member: Method | Field): unknown {
  const name = `${nameOf(member.owner)}.${member.name}`;
  if (member.kind === 'field') return exceptions.create('System.MissingFieldException', `Field not found: '${name}'.`);
  const { returnType, parameters } = member.declaredSignature;
  const [result, ...rest] = [returnType, ...parameters].map((type) => spell(member.scope, type));
  const signature = `${result} ${name}(${rest.join(', ')})`;
  return exceptions.create('System.MissingMethodException', `Method not found: '${signature}'.`);
}
