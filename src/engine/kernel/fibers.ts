/** `System.Threading.Fibers`. What a body does depends on whether its caller can be suspended. */
import { type Fibers, type Steps, withResumable } from '../runtime/fibers.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { Code, GuestDelegate } from '../runtime/values.ts';

export function fiberBodies(kernel: Kernel): KernelBodies {
  const scheduler = kernel.coreType('System.Threading.Scheduler');
  const fibers = scheduler.runtime.fibers as Fibers;
  function* current(): Steps {
    yield* [];
    return fibers.current;
  }
  function* suspend(): Steps {
    yield;
  }
  const onlyResumable = (body: Code) => (): Code =>
    withResumable(
      () => 0,
      () => body,
    );
  return {
    get_AreUsed: () => () => Number(fibers !== undefined),
    get_Current: onlyResumable(current),
    Suspend: onlyResumable(suspend),
    Start: () => {
      const serve = scheduler.method('Serve').code.resumable as Code;
      return (work: GuestDelegate) => fibers.start(serve(work));
    },
    Resume: () => (id: number) => fibers.resume(id),
  };
}
