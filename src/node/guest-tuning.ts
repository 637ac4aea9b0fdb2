import { tune } from './tuning.ts';

/** V8 refuses stored bytecode while a flag is changed. The first compilation loads the last of our code. */
const FIRST_TUNED = 2;
/** A program that needs more than this keeps the compiler busy long enough for optimising it to pay. */
const LAST_UNOPTIMISED = 1500;
/** Past this many classes at one call or field, V8 looks each up in a table. */
const CLASSES_AT_A_SITE = { usual: 4, tuned: 10 };

type AroundCompiling = <Code>(compile: () => Code) => Code;

function setClassesAtASite(count: number): void {
  tune(`--max-valid-polymorphic-map-count=${count}`);
}

/**
 * Runs guest code with V8 set up for it. V8 optimises one function at a time, so the engine's compiler would keep the
 * guest's hot code waiting, for no gain of its own: inside `aroundCompiling`, nothing is queued for optimising.
 */
export function tunedForGuestCode<Result>(work: (tuning: { aroundCompiling: AroundCompiling }) => Result): Result {
  let count = 0;
  const aroundCompiling: AroundCompiling = (compile) => {
    if (++count === FIRST_TUNED) setClassesAtASite(CLASSES_AT_A_SITE.tuned);
    if (count < FIRST_TUNED || count > LAST_UNOPTIMISED) return compile();
    tune('--no-turbofan');
    try {
      return compile();
    } finally {
      tune('--turbofan');
    }
  };
  try {
    return work({ aroundCompiling });
  } finally {
    if (count >= FIRST_TUNED) setClassesAtASite(CLASSES_AT_A_SITE.usual);
  }
}
