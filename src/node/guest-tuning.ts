import { setFlagsFromString } from 'node:v8';

/** So few compilations are over before V8 would act, and by then all our code is loaded from its stored bytecode. */
const UNTUNED = 2;
/** A program that needs more than this keeps the compiler busy long enough for optimising it to pay. */
const MOST_UNOPTIMISED = 1500;
/** Past this many classes at one call or field, V8 looks each up in a table. Its own limit is 4. */
const MOST_CLASSES_AT_A_CALL = 10;

/**
 * V8 optimises one function at a time, so the engine's compiler would keep the guest's hot code waiting, for no gain of
 * its own. This gives a wrapper for each compilation, inside which nothing is queued for optimising.
 */
export function tuneForGuestCode(): <Result>(compile: () => Result) => Result {
  let count = 0;
  return (compile) => {
    count++;
    if (count === UNTUNED) setFlagsFromString(`--max-valid-polymorphic-map-count=${MOST_CLASSES_AT_A_CALL}`);
    if (count < UNTUNED || count > MOST_UNOPTIMISED) return compile();
    setFlagsFromString('--no-turbofan');
    try {
      return compile();
    } finally {
      setFlagsFromString('--turbofan');
    }
  };
}
