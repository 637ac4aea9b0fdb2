import type { FormatError } from '../../binary/errors.ts';
import { InvalidIlError } from '../../dotnet/flow/invalid-il.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { asStop, Stop } from '../runtime/stop.ts';

/** What stood in the way of compiling matters only if it is reached. The function makes what is to be thrown then. */
export function failureOf({ exceptions }: Runtime, error: Stop | FormatError): () => unknown {
  if (error instanceof Stop) return () => new Stop(error.reason);
  if (error instanceof InvalidIlError) return () => exceptions.create('System.InvalidProgramException');
  return () => asStop(error) ?? error;
}
