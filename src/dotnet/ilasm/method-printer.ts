import type { Cursor } from '../../binary/cursor.ts';
import { phrase, phraseByFlags } from '../../binary/phrase.ts';
import { MethodBody } from '../cil/method-body.ts';
import { readCompressed } from '../metadata/compressed.ts';
import { MethodAttributes } from '../metadata/flags.ts';
import type { StringOffset } from '../metadata/heaps.ts';
import type { MemberList } from '../metadata/member-list.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { PortablePdb } from '../pdb/portable-pdb.ts';
import { constantValue } from '../signatures/constant.ts';
import { SIGNATURE_HEADER } from '../signatures/type-signature.ts';
import { NO_NAME } from './absences.ts';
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
import { GLOBAL_TYPE } from './references.ts';
import { EXPECTED, type GenericNames, genericCount } from './signature-printer.ts';

const HEADER_INDENT = '.method '.length;
/** Parameters line up under the first, unless that is further in than this. */
const WIDEST_ALIGNMENT = 72;
const [END_OF_METHOD, PARAM, OVERRIDE] = [' // end of method ', '.param [', '.override method '].map(phrase);
const headerStart = phraseByFlags((flags) => `.method ${methodWords(flags).trimEnd()}`);
const headerEnd = phraseByFlags((flags) => `) ${implementationWords(flags).trimEnd()}\n`);
const parameterPhrase = phraseByFlags(parameterWords);
const NO_NAMES: ArgumentNames = [];

/** Writes a method: `begin`, then `resume` until it returns false. */
export class MethodPrinter {
  readonly #context: Context;
  readonly #body: BodyPrinter;
  readonly #paramList: MemberList;
  readonly #entryPoint: Token;
  /** `NIL` between methods. */
  #method = NIL;
  #owner = NIL;
  #hasBody = false;
  readonly #code: MethodBody;
  /** The first byte of the method's signature. */
  #convention = 0;
  #parameterCount = 0;
  /** Up to `#parameterCount`: the return value's Param row, then each parameter's; `NIL` where there is none. */
  readonly #params: Token[] = [];

  constructor(context: Context) {
    this.#context = context;
    this.#body = new BodyPrinter(context, () => this.#argumentNames());
    this.#code = new MethodBody(context.module);
    this.#paramList = context.metadata.list(context.tables.MethodDef.columns.ParamList);
    this.#entryPoint = context.module.entryPoint;
  }

  begin(method: Token, owner: Token, typeNames: GenericNames): void {
    const context = this.#context;
    const { listing, references, signatures, attributes } = context;
    this.#method = method;
    this.#owner = owner;
    const signature = signatures.open(method, EXPECTED.method);
    this.#convention = signature.u8();
    genericCount(signature, this.#convention);
    this.#parameterCount = readCompressed(signature);
    const generics = genericParametersOf(context, method);
    const methodNames = genericNames(context, generics);
    references.setScope(typeNames, methodNames);
    this.#findParams();
    this.#header(signature, generics);

    listing.open();
    if (method === this.#entryPoint) listing.line('.entrypoint');
    attributes.printAll(method);
    attributes.printPermissions(method);
    this.#overrides();
    if (generics.length > 0) printGenericAttributes(context, generics, methodNames);
    for (let sequence = 0; sequence <= this.#parameterCount; sequence++) this.#paramDetails(sequence);
    context.data.printTableEntries(method);
    if (context.debugInfo !== undefined) this.#stateMachineNote(context.debugInfo);

    this.#hasBody = this.#code.moveTo(method);
    if (this.#hasBody) this.#body.begin(this.#code);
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
      out.char(0x3a).char(0x3a);
    }
    references.memberName(this.#method);
    out.newline();
    this.#method = NIL;
    return false;
  }

  #findParams(): void {
    const { Sequence } = this.#context.tables.Param.columns;
    const params = this.#params;
    const list = this.#paramList;
    for (let i = 0; i <= this.#parameterCount; i++) params[i] = NIL;
    const start = list.startOf(this.#method);
    for (let position = start, end = list.endOf(this.#method, start); position < end; position++) {
      const param = list.memberAt(position);
      const sequence = Sequence.raw(param);
      if (sequence <= this.#parameterCount) params[sequence] ||= param;
    }
  }

  /** `signature` is at the return type. */
  #header(signature: Cursor, generics: readonly Token[]): void {
    const { tables, listing, out, names, references, signatures } = this.#context;
    const params = this.#params;
    const method = this.#method;
    const flags = tables.MethodDef.columns.Flags.raw(method);
    listing.startWith(headerStart(flags));
    if (flags & MethodAttributes.PInvokeImpl) this.#import();
    const lineStart = out.newline().length;
    listing.start(HEADER_INDENT);
    signatures.convention(this.#convention);
    this.#parameterType(signature, params[0]);
    out.char(0x20);
    references.memberName(method);
    if (generics.length > 0) printGenericParameters(this.#context, generics);
    const column = out.char(0x28).length - lineStart - listing.indent;
    const count = this.#parameterCount;
    const aligns = column <= WIDEST_ALIGNMENT || count < 2;
    for (let i = 0; i < count; i++) {
      if (i > 0 || !aligns) {
        if (i > 0) out.char(0x2c);
        out.newline();
        listing.start(aligns ? column : HEADER_INDENT + 4);
      }
      signatures.sentinel(signature);
      const param = params[i + 1];
      this.#parameterType(signature, param);
      const name = param === NIL ? 0 : names.offsetIn(tables.Param.columns.Name, param);
      out.char(0x20);
      // `ilasm` makes up a name for a parameter that has none. This one is ildasm's: the argument's number.
      if (name === 0)
        out
          .text(NO_NAME)
          .text(' A_')
          .decimal(this.#convention & SIGNATURE_HEADER.HASTHIS ? i + 1 : i);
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

  #parameterType(signature: Cursor, param: Token): void {
    const { metadata, tables, listing, out, signatures } = this.#context;
    const flags = param === NIL ? 0 : tables.Param.columns.Flags.raw(param);
    if (flags !== 0) listing.put(parameterPhrase(flags));
    signatures.type(signature);
    const marshal = param === NIL ? NIL : tables.FieldMarshal.columns.Parent.firstPointingAt(param);
    if (marshal !== NIL) out.char(0x20).text(marshalText(metadata, marshal));
  }

  #paramDetails(sequence: number): void {
    const param = this.#params[sequence];
    if (param === NIL) return;
    const { metadata, tables, listing, attributes } = this.#context;
    const constant = tables.Constant.columns.Parent.firstPointingAt(param);
    if (constant === NIL && !attributes.has(param)) return;
    listing.startWith(PARAM).decimal(sequence).char(0x5d);
    if (constant === NIL) listing.out.newline();
    else printConstant(listing, constantValue(metadata, constant));
    attributes.printIndented(param);
  }

  #overrides(): void {
    const { tables, listing, references } = this.#context;
    const { MethodImpl } = tables;
    const bodies = MethodImpl.columns.MethodBody;
    for (let row = bodies.firstPointingAt(this.#method); row !== NIL; row = bodies.nextAlike(row)) {
      if (MethodImpl.Class(row) !== this.#owner) continue;
      listing.startWith(OVERRIDE);
      references.cell(MethodImpl.columns.MethodDeclaration, row, MethodImpl.MethodDeclaration(row));
      listing.out.newline();
    }
  }

  #stateMachineNote(debugInfo: PortablePdb): void {
    const { tables, listing, references } = this.#context;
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
  #argumentNames(): ArgumentNames {
    const { tables, names } = this.#context;
    const hasThis = (this.#convention & SIGNATURE_HEADER.HASTHIS) !== 0;
    const isStatic = (tables.MethodDef.columns.Flags.raw(this.#method) & MethodAttributes.Static) !== 0;
    if (this.#convention & SIGNATURE_HEADER.EXPLICITTHIS || hasThis === isStatic) return NO_NAMES;
    const byNumber: StringOffset[] = [];
    for (let sequence = hasThis ? 0 : 1; sequence <= this.#parameterCount; sequence++) {
      const param = sequence === 0 ? NIL : this.#params[sequence];
      byNumber.push(param === NIL ? (0 as StringOffset) : names.offsetIn(tables.Param.columns.Name, param));
    }
    return blankRepeats(this.#context, byNumber);
  }
}
