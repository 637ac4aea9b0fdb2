/** Where compiled code came from, on either platform. */

export interface SourceLine {
  /** As the PDB or the class file has it. */
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

/** The key under which a place has its method as an object. It is a symbol so that JSON leaves it out. */
export const DEFINITION: unique symbol = Symbol('definition');

/** One instruction. */
export interface Place {
  /** The platform's own `MethodDefinition` of `body`. */
  [DEFINITION]?: unknown;
  /** The method that the user wrote, even for code in one of its lambdas: `Shop.Cart::Add(int)`. */
  readonly method: string;
  /** The compiled method that `offset` is in, with its type arguments. */
  readonly body: string;
  readonly offset: number;
  readonly source: SourceLine | null;
}

export interface MethodName {
  /** As the runtime names it. */
  readonly type: string;
  /** Bare. */
  readonly name: string;
  /** With its type and parameters, as in `Place.method`. */
  readonly method: string;
  /** Its first line. */
  readonly source: SourceLine | null;
}

/** The name of the lambda or the state machine's method that holds the place, if it is not in the method itself. */
export function innerBody({ method, body }: Place): string {
  const [written, compiled] = [method, body].map((name) => /::(<?[^(<]*)/.exec(name)?.[1]);
  return written === compiled ? '' : ` [${compiled}]`;
}
