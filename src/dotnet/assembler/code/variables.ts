/** The arguments and locals of a method, by name. */
import type { TypeSignature } from '../../signatures/type-signature.ts';
import { argumentCount } from '../../writer/max-stack.ts';
import { encodeType } from '../../writer/signature-writer.ts';
import { cited, suggestion } from '../diagnostics.ts';
import type { Job } from '../job.ts';
import type { MethodHeader } from '../syntax/methods.ts';
import { readVariable } from '../syntax/signature-syntax.ts';
import { primitive } from '../syntax/type-syntax.ts';
import type { Span } from '../text/sources.ts';

export class Variables {
  /** By slot. A slot that the text skips is a hole. */
  readonly localTypes: TypeSignature[] = [];
  /** By slot, the first name that it has. */
  readonly localNames: (string | undefined)[] = [];
  readonly #job: Job;
  readonly #header: MethodHeader;
  readonly #argumentCount: number;
  #arguments: Map<string, number> | undefined;
  readonly #doubtfulUses: { readonly isLocal: boolean; readonly number: number; readonly span: Span }[] = [];
  /** The slots of the locals in each open block, outermost first. A block that has declared none has no map. */
  readonly #scopes: (Map<string, number> | undefined)[] = [undefined];

  constructor(job: Job, header: MethodHeader) {
    this.#job = job;
    this.#header = header;
    this.#argumentCount = argumentCount(header.signature);
  }

  openScope(): void {
    this.#scopes.push(undefined);
  }

  closeScope(): void {
    this.#scopes.pop();
  }

  /** The list after `.locals`. */
  readLocals(): void {
    const job = this.#job;
    const { tokens, diagnostics } = job;
    const scope = this.#scopes.at(-1) ?? new Map<string, number>();
    this.#scopes[this.#scopes.length - 1] = scope;
    tokens.expect('(');
    tokens.list(')', () => {
      const { place } = tokens;
      const { type, name, flags } = readVariable(job, true);
      const span = tokens.since(place);
      const slot = flags === 0 ? this.localTypes.length : flags - 1;
      const earlier = this.localTypes[slot];
      if (type === primitive('void')) diagnostics.error(span, 'A local cannot have the type void.');
      if (earlier !== undefined && `${encodeType(earlier)}` !== `${encodeType(type)}`) {
        diagnostics.error(span, `Slot ${slot} already has another type. Give this local a slot of its own.`);
      }
      this.localTypes[slot] = type;
      this.localNames[slot] ??= name;
      if (name === undefined) return;
      if (!scope.has(name)) scope.set(name, slot);
      else
        diagnostics.warning(span, `An earlier local is also called ${cited(name)}, and the name stands for that one.`);
    });
  }

  /** The current token names a local or an argument by its number. A later `.locals` may still declare it. */
  noteUse(isLocal: boolean, number: number): void {
    if (number >= this.#countOf(isLocal)) this.#doubtfulUses.push({ isLocal, number, span: this.#job.tokens.span });
  }

  /** Once the method has ended. */
  checkUses(): void {
    const use = this.#doubtfulUses.find(({ isLocal, number }) => number >= this.#countOf(isLocal));
    if (use === undefined) return;
    const count = this.#countOf(use.isLocal);
    const declare = use.isLocal
      ? 'Declare it with .locals init (int32 x).'
      : 'Arguments come from the header of a .method.';
    const advice = count > 0 ? `They count from 0, and the last is ${count - 1}.` : declare;
    this.#job.diagnostics.warning(
      use.span,
      `There is no ${use.isLocal ? 'local' : 'argument'} ${use.number}. ${advice}`,
    );
  }

  #countOf(isLocal: boolean): number {
    return isLocal ? this.localTypes.length : this.#argumentCount;
  }

  local(name: string, span: Span): number {
    const scopes = this.#scopes;
    for (let i = scopes.length - 1; i >= 0; i--) {
      const slot = scopes[i]?.get(name);
      if (slot !== undefined) return slot;
    }
    const advice = this.#argumentNumbers.has(name) ? ' It is an argument: use ldarg, ldarga or starg.' : undefined;
    const names = scopes.flatMap((scope) => [...(scope?.keys() ?? [])]);
    const declare = `Declare it first: .locals init (int32 ${name}).`;
    return this.#missing(span, () => `There is no local ${cited(name)}.${advice ?? suggestion(name, names, declare)}`);
  }

  argument(name: string, span: Span): number {
    const numbers = this.#argumentNumbers;
    const advice = (): string =>
      this.localNames.includes(name) ? ' It is a local: use ldloc, ldloca or stloc.' : suggestion(name, numbers.keys());
    return numbers.get(name) ?? this.#missing(span, () => `There is no argument ${cited(name)}.${advice()}`);
  }

  #missing(span: Span, message: () => string): number {
    // With no header, the names of the arguments are not known.
    if (this.#header.method.name !== '') this.#job.diagnostics.error(span, message);
    return 0;
  }

  get #argumentNumbers(): Map<string, number> {
    if (this.#arguments === undefined) {
      const { method, signature } = this.#header;
      const hasOwnThis = signature.hasThis && !signature.explicitThis;
      this.#arguments = new Map(hasOwnThis ? [['this', 0]] : []);
      // Backwards, so that of two with one name the first stays.
      for (let sequence = method.parameters.length - 1; sequence > 0; sequence--) {
        const number = hasOwnThis ? sequence : sequence - 1;
        this.#arguments.set(method.parameters[sequence]?.name || `A_${number}`, number);
      }
    }
    return this.#arguments;
  }
}
