import { FormatError } from '../../binary/errors.ts';
import { phrase } from '../../binary/phrase.ts';
import { type ExceptionClause, edgesOf } from '../cil/exception-clauses.ts';
import { bodyPath, type InstructionCursor, labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import { readCompressed } from '../metadata/compressed.ts';
import type { StringOffset } from '../metadata/heaps.ts';
import { formatToken, NIL, type Token } from '../metadata/token.ts';
import type { SequencePoint } from '../pdb/sequence-points.ts';
import type { Annotate, Context } from './context.ts';
import { InstructionPrinter, type VariableNames } from './instruction-printer.ts';
import { identifier, quoted } from './quoting.ts';
import { EXPECTED } from './signature-printer.ts';
import { type Brace, nestClauses } from './try-blocks.ts';

/** About how much text `resume` writes at a time. */
const TEXT_A_STEP = 1 << 20;
const [CODE_SIZE, IN_HEX, MAX_STACK] = ['// Code size ', ' (0x', '.maxstack '].map(phrase);
const [ZERO_INIT, LOCALS, LOCALS_INIT, LOCAL] = ['.zeroinit\n', '.locals (', '.locals init (', 'V_'].map(phrase);
const NONE: readonly never[] = [];

/** By argument number. Zero where only the number will do. */
export type ArgumentNames = readonly StringOffset[];

/** Writes a method's body: `begin`, then `resume` until it returns false. */
export class BodyPrinter implements VariableNames {
  readonly #context: Context;
  readonly #instructions: InstructionPrinter;
  #body!: MethodBody;
  #cursor!: InstructionCursor;
  readonly #findArgumentNames: () => ArgumentNames;
  /** Found when first wanted: most bodies reach their arguments by `ldarg.0` and the like. */
  #argumentNames: ArgumentNames | undefined;
  #localCount = 0;
  /** By slot, the names from the PDB, ready to write. */
  #localNames: readonly (string | undefined)[] = NONE;
  /** The clauses that are not shown as blocks. */
  #flatClauses: readonly ExceptionClause[] = NONE;
  #braces: readonly Brace[] = NONE;
  #nextBrace = 0;
  #points: readonly SequencePoint[] = NONE;
  #nextPoint = 0;
  #document = NIL;
  #commentAt: ReturnType<Annotate> | undefined;

  constructor(context: Context, findArgumentNames: () => ArgumentNames) {
    this.#findArgumentNames = findArgumentNames;
    this.#context = context;
    this.#instructions = new InstructionPrinter(context, this);
  }

  begin(body: MethodBody): void {
    const { listing, debugInfo } = this.#context;
    this.#body = body;
    this.#cursor = body.cursor();
    this.#argumentNames = undefined;
    this.#instructions.begin(body);
    this.#braces = NONE;
    this.#flatClauses = body.exceptionClauses();
    if (this.#flatClauses.length > 0) this.#nestClauses();
    this.#nextBrace = 0;
    this.#points = debugInfo?.sequencePoints(body.method) ?? NONE;
    this.#nextPoint = 0;
    this.#document = NIL;
    this.#commentAt = this.#context.annotate?.(body.method);

    listing.startWith(CODE_SIZE).decimal(body.codeSize);
    listing.put(IN_HEX).hex(body.codeSize).char(0x29).newline();
    listing.startWith(MAX_STACK).decimal(body.maxStack).newline();
    this.#locals(body);
  }

  /** False once the body is complete. */
  resume(): boolean {
    const cursor = this.#cursor;
    const { codeSize } = this.#body;
    const { out } = this.#context;
    const mostText = out.length + TEXT_A_STEP;
    while (out.length < mostText) {
      const offset = cursor.nextOffset;
      const end = Math.min(this.#printBraces(offset), offset < codeSize ? this.#printLines(offset) : codeSize);
      if (offset >= codeSize) {
        if (this.#flatClauses.length > 0 || this.#instructions.endIsNamed) this.#printEnd();
        return false;
      }
      if (this.#commentAt === undefined) this.#instructions.printRun(cursor, end, mostText);
      else {
        this.#instructions.printRun(cursor, offset + 1, Number.POSITIVE_INFINITY);
        this.#context.listing.annotateLine(this.#commentAt(offset));
      }
    }
    return true;
  }

  argument(index: number): boolean {
    this.#argumentNames ??= this.#findArgumentNames();
    if (index >= this.#argumentNames.length || this.#argumentNames[index] === 0) return false;
    // The assembler looks a name up among the locals first.
    const { names } = this.#context;
    const name = this.#argumentNames[index];
    if (names.isLikeLocal(name)) return false;
    names.write(name, false);
    return true;
  }

  local(index: number): boolean {
    if (index >= this.#localCount) return false;
    const name = index < this.#localNames.length ? this.#localNames[index] : undefined;
    if (name === undefined) this.#context.listing.put(LOCAL).decimal(index);
    else this.#context.out.text(name);
    return true;
  }

  #nestClauses(): void {
    const braces = nestClauses(this.#flatClauses);
    if (!braces?.every((brace) => this.#instructions.hasLabel(brace.offset))) return;
    this.#braces = braces;
    this.#flatClauses = NONE;
  }

  #locals(body: MethodBody): void {
    const { listing, signatures, out } = this.#context;
    const { localSignature } = body;
    const input = localSignature === NIL ? undefined : signatures.open(localSignature, EXPECTED.locals);
    input?.skip(1);
    this.#localCount = input === undefined ? 0 : readCompressed(input);
    this.#localNames = this.#context.debugInfo === undefined ? NONE : this.#sourceNames(body.method);
    if (input === undefined || this.#localCount === 0) {
      if (body.initLocals) listing.startWith(ZERO_INIT);
      return;
    }
    const head = body.initLocals ? LOCALS_INIT : LOCALS;
    listing.startWith(head);
    for (let slot = 0; slot < this.#localCount; slot++) {
      if (slot > 0) {
        out.char(0x2c).newline();
        listing.start(head.length);
      }
      // `ldloc.0` shows no name, so a named local needs its number.
      if (this.#localNames.length > 0) out.text('[').decimal(slot).text('] ');
      signatures.type(input);
      out.char(0x20);
      this.local(slot);
    }
    out.char(0x29).newline();
  }

  /** Blocks that do not overlap may use one name for different locals, which ILAsm cannot: later ones get a number. */
  #sourceNames(method: Token): (string | undefined)[] {
    const { debugInfo, metadata } = this.#context;
    const taken = new Set(this.#findArgumentNames().map((name) => metadata.strings.get(name)));
    const names: (string | undefined)[] = [];
    for (const [slot, name] of debugInfo?.localNames(method) ?? []) {
      const unique = taken.has(name) || /^V_\d+$|^$/.test(name) ? `${name}_${slot}` : name;
      if (slot >= this.#localCount || taken.has(unique) || unique.includes('\0')) continue;
      taken.add(unique);
      names[slot] = identifier(unique);
    }
    return names;
  }

  /** Prints the braces that are due, and gives the offset of the next. */
  #printBraces(offset: number): number {
    const { listing } = this.#context;
    for (; this.#nextBrace < this.#braces.length; this.#nextBrace++) {
      const brace = this.#braces[this.#nextBrace];
      if (brace.offset > offset) return brace.offset;
      const { opens, block, clause } = brace;
      if (!opens) {
        listing.close().text(` // end ${block === 'try' ? '.try' : block}\n`);
        continue;
      }
      if (block === 'try') listing.line('.try');
      else if (block === 'filter' || clause.kind !== 'filter') {
        listing.start();
        this.#clauseKind(clause);
        listing.out.newline();
      }
      listing.open();
    }
    return this.#body.codeSize;
  }

  /** Prints the source line of the instruction at `offset`, and gives the offset of the next one that has its own. */
  #printLines(offset: number): number {
    const { listing, debugInfo, out } = this.#context;
    for (; debugInfo !== undefined && this.#nextPoint < this.#points.length; this.#nextPoint++) {
      const point = this.#points[this.#nextPoint];
      if (point.offset > offset) return point.offset;
      listing.start().text(`.line ${point.startLine},${point.endLine} : ${point.startColumn},${point.endColumn}`);
      if (point.document !== this.#document) out.text(` ${quoted(debugInfo.document(point.document).name, "'")}`);
      this.#document = point.document;
      out.text(point.isHidden ? ' // hidden\n' : '\n');
    }
    return this.#body.codeSize;
  }

  #clauseKind({ kind, catchType, fileOffset }: ExceptionClause): void {
    const { tables, out, references } = this.#context;
    out.text(kind);
    if (kind !== 'catch') return;
    if (![tables.TypeRef, tables.TypeDef, tables.TypeSpec].some((table) => table.has(catchType))) {
      throw new FormatError({
        offset: fileOffset,
        structure: `${bodyPath(this.#body.method)}.clauses`,
        expected: 'the token of a type to catch',
        found: formatToken(catchType),
      });
    }
    out.char(0x20);
    references.token(catchType);
  }

  /** The label of the end of the code, and the clauses that are not shown as blocks. */
  #printEnd(): void {
    const { listing, out } = this.#context;
    const { codeSize } = this.#body;
    const endsAtEnd = (clause: ExceptionClause): boolean => edgesOf(clause).includes(codeSize);
    if (this.#instructions.endIsNamed || this.#flatClauses.some(endsAtEnd)) listing.line(`${labelOf(codeSize)}:`);
    for (const clause of this.#flatClauses) {
      listing.start().text(`.try ${this.#places(clause.tryStart, clause.tryEnd)} `);
      this.#clauseKind(clause);
      if (clause.kind === 'filter') out.text(` ${this.#places(clause.filterStart)}`);
      out.text(` handler ${this.#places(clause.handlerStart, clause.handlerEnd)}\n`);
    }
  }

  /** A range is two labels or two numbers, never one of each. */
  #places(...offsets: number[]): string {
    const labelled = offsets.every((offset) => this.#instructions.hasLabel(offset));
    return offsets.map((offset) => (labelled ? labelOf(offset) : offset)).join(' to ');
  }
}
