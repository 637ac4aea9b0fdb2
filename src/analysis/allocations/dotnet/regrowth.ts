/** Whether a buffer of the user's that is replaced when it is full is then full again and again, which is no growth. */
import { hasFlag } from '../../../binary/flags.ts';
import { oncePer } from '../../../binary/maps.ts';
import { FieldAttributes } from '../../../dotnet/metadata/flags.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import { calleeName, memberAt, type Store } from './field-stores.ts';
import type { Program } from './program.ts';

/** To go back to an array that never grows is as good as to have none. */
function isStartingArray(member: FieldDefinition | MethodDefinition | undefined): boolean {
  return member?.kind === 'field' && (hasFlag(member.flags, FieldAttributes.InitOnly) || /empty/i.test(member.name));
}

/** By offset: the length of the array that an instruction is given, where that is a constant. Null has none. */
const lengthsIn = oncePer(({ module, body }: MethodDefinition): Map<number, number> => {
  const lengths = new Map<number, number>();
  const joins = new Set<number>();
  let length: number | undefined;
  let number: number | undefined;
  for (const cursor = body?.cursor(); cursor?.next(); ) {
    const { mnemonic, operand } = cursor.opcode;
    // Where ways meet, the value may have come by another.
    if (joins.has(cursor.offset)) length = number = undefined;
    if (operand.startsWith('target')) joins.add(cursor.integer);
    if (length !== undefined) lengths.set(cursor.offset, length);
    const isEmpty =
      (mnemonic === 'call' && calleeName(module, cursor.token) === 'Empty') ||
      (/^lds?fld$/.test(mnemonic) && isStartingArray(memberAt(module, cursor.token)));
    if (mnemonic !== 'dup') length = isEmpty ? 0 : mnemonic === 'newarr' ? number : undefined;
    const isNumber = mnemonic.startsWith('ldc.i4');
    if (!isNumber) number = undefined;
    else number = operand.startsWith('int') ? cursor.integer : Number(mnemonic.at(-1));
  }
  return lengths;
});

function lengthAt({ method, offset, from }: Store): number | undefined {
  return from === 'ldnull' ? 0 : method.module.read(() => lengthsIn(method)).get(offset);
}

/** Such a struct starts afresh at each call of the method that has it. */
function isInSomeLocal({ mentions, system }: Program, struct: TypeDefinition): boolean {
  const hasOne = (user: MethodDefinition): boolean => {
    const token = user.body?.localSignature;
    if (!token || user.declaringType === struct || user.isConstructor) return false;
    const locals = user.module.read(() => system.method(user).scope.locals(token));
    return locals.some((type) => type.kind === 'defined' && type.definition === struct);
  };
  const changes = (method: MethodDefinition): boolean =>
    !method.isStatic && !method.isConstructor && !/^(get_|GetEnumerator$)/.test(method.name);
  return struct.methods.filter(changes).some((method) => mentions.usersOf(method).some(hasOne));
}

/** `fills` are the stores that replace it. A fixed length is the next chunk, unless it is all that is ever `needed`. */
export function growsAgain(
  program: Program,
  field: FieldDefinition,
  fills: (store: Store) => boolean,
  needed = Infinity,
): boolean {
  const { declaringType } = field;
  const stores = program.fields.stores.of(field, true);
  const replacing = stores.filter(fills);
  if (replacing.length > 0 && replacing.every((store) => (lengthAt(store) ?? Infinity) < needed)) return true;
  const givesUp = (store: Store): boolean => {
    const { method } = store;
    if (method.isConstructor || /Dispose$/.test(method.name) || fills(store) || lengthAt(store) !== 0) return false;
    return program.mentions.usersOfAny(method.name).length > 0;
  };
  return (
    stores.some(givesUp) || (declaringType.isValueType && !field.isStatic && isInSomeLocal(program, declaringType))
  );
}
