import { RARE_FIXES, type SiteKind, type When } from '../site.ts';

const BY_KIND: Readonly<Partial<Record<SiteKind, string>>> = {
  box: 'Keep the value in its own type: use a generic method or an overload that takes it.',
  'hidden box':
    'Override the method in the struct and implement IEquatable<T>; for an enum, use a switch or a cached table.',
  'boxed enumerator': 'Loop over the concrete collection or a span, not over its interface.',
  array: 'Reuse a buffer, rent one from ArrayPool, or use stackalloc.',
  'params array': 'Call an overload with fixed parameters, or declare the parameter as params ReadOnlySpan<T>.',
  closure: 'Capture nothing: make the lambda static and pass its state as an argument.',
  delegate: 'Make the delegate once and keep it in a field.',
  string: 'Cache the string, or write into a span with TryFormat or into a reused StringBuilder.',
  'field handle': 'Optimised code does without it. For a Debug build, keep the values in a static readonly array.',
  exception: 'Test first, or call a Try method, so that nothing is thrown.',
  iterator: 'Return a struct enumerator, or fill a buffer that the caller owns.',
  'async state machine':
    'Take a synchronous path when the result is ready, or pool it with PoolingAsyncValueTaskMethodBuilder.',
};

/** One line on how to do without a site. */
export function fixFor(kind: SiteKind, when: When, allocated: string): string {
  if (allocated.startsWith('System.Threading.Tasks.Task<'))
    return RARE_FIXES[when] ?? 'Return a ValueTask<T>, or a cached task.';
  return RARE_FIXES[when] ?? BY_KIND[kind] ?? 'Reuse or pool the object, or make its type a struct.';
}
