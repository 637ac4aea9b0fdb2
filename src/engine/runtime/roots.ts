/**
 * What `GC.Collect` starts from. JavaScript does not show the variables of running functions, so each has to list its
 * own. That is slow, and is done only for a program that could tell whether a collection took place.
 */
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import type { GuestObject, Slot } from './values.ts';

/** What a running method holds for certain, and what .NET's compiler may or may not have left in a temporary. */
type FrameRoots = () => readonly [certain: Slot[], doubtful: Slot[]];

export class Roots {
  readonly frames: FrameRoots[] = [];
  /** Objects whose finalisers are still to run, oldest first. */
  readonly finalizable = new Set<GuestObject>();
  /** Those that the host has been given. */
  readonly lent = new Set<GuestObject>();
}

const WEAK_TYPES = ['WeakReference', 'WeakReference`1', 'GCHandle'];

export function observesCollections(program: ModuleDefinition): boolean {
  const { typeReferences } = program;
  const collector = typeReferences.find(({ name }) => name === 'GC');
  if (collector === undefined) return false;
  const used = program.memberReferences.filter(({ declaringType }) => declaringType === collector);
  if (!used.some(({ name }) => name === 'Collect')) return false;
  return (
    used.some(({ name }) => name === 'GetGeneration') ||
    typeReferences.some(({ name }) => WEAK_TYPES.includes(name)) ||
    program.types.some((type) => type.methodsNamed('Finalize').length > 0)
  );
}
