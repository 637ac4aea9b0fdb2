/** `System.Diagnostics.StackTrace` and its frames, each of which stands for a site. */
import { framesOfException, type Thrown } from '../runtime/flights.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { Site } from '../runtime/sites.ts';
import { captureStack } from '../runtime/stop.ts';
import type { GuestObject } from '../runtime/values.ts';
import { arrayOf, on, rowOf, type Value } from './mirrors.ts';

export function frameBodies(kernel: Kernel): KernelBodies {
  const object = kernel.coreType('System.Object');
  const { sites } = object.runtime;
  const text = (value: string | undefined): Value => (value === undefined ? null : kernel.newString(value));
  const running = (): Site[] => {
    const frames = sites.framesOf(captureStack(Number.POSITIVE_INFINITY));
    return frames.slice(frames.findIndex(({ method }) => !method.isInClassLibrary));
  };
  return {
    Of: () => (exception: Thrown | null) =>
      arrayOf(
        kernel,
        object,
        (exception === null ? running() : framesOfException(sites, exception)).map((site) => rowOf(kernel, site)),
      ),
    Method: on<Site>(({ method }) => kernel.handleOf(method)),
    Offset: on<Site>(({ offset }) => offset),
    File: on<Site>((site) => text(sites.sourceOf(site)?.file)),
    Line: on<Site>((site) => sites.sourceOf(site)?.line ?? 0),
    Column: on<Site>((site) => sites.sourceOf(site)?.column ?? 0),
    Describe: () => (site: GuestObject, showsSource: number) =>
      text(sites.describe(site.represents, showsSource !== 0)),
  };
}
