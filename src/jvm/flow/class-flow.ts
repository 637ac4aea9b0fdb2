import { FormatError } from '../../binary/errors.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { Method } from '../classfile/members.ts';
import { Since } from '../classfile/version.ts';
import type { ClassPath } from '../types/class-path.ts';
import type { Unresolved } from '../types/unresolved.ts';
import { checkFrames } from './check-frames.ts';
import { ClassContext } from './class-context.ts';
import { CodeMap } from './code-map.ts';
import type { Frame } from './frame.ts';
import { inferFrames } from './infer-frames.ts';
import { localSlots } from './locals.ts';
import { StepLimitError } from './step-budget.ts';
import type { VerificationType } from './verification-type.ts';

/** The types at one point of a method. */
export class TypeState {
  readonly #frame: Frame;

  constructor(frame: Frame) {
    this.#frame = frame;
  }

  /** One type a slot, so `top` follows a long or a double. Slots past the end hold nothing usable. */
  get locals(): VerificationType[] {
    return localSlots(this.#frame.locals);
  }

  /** One type a value, deepest first; only the top `most` if that is given. */
  stack(most?: number): VerificationType[] {
    return this.#frame.stack.values(most);
  }

  /** In slots, as `max_stack` counts. */
  get stackHeight(): number {
    return this.#frame.stack.height;
  }
}

/** The types at each instruction of a method. An instruction has none if nothing reaches it, or a fault came first. */
export interface MethodTypes {
  before(offset: number): TypeState | undefined;
  after(offset: number): TypeState | undefined;
  /** Why the code could not be typed to its end. */
  readonly fault: FormatError | undefined;
}

function record(driver: typeof checkFrames, context: ClassContext, method: Method, map: CodeMap): MethodTypes {
  /** For each code offset, the frame before it and the one after. */
  const frames = new Array<Frame | undefined>(2 * map.code.length);
  let fault: FormatError | undefined;
  try {
    driver(context, method, map, (offset, before, after) => {
      frames[2 * offset] = before;
      frames[2 * offset + 1] = after;
    });
  } catch (error) {
    if (!(error instanceof FormatError) || error instanceof StepLimitError) throw error;
    fault = error;
  }
  function state(offset: number, side: number): TypeState | undefined {
    const frame = frames[2 * offset + side];
    return frame && new TypeState(frame);
  }
  return { before: (offset) => state(offset, 0), after: (offset) => state(offset, 1), fault };
}

/** The typed flow analysis of the methods of one class. It works with no class path, only less exactly. */
export class ClassFlow {
  readonly #context: ClassContext;

  constructor(classFile: ClassFile, classPath?: ClassPath) {
    this.#context = new ClassContext(classFile, classPath);
  }

  /** The classes without which an assignment was taken on trust. */
  get missing(): Unresolved[] {
    return this.#context.missing;
  }

  /**
   * Undefined for a method without code. The types are those of the StackMapTable. They are inferred where that is
   * absent or does not fit, or if `ignoreFrames` is set.
   */
  types(method: Method, { ignoreFrames = false } = {}): MethodTypes | undefined {
    const { code } = method;
    if (code === undefined) return undefined;
    const map = new CodeMap(code);
    const hasFrames = !ignoreFrames && method.classFile.majorVersion >= Since.java6;
    const checked = hasFrames ? record(checkFrames, this.#context, method, map) : undefined;
    return checked !== undefined && checked.fault === undefined
      ? checked
      : record(inferFrames, this.#context, method, map);
  }
}
