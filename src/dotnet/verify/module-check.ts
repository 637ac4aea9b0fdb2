import { FormatError } from '../../binary/errors.ts';
import { LIMITS } from '../../binary/limits.ts';
import type { ModuleDefinition } from '../types/module-definition.ts';
import type { Failure } from '../types/resolution.ts';
import { Layouts } from '../types/system/layout.ts';
import { TypeSystem } from '../types/system/type-system.ts';
import { type Subject, type VerifyError, verifyError } from './findings.ts';

/** The row or the instruction that a rule is being applied to. */
export interface Place {
  fault(expected: string, found: string): FormatError;
}

/** A smaller file may take as many steps as one of this size. */
const SMALL_FILE = 256 * 1024;

/** It is no verdict on the module, and ends the work on it. */
class WorkLimitError extends FormatError {}

/** Of the types or the methods of one system. A `Set` of so many would miss the processor's cache at each question. */
class IdSet {
  readonly #marks: boolean[] = [];

  has(id: number): boolean {
    return id < this.#marks.length && this.#marks[id];
  }

  add(id: number): void {
    while (this.#marks.length <= id) this.#marks.push(false);
    this.#marks[id] = true;
  }
}

/** What every check of one module needs. A check throws a `FormatError` at the first rule that is broken. */
export class ModuleCheck {
  readonly module: ModuleDefinition;
  readonly system: TypeSystem;
  readonly layouts = new Layouts();
  /** By place: damage that many checks run into is reported once. */
  readonly errors = new Map<string, VerifyError>();
  /** By what is missing. */
  readonly missing = new Map<string, Failure>();
  /** By table and row: what `checkToken` has found of it. */
  readonly rowStates: (Uint8Array | undefined)[] = [];
  /** The types and methods whose type arguments are known to be allowed. */
  readonly soundTypes = new IdSet();
  readonly soundMethods = new IdSet();
  #stepsLeft: number;
  #tooOld: ReadonlySet<ModuleDefinition> | undefined;

  constructor(module: ModuleDefinition) {
    this.module = module;
    this.system = new TypeSystem(module);
    this.#stepsLeft = LIMITS.verifyWork.most * Math.max(module.metadata.bytes.length, SMALL_FILE);
  }

  /** Rows can share one long body, signature or base class, so the work could grow as the square of the file's size. */
  spend(steps: number): void {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft >= 0) return;
    const { offset } = this.module.metadata.root;
    const expected = `at most the limit of ${LIMITS.verifyWork.text}`;
    throw new WorkLimitError({ offset, structure: 'metadata_root', expected, found: 'more' });
  }

  /** Tells whether the check passed. */
  attempt(check: () => unknown, subject?: Subject, findings = this.errors): boolean {
    try {
      check();
      return true;
    } catch (error) {
      if (!(error instanceof FormatError) || error instanceof WorkLimitError) throw error;
      const { path } = this.module;
      const place = `${error.file ?? path} ${error.offset}`;
      if (!findings.has(place)) findings.set(place, verifyError(error, path, subject));
      return false;
    }
  }

  /** Whether two types that look different surely are. If not, the references are to blame, and that is noted. */
  get tellsTypesApart(): boolean {
    const [one, other] = this.system.twins ?? [];
    if (one === undefined || other === undefined) return true;
    const message = `the references do not agree: ${one.fullName} is in ${one.module.path} and in ${other.module.path}`;
    this.noteMissing({ reason: 'assemblyMismatch', subject: one.fullName, message });
    return false;
  }

  /** Whether what `home` demands of its users holds. Where it was found only in a lower version, the right one may ask less. */
  isBoundBy(home: ModuleDefinition | undefined): boolean {
    this.#tooOld ??= new Set(
      this.module.typeReferences.flatMap(
        ({ resolution }) => (resolution.caveat && resolution.definition?.module) || [],
      ),
    );
    return home === undefined || !this.#tooOld.has(home);
  }

  noteMissing(failure: Failure | undefined): void {
    if (failure !== undefined && !this.missing.has(failure.subject)) this.missing.set(failure.subject, failure);
  }
}
