/** Makes a program of a text that is less than one: a bare method body, or methods with no `.assembly` around them. */
import { opcodeNamed } from '../cil/opcodes.ts';
import { MethodAttributes } from '../metadata/flags.ts';
import { NIL } from '../metadata/token.ts';
import { type MethodSignature, type TypeSignature, withoutModifiers } from '../signatures/type-signature.ts';
import { type CodeItem, encodeCode } from '../writer/code-encoder.ts';
import { decodeSignature, encodeSignature, encodeType } from '../writer/signature-writer.ts';
import type { BodyReader } from './code/body.ts';
import type { Member, TypeDeclaration } from './declarations.ts';
import type { Job } from './job.ts';
import { inferReturnType } from './return-type.ts';
import { impliedHeader, staticSignature } from './syntax/methods.ts';
import { primitive } from './syntax/type-syntax.ts';
import { impliedName } from './type-table.ts';

const ENTRY_NAME = '<Main>';
/** What cannot be boxed, and so is not printed. */
const UNPRINTABLE = ['pointer', 'byref', 'functionPointer'];

function signatureOf({ module }: Job, method: Member): MethodSignature {
  return decodeSignature(module.heaps.blobs.get(method.signature)) as MethodSignature;
}

/** ECMA-335 II.15.4.1.2 */
function canBeEntryPoint({ returnType, parameters }: MethodSignature): boolean {
  const takes = `${parameters.map((type) => encodeType(type))}`;
  const result = withoutModifiers(returnType);
  const returns = result.kind === 'primitive' && ['void', 'int32', 'uint32'].includes(result.name);
  return returns && (takes === '' || takes === `${encodeType({ kind: 'vector', element: primitive('string') })}`);
}

function staticMethodsOf(type: TypeDeclaration): Member[] {
  return type.members.filter(
    ({ kind, flags, name }) => kind === 'method' && flags & MethodAttributes.Static && name !== '.cctor',
  );
}

/** The method at which such a text starts, and the entry point that calls it and prints its result. */
export class Start {
  readonly method: Member;
  readonly #job: Job;
  readonly #isBare: boolean;
  readonly #caller: Member | undefined;

  private constructor(job: Job, method: Member, isBare: boolean) {
    this.method = method;
    this.#job = job;
    this.#isBare = isBare;
    const { parameters, genericParameterCount } = signatureOf(job, method);
    // A method that takes arguments can only be run by name.
    if (parameters.length + genericParameterCount > 0) return;
    this.#caller = impliedHeader(job, ENTRY_NAME, method.span).method;
    job.members.declare(job.types.global, this.#caller);
    job.entryPoint = this.#caller;
  }

  /** Call it when the text has ended, before the members get their rows. */
  static choose(job: Job, bareBody: BodyReader | undefined): Start | undefined {
    const { types, members, module, diagnostics } = job;
    const isWhole = job.entryPoint !== undefined || module.tables.Assembly.count > 0;
    if (job.entryPoint !== undefined && !canBeEntryPoint(signatureOf(job, job.entryPoint))) {
      const rule = 'An entry point takes nothing or a string[], and returns void, int32 or uint32.';
      diagnostics.warning(job.entryPoint.span, `The runtime will not start here. ${rule}`);
    }
    if (bareBody !== undefined) {
      const { method } = bareBody.header;
      if (isWhole)
        diagnostics.error(
          method.span,
          'This is outside any method, in a text that is a whole assembly. Put it in a .method.',
        );
      bareBody.endWithReturn();
      bareBody.finish();
      members.declare(types.global, method);
      return new Start(job, method, true);
    }
    if (isWhole || module.tables.Module.get(module.token, 'Name') !== '') return undefined;
    const main = types.declared.flatMap(staticMethodsOf).find(({ name }) => name.toLowerCase() === 'main');
    if (main !== undefined && canBeEntryPoint(signatureOf(job, main))) {
      job.entryPoint = main;
      return undefined;
    }
    const globals = staticMethodsOf(types.global);
    const method =
      globals.find((each) => each === main) ??
      globals.find((each) => signatureOf(job, each).parameters.length === 0) ??
      globals.at(0);
    return method && new Start(job, method, false);
  }

  /** Call it when the module is otherwise complete. */
  finish(): void {
    const job = this.#job;
    const { module, types } = job;
    if (this.#caller === undefined) return;
    const returned: TypeSignature = withoutModifiers(
      this.#isBare ? inferReturnType(job, this.method) : signatureOf(job, this.method).returnType,
    );
    const items: CodeItem[] = [{ opcode: opcodeNamed('call'), operand: this.method.token }];
    if (UNPRINTABLE.includes(returned.kind) || returned === primitive('typedref'))
      items.push({ opcode: opcodeNamed('pop') });
    else if (returned !== primitive('void')) {
      const Class = types.named(types.assembly('mscorlib'), impliedName('System.Console', this.method.span));
      const Signature = encodeSignature(staticSignature(primitive('void'), [primitive('object')]));
      items.push(
        { opcode: opcodeNamed('box'), operand: types.specification(returned) },
        { opcode: opcodeNamed('call'), operand: module.tables.MemberRef.add({ Class, Name: 'WriteLine', Signature }) },
      );
    }
    const { code } = encodeCode([...items, { opcode: opcodeNamed('ret') }], [], 'asWritten');
    module.setBody(this.#caller.token, { code, clauses: [], maxStack: 1, initLocals: false, localSignature: NIL });
  }
}
