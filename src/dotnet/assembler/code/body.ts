/** What stands between a method's braces. ECMA-335 II.15.4.1 */

import { hasFlag } from '../../../binary/flags.ts';
import { LIMITS } from '../../../binary/limits.ts';
import { TINY_MAX_STACK } from '../../cil/method-body.ts';
import { OPCODES, type Opcode, opcodeNamed } from '../../cil/opcodes.ts';
import { MethodAttributes, MethodImplAttributes, TypeAttributes } from '../../metadata/flags.ts';
import { NIL, type Token } from '../../metadata/token.ts';
import { resultsOf } from '../../writer/max-stack.ts';
import { Declaration, type Handle } from '../declarations.ts';
import { cited, suggestion } from '../diagnostics.ts';
import type { Job } from '../job.ts';
import type { MappedMethod } from '../source-map.ts';
import { acceptAttribute, acceptPermission } from '../syntax/attributes.ts';
import { readData, readNativeEntry } from '../syntax/data-syntax.ts';
import { readGenericTarget } from '../syntax/generic-parameters.ts';
import { acceptConstant } from '../syntax/members.ts';
import type { MethodHeader } from '../syntax/methods.ts';
import { readMethodOverride } from '../syntax/overrides.ts';
import { FLOAT, INTEGER, QUOTED, STRING } from '../text/scanner.ts';
import type { Span } from '../text/sources.ts';
import { Code } from './code.ts';
import type { CodeStore } from './code-store.ts';
import { clauseOf, type Handler, readTry } from './handlers.ts';
import { acceptLineDirective } from './line-directives.ts';
import { addBodyLater } from './stack-size.ts';
import { Variables } from './variables.ts';

const DIRECTIVES =
  '.custom .data .emitbyte .entrypoint .export .line .locals .maxstack .override .param .permissionset .try .vtentry .zeroinit';
const LOCALLOC = opcodeNamed('localloc');
const CLASS_DIRECTIVES = ['.method', '.class', '.field', '.property', '.event'];

export class BodyReader {
  readonly header: MethodHeader;
  readonly #job: Job;
  readonly #variables: Variables;
  readonly #code: Code;
  readonly #handlers: Handler[] = [];
  readonly #mapped: MappedMethod;
  readonly #errorsBefore: number;
  #maxStack: number | undefined = undefined;
  #initLocals = false;
  #hasAttribute = false;
  #hasLocalloc = false;
  /** A bare body returns whatever is on its stack. */
  #isBare = false;
  #last: Opcode | undefined = undefined;
  /** What a `.custom` here would belong to. */
  #attributeOwner: Handle;

  constructor(job: Job, header: MethodHeader, store: CodeStore) {
    this.header = header;
    this.#job = job;
    this.#variables = new Variables(job, header);
    this.#code = new Code(job, this.#variables, store);
    this.#mapped = job.sourceMap.addMethod(header.method, this.#variables.localNames, store);
    this.#errorsBefore = job.diagnostics.errorCount;
    this.#attributeOwner = header.method;
  }

  /** Reads a directive, or a whole run of labels and instructions. */
  readonly statement = (): void => {
    const { tokens } = this.#job;
    const code = this.#code;
    for (let isFirst = true; ; isFirst = false) {
      const { word, place } = tokens;
      const labelEnd = word !== undefined || tokens.key === QUOTED ? tokens.labelEnd() : 0;
      if (labelEnd > 0) {
        code.addLabel(word ?? tokens.words.named(tokens.value), place);
        tokens.skipTo(labelEnd);
      } else if (word?.opcode !== undefined) {
        this.#last = word.opcode;
        if (word.opcode === LOCALLOC) this.#hasLocalloc = true;
        this.#attributeOwner = code.read(word.opcode) ?? this.#attributeOwner;
      } else {
        if (isFirst) this.#directive();
        return;
      }
    }
  };

  /** Adds a `ret`, unless control cannot reach the end of the code. */
  endWithReturn(): void {
    const code = this.#code;
    const flow = this.#last?.flow;
    this.#isBare = true;
    const isOpen = flow === undefined || flow === 'next' || flow === 'call' || flow === 'conditional';
    this.#mapped.close(code.offset);
    if (isOpen || code.hasLabelAtEnd) code.addImplied(opcodeNamed('ret'), this.#mapped.spanAt(code.offset));
  }

  finish(): void {
    const job = this.#job;
    const { method } = this.header;
    const code = this.#code;
    const size = code.offset;
    if (job.diagnostics.errorCount === this.#errorsBefore) this.#checkPresence();
    if (size > LIMITS.cilBodySize.most)
      job.diagnostics.error(method.span, `This goes past the limit of ${LIMITS.cilBodySize.text}.`);
    code.close();
    if (job.diagnostics.errorCount === this.#errorsBefore) this.#variables.checkUses();
    this.#mapped.close(size);
    const clauses = this.#handlers.map((handler) => clauseOf(job, code, handler));
    job.sourceMap.statedLine = undefined;
    if (size === 0) return;
    // ildasm shows the flag only on `.locals`, so with none it is lost. ilasm sets it again under a small `.maxstack`.
    this.#initLocals ||=
      this.#hasLocalloc &&
      this.#variables.localTypes.length === 0 &&
      (this.#maxStack ?? TINY_MAX_STACK) < TINY_MAX_STACK;
    const draft = {
      mapped: this.#mapped,
      clauses,
      maxStack: this.#maxStack,
      results: this.#isBare ? undefined : resultsOf(method.implementationFlags, this.header.signature),
      initLocals: this.#initLocals,
      localSignature: this.#localSignature(),
    };
    addBodyLater(job, draft);
  }

  readonly #block = (): void => {
    this.#variables.openScope();
    this.#job.tokens.block(this.statement);
    this.#variables.closeScope();
  };

  #directive(): void {
    const job = this.#job;
    const { tokens } = job;
    const { method, signature } = this.header;
    const { key, span } = tokens;
    if (key === '{') this.#block();
    else if (key === '.try') readTry(job, this.#code, this.#block, this.#handlers);
    else if (key === '.override') readMethodOverride(job, method, signature);
    else if (key === '.data') readData(job);
    else if (key === '.export' || key === '.vtentry') readNativeEntry(job, method);
    else if (tokens.accept('.maxstack')) this.#maxStack = tokens.integer(0, 0xffff);
    else if (tokens.accept('.zeroinit')) this.#initLocals = true;
    else if (tokens.accept('.emitbyte')) this.#code.addByte(tokens.narrowInteger(8));
    else if (tokens.accept('.entrypoint')) this.#markEntryPoint(span);
    else if (tokens.accept('.param')) this.#attributeOwner = this.#parameter();
    else if (tokens.accept('.locals')) {
      if (tokens.accept('init')) this.#initLocals = true;
      this.#variables.readLocals();
    } else if (acceptAttribute(job, this.#attributeOwner)) this.#hasAttribute = true;
    else if (acceptLineDirective(job)) this.#mapped.state(this.#code.offset, job.sourceMap.statedLine);
    else if (!acceptPermission(job, method)) this.#refuse();
  }

  #refuse(): never {
    const { tokens, diagnostics } = this.#job;
    const { key, word, span, written } = tokens;
    const last = this.#last;
    if (CLASS_DIRECTIVES.includes(key))
      diagnostics.fail(span, `A ${key} cannot be inside a method. Is a } missing before it?`);
    if (last?.operand === 'none' && !tokens.startsLine && (key === INTEGER || key === FLOAT || key === STRING)) {
      diagnostics.fail(span, `${last.mnemonic} takes no operand: it works on the stack.`);
    }
    if (tokens.isAfter(';') && !tokens.startsLine)
      diagnostics.fail(span, 'A comment starts with //, not with a semicolon.');
    if (word === undefined || written.startsWith('.')) tokens.unexpected('in a method', DIRECTIVES);
    const [, stem, number] = /^(ldc\.i4|ldarg|ldloc|stloc|ldloca|ldarga|starg)\.(\d+)$/.exec(written) ?? [];
    const mnemonics = OPCODES.map(({ mnemonic }) => mnemonic);
    const advice = (): string =>
      stem ? ` Write ${stem} ${number}.` : suggestion(written, mnemonics, 'If it is a label, put a colon after it.');
    return diagnostics.fail(span, () => `${cited(written)} is not an instruction.${advice()}`);
  }

  #parameter(): Handle {
    const job = this.#job;
    const { parameters } = this.header.method;
    if (job.tokens.key !== '[') return readGenericTarget(job, 'methodParameter');
    const sequence = job.tokens.bracketed(0, parameters.length === 0 ? 0xffff : parameters.length - 1);
    parameters[sequence] ??= new Declaration('parameter', '', 0);
    acceptConstant(job, parameters[sequence]);
    return parameters[sequence];
  }

  #markEntryPoint(span: Span): void {
    const job = this.#job;
    const { method, signature } = this.header;
    if (signature.hasThis) job.diagnostics.error(span, "An entry point must be static: add 'static' to this method.");
    else if (job.entryPoint === undefined || job.entryPoint === method) job.entryPoint = method;
    else
      job.diagnostics.error(span, `The entry point is already ${cited(job.entryPoint.name)}. Remove one .entrypoint.`);
  }

  /** A method has code unless its header says where else its body comes from. */
  #checkPresence(): void {
    const { diagnostics, type } = this.#job;
    const { flags, implementationFlags, span } = this.header.method;
    const { Native, OPTIL, Runtime, InternalCall, ForwardRef } = MethodImplAttributes;
    const isAbstract = (flags & MethodAttributes.Abstract) !== 0;
    const isElsewhere =
      isAbstract ||
      (flags & MethodAttributes.PInvokeImpl) !== 0 ||
      hasFlag(implementationFlags, Runtime) ||
      hasFlag(implementationFlags, InternalCall);
    if (hasFlag(implementationFlags, Native) || hasFlag(implementationFlags, OPTIL)) {
      diagnostics.error(
        span,
        'The body of this method is machine code, which the text does not hold. A mixed-mode assembly cannot be assembled.',
      );
    } else if (this.#code.offset > 0) {
      if (isAbstract) diagnostics.error(span, "An abstract method cannot have code. Remove the code, or 'abstract'.");
    } else if (
      !isElsewhere &&
      !hasFlag(implementationFlags, ForwardRef) &&
      !hasFlag(type.flags, TypeAttributes.Import)
    ) {
      // The runtime supplies the code of a method that is marked UnsafeAccessor.
      if (!this.#hasAttribute)
        diagnostics.warning(span, "This method has no code, so it cannot be called. Add a ret, or 'abstract'.");
    }
  }

  #localSignature(): Token {
    const { diagnostics } = this.#job;
    const types = this.#variables.localTypes;
    if (types.length === 0) return NIL;
    const hole = types.findIndex((type) => !type);
    if (hole < 0) return this.#job.standAlone({ kind: 'locals', types });
    diagnostics.error(
      this.header.method.span,
      `This method declares no local for slot ${hole}, but does for a later one.`,
    );
    return NIL;
  }
}
