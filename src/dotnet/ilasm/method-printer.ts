import { methodBody } from '../cil/method-body.ts';
import { MethodAttributes } from '../metadata/flags.ts';
import type { StringOffset } from '../metadata/heaps.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { constantValue } from '../signatures/constant.ts';
import { methodSignature } from '../signatures/signatures.ts';
import type { MethodSignature, TypeSignature } from '../signatures/type-signature.ts';
import { type ArgumentNames, BodyPrinter } from './body-printer.ts';
import type { Context } from './context.ts';
import { implementationWords, methodWords, parameterWords, pinvokeWords } from './flag-words.ts';
import {
  blankRepeats,
  genericNames,
  genericParametersOf,
  printGenericAttributes,
  printGenericParameters,
} from './generic-parameters.ts';
import { printConstant } from './literals.ts';
import { marshalText } from './marshal-text.ts';
import { phrase, phraseByFlags } from './phrase.ts';
import { type GenericNames, GLOBAL_TYPE } from './references.ts';

const HEADER_INDENT = '.method '.length;
/** Parameters line up under the first, unless that is further in than this. */
const WIDEST_ALIGNMENT = 72;
const END_OF_METHOD = phrase(' // end of method ');
const headerStart = phraseByFlags((flags) => `.method ${methodWords(flags).trimEnd()}`);
const headerEnd = phraseByFlags((flags) => `) ${implementationWords(flags).trimEnd()}\n`);
const parameterPhrase = phraseByFlags(parameterWords);
const NO_NAMES: ArgumentNames = [];

/** Writes a method: `begin`, then `resume` until it returns false. */
export class MethodPrinter {
  readonly #context: Context;
  readonly #body: BodyPrinter;
  readonly #entryPoint: Token;
  /** `NIL` between methods. */
  #method = NIL;
  #owner = NIL;
  #hasBody = false;

  constructor(context: Context) {
    this.#context = context;
    this.#body = new BodyPrinter(context);
    this.#entryPoint = context.module.entryPoint;
  }

  begin(method: Token, owner: Token, typeNames: GenericNames): void {
    const context = this.#context;
    const { module, metadata, listing, references, attributes } = context;
    this.#method = method;
    this.#owner = owner;
    const signature = methodSignature(metadata, method);
    const generics = genericParametersOf(context, method);
    const methodNames = genericNames(context, generics);
    references.setScope(typeNames, methodNames);
    const params = this.#paramsBySequence(signature);
    this.#header(signature, generics, params);

    listing.open();
    if (method === this.#entryPoint) listing.line('.entrypoint');
    attributes.printAll(method);
    attributes.printPermissions(method);
    this.#overrides();
    printGenericAttributes(context, generics, methodNames);
    for (let sequence = 0; sequence < params.length; sequence++) this.#paramDetails(params[sequence], sequence);
    context.data.printTableEntries(method);
    this.#stateMachineNote();

    const body = methodBody(module, method);
    this.#hasBody = body !== undefined;
    if (body !== undefined) this.#body.begin(body, () => this.#argumentNames(signature, params));
    else if (context.tables.MethodDef.RVA(method) !== 0) {
      listing
        .start()
        .text('// The body is not CIL. It is at RVA 0x')
        .hex(context.tables.MethodDef.RVA(method))
        .text('.\n');
    }
  }

  /** False once the method is complete. */
  resume(): boolean {
    if (this.#method === NIL) return false;
    if (this.#hasBody && this.#body.resume()) return true;
    const { tables, listing, out, names, references } = this.#context;
    if (this.#owner === GLOBAL_TYPE) listing.close().text(' // end of global method ');
    else {
      listing.close();
      listing.put(END_OF_METHOD);
      names.dotted(tables.TypeDef.columns.TypeName, this.#owner);
      out.text('::');
    }
    references.memberName(this.#method);
    out.newline();
    this.#method = NIL;
    return false;
  }

  /** The return value's Param row, then each parameter's; `NIL` where there is none. */
  #paramsBySequence(signature: MethodSignature): Token[] {
    const { metadata, tables } = this.#context;
    const params: Token[] = [];
    for (let i = 0; i <= signature.parameters.length; i++) params.push(NIL);
    for (const param of metadata.paramsOf(this.#method)) {
      const sequence = tables.Param.columns.Sequence.raw(param);
      if (sequence < params.length) params[sequence] ||= param;
    }
    return params;
  }

  #header(signature: MethodSignature, generics: readonly Token[], params: readonly Token[]): void {
    const { tables, listing, out, names, references } = this.#context;
    const method = this.#method;
    const flags = tables.MethodDef.columns.Flags.raw(method);
    listing.startWith(headerStart(flags));
    if (flags & MethodAttributes.PInvokeImpl) this.#import();
    const lineStart = out.newline().length;
    listing.start(HEADER_INDENT);
    references.convention(signature);
    this.#parameterType(signature.returnType, params[0]);
    out.char(0x20);
    references.memberName(method);
    printGenericParameters(this.#context, generics);
    const column = out.char(0x28).length - lineStart - listing.indent;
    const { parameters } = signature;
    const aligns = column <= WIDEST_ALIGNMENT || parameters.length < 2;
    for (let i = 0; i < parameters.length; i++) {
      if (i > 0 || !aligns) {
        out.text(i > 0 ? ',\n' : '\n');
        listing.start(aligns ? column : HEADER_INDENT + 4);
      }
      if (i === signature.fixedParameterCount) out.text('..., ');
      const param = params[i + 1];
      this.#parameterType(parameters[i], param);
      const name = param === NIL ? 0 : names.offsetIn(tables.Param.columns.Name, param);
      out.char(0x20);
      // The assembler makes up a name for a parameter that has none. This one is ildasm's: the argument's number.
      if (name === 0) out.text('A_').decimal(signature.hasThis ? i + 1 : i);
      else names.write(name, false);
    }
    listing.put(headerEnd(tables.MethodDef.columns.ImplFlags.raw(method)));
  }

  #import(): void {
    const { tables, out, names } = this.#context;
    const { ImplMap, MethodDef, ModuleRef } = tables;
    const row = ImplMap.firstWhere('MemberForwarded', this.#method);
    const scope = row === NIL ? NIL : ImplMap.ImportScope(row);
    // Native code inside a mixed-mode image is imported from nowhere.
    const library = scope === NIL ? 0 : names.offsetIn(ModuleRef.columns.Name, scope);
    const parts = library === 0 ? [] : [names.quoted(library, '"')];
    if (library !== 0 && ImplMap.ImportName(row) !== MethodDef.Name(this.#method)) {
      parts.push('as', names.quoted(names.offsetIn(ImplMap.columns.ImportName, row), '"'));
    }
    if (row !== NIL) parts.push(pinvokeWords(ImplMap.MappingFlags(row)));
    out.text(` pinvokeimpl(${parts.join(' ').trimEnd()})`);
  }

  #parameterType(type: TypeSignature, param: Token): void {
    const { metadata, tables, listing, out, references } = this.#context;
    const flags = param === NIL ? 0 : tables.Param.columns.Flags.raw(param);
    if (flags !== 0) listing.put(parameterPhrase(flags));
    references.type(type);
    const marshal = param === NIL ? NIL : tables.FieldMarshal.columns.Parent.firstPointingAt(param);
    if (marshal !== NIL) out.char(0x20).text(marshalText(metadata, marshal));
  }

  #paramDetails(param: Token, sequence: number): void {
    if (param === NIL) return;
    const { metadata, tables, listing, attributes } = this.#context;
    const constant = tables.Constant.columns.Parent.firstPointingAt(param);
    const rows = attributes.rowsOf(param);
    if (constant === NIL && rows.length === 0) return;
    listing.start().text('.param [').decimal(sequence).text(']');
    if (constant === NIL) listing.out.newline();
    else printConstant(listing, constantValue(metadata, constant));
    attributes.printIndented(rows);
  }

  #overrides(): void {
    const { tables, listing, references } = this.#context;
    const { MethodImpl } = tables;
    for (const row of MethodImpl.columns.MethodBody.rowsPointingAt(this.#method)) {
      if (MethodImpl.Class(row) !== this.#owner) continue;
      listing.start().text('.override method ');
      references.cell(MethodImpl.columns.MethodDeclaration, row, MethodImpl.MethodDeclaration(row));
      listing.out.newline();
    }
  }

  #stateMachineNote(): void {
    const { debugInfo, tables, listing, references } = this.#context;
    if (debugInfo === undefined) return;
    const notes = [
      ['// The state machine of ', debugInfo.kickoffOf(this.#method)],
      ['// Starts the state machine that runs in ', debugInfo.moveNextOf(this.#method)],
    ] as const;
    for (const [note, other] of notes) {
      if (!tables.MethodDef.has(other)) continue;
      listing.start().text(note);
      references.token(other);
      listing.out.newline();
    }
  }

  /** By argument number, in which `this` comes first. */
  #argumentNames({ hasThis, explicitThis }: MethodSignature, params: readonly Token[]): ArgumentNames {
    const { tables, names } = this.#context;
    const isStatic = (tables.MethodDef.Flags(this.#method) & MethodAttributes.Static) !== 0;
    if (explicitThis || hasThis === isStatic) return NO_NAMES;
    const byNumber = params.map((param, sequence) =>
      param === NIL || sequence === 0 ? (0 as StringOffset) : names.offsetIn(tables.Param.columns.Name, param),
    );
    return blankRepeats(this.#context, hasThis ? byNumber : byNumber.slice(1));
  }
}
