/** A browser may refuse storage altogether, or have no room left, and then this gives `undefined`. */
export function stored<Result>(
  name: 'localStorage' | 'sessionStorage',
  use: (storage: Storage) => Result,
): Result | undefined {
  try {
    return use(window[name]);
  } catch {
    return undefined;
  }
}
