/** Keeps track of a default `CancellationToken` as it goes through the state machine of an `async` method. */
import type { Field } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { Evaluation } from './evaluation.ts';
import type { Program } from './program.ts';
import { UNCANCELLABLE, UNKNOWN, type Value } from './value.ts';

export function isToken(type: Type | undefined): boolean {
  return type?.fullName === 'System.Threading.CancellationToken';
}

/** What is known of the state machine that this method has filled with its arguments. */
export function startedMachine({ stored }: Evaluation): Value {
  const tokens = [...(stored ?? [])].filter(([{ subject }]) => isToken((subject as Field).type));
  return tokens.length > 0 && tokens.every(([, { constant }]) => constant === 0) ? UNCANCELLABLE : UNKNOWN;
}

/** A state machine's copy of a token parameter, which its method does not assign. */
export function isGivenToken({ fields }: Program, { type, definition }: Field): boolean {
  if (!isToken(type) || definition === undefined || definition.name.startsWith('<')) return false;
  return fields.stores.of(definition, false).every(({ from }) => from === 'address' || from.startsWith('ldarg'));
}
