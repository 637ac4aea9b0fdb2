/** Libraries wrap feature switches in properties of their own, such as `IsEnabled => Sse2.IsSupported && Aes.IsSupported`. */
import { switchValue } from '../../dotnet/flow/feature-switches.ts';
import type { ResultOf } from '../../dotnet/flow/folding.ts';
import { InvalidIlError } from '../../dotnet/flow/invalid-il.ts';
import { analyseFlow } from '../../dotnet/flow/method-flow.ts';
import type { Method } from '../../dotnet/types/system/members.ts';

const DEEPEST_WRAPPER = 8;

/** Finds the one value that a static `bool` method with no parameters can return, if there is only one. */
export function constantResults(): ResultOf {
  const known = new Map<Method, number | undefined>();
  let depth = 0;

  function read(method: Method): number | undefined {
    const blocks = analyseFlow(method, { fold: true, resultOf })?.blocks ?? [];
    const returns = blocks.filter(({ entry, last }) => entry !== undefined && last.form.family === 'ret');
    const [only, ...others] = new Set(returns.map(({ last }) => last.before?.known));
    return typeof only === 'number' && others.length === 0 ? only : undefined;
  }

  function resultOf(method: Method): number | undefined {
    const { isStatic, signature, definition } = method;
    const value = switchValue(method);
    const isCandidate = isStatic && signature.returnType.primitive === 'bool' && signature.parameters.length === 0;
    if (value !== undefined || !isCandidate || definition?.isVirtual || depth === DEEPEST_WRAPPER) return value;
    if (known.has(method)) return known.get(method);
    // While it is being read it has no value, which ends a cycle.
    known.set(method, undefined);
    depth++;
    try {
      known.set(method, read(method));
    } catch (error) {
      if (!(error instanceof InvalidIlError)) throw error;
    } finally {
      depth--;
    }
    return known.get(method);
  }

  return resultOf;
}
