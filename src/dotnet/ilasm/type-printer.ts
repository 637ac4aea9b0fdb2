import { hasFlag } from '../../binary/flags.ts';
import { checkLimit } from '../../binary/limits.ts';
import { phraseByFlags } from '../../binary/phrase.ts';
import { TypeAttributes } from '../metadata/flags.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, type Token, tableOf } from '../metadata/token.ts';
import { NO_BASE } from './absences.ts';
import type { Context } from './context.ts';
import { typeWords } from './flag-words.ts';
import {
  genericNames,
  genericParametersOf,
  printGenericAttributes,
  printGenericParameters,
} from './generic-parameters.ts';
import { INDENT } from './listing.ts';
import { isSystemObject } from './manifest.ts';
import { printEvent, printField, printProperty } from './members.ts';
import { MethodPrinter } from './method-printer.ts';
import { GLOBAL_TYPE } from './references.ts';
import type { Shown } from './selection.ts';
import { type GenericNames, NO_GENERIC_NAMES } from './signature-printer.ts';

const headerStart = phraseByFlags((flags) => `.class ${typeWords(flags)}`);
const HEADER_INDENT = '.class '.length;

/** Writes types with their members. */
export class TypePrinter {
  readonly #context: Context;
  readonly #methods: MethodPrinter;
  /** Undefined when everything is shown. */
  readonly #selection: ReadonlyMap<Token, Shown> | undefined;
  readonly #printed = new Set<Token>();
  /** Whether a blank line is due before the next member. */
  #needsGap: boolean;

  constructor(context: Context, selection: ReadonlyMap<Token, Shown> | undefined) {
    this.#context = context;
    this.#methods = new MethodPrinter(context);
    this.#selection = selection;
    this.#needsGap = selection === undefined;
  }

  *printAll(): Generator<void> {
    const { metadata, tables } = this.#context;
    const types = this.#selection ? [...this.#selection.keys()].sort((a, b) => a - b) : tables.TypeDef.tokens();
    for (const type of types) {
      if (metadata.ownerOf(type) !== NIL) continue;
      yield* type === GLOBAL_TYPE && !this.#globalTypeNeedsClass() ? this.#globals() : this.#type(type, 1);
    }
    // Only types that enclose each other are never reached from the top.
    const lost = types.find((type) => !this.#printed.has(type));
    if (lost === undefined) return;
    const row = tables.NestedClass.firstWhere('NestedClass', lost);
    throw tables.NestedClass.columns.EnclosingClass.fault(row, 'a type that is not inside this one', 'a cycle');
  }

  /** Global fields and methods stand outside any class. Anything else that the type has needs its header. */
  #globalTypeNeedsClass(): boolean {
    const { metadata, attributes } = this.#context;
    const extras = [metadata.nestedTypesOf, metadata.propertiesOf, metadata.eventsOf];
    return extras.some((of) => of.call(metadata, GLOBAL_TYPE).length > 0) || attributes.has(GLOBAL_TYPE);
  }

  *#globals(): Generator<void> {
    this.#printed.add(GLOBAL_TYPE);
    yield* this.#members(GLOBAL_TYPE, NO_GENERIC_NAMES);
  }

  *#type(type: Token, depth: number): Generator<void> {
    const { metadata, listing } = this.#context;
    const names = this.#open(type, depth);
    const nestedTypes = metadata.nestedTypesOf(type);
    for (let i = 0; i < nestedTypes.length; i++) {
      const nested = nestedTypes[i];
      const isDue = this.#shown(nested) !== undefined && !this.#printed.has(nested);
      if (isDue && metadata.ownerOf(nested) === type) yield* this.#type(nested, depth + 1);
    }
    yield* this.#members(type, names);
    this.#close(type);
    if (listing.isPauseDue) yield;
  }

  /** Writes all that comes before the nested types and the members. */
  #open(type: Token, depth: number): GenericNames {
    const context = this.#context;
    const { tables, listing, out, references } = context;
    if (depth > 1) checkLimit('nesting', depth, tables.TypeDef.columns.Flags.offsetOf(type), tables.TypeDef.path);
    this.#printed.add(type);
    const generics = genericParametersOf(context, type);
    const names = genericNames(context, generics);
    references.setScope(names);
    this.#gap();
    this.#header(type, generics);
    listing.open();
    const start = out.length;
    if (this.#shown(type) === 'whole') this.#directives(type, generics, names);
    this.#needsGap = out.length > start;
    return names;
  }

  #close(type: Token): void {
    const { tables, listing, out, references } = this.#context;
    listing.close().text(' // end of class ');
    references.typeName(tables.TypeDef, type);
    out.newline();
    this.#needsGap = true;
  }

  *#members(type: Token, names: GenericNames): Generator<void> {
    const members = this.#membersOf(type);
    for (let next = 0; next < members.length; ) {
      next = this.#printSome(members, next, type, names);
      while (this.#methods.resume()) yield;
      if (this.#context.listing.isPauseDue) yield;
    }
  }

  #membersOf(type: Token): readonly Token[] {
    const { metadata } = this.#context;
    const shown = this.#shown(type) as Shown;
    if (shown !== 'whole') return shown;
    return metadata
      .fieldsOf(type)
      .concat(metadata.methodsOf(type), metadata.eventsOf(type), metadata.propertiesOf(type));
  }

  /** Prints members until it is time to pause, perhaps inside a long method. Returns the position of the next. */
  #printSome(members: readonly Token[], first: number, type: Token, names: GenericNames): number {
    const context = this.#context;
    let next = first;
    do {
      const member = members[next++];
      const table = tableOf(member);
      if (table !== TableNumber.Field || next === 1) this.#gap();
      if (table === TableNumber.MethodDef) {
        this.#methods.begin(member, type, names);
        if (this.#methods.resume()) break;
      } else {
        context.references.setScope(names);
        (table === TableNumber.Field ? printField : table === TableNumber.Event ? printEvent : printProperty)(
          context,
          member,
        );
      }
    } while (next < members.length && !context.listing.isPauseDue);
    return next;
  }

  #shown(type: Token): Shown | undefined {
    return this.#selection === undefined ? 'whole' : this.#selection.get(type);
  }

  #gap(): void {
    if (this.#needsGap) this.#context.out.newline();
    this.#needsGap = true;
  }

  #header(type: Token, generics: readonly Token[]): void {
    const { tables, listing, out, references } = this.#context;
    const { TypeDef, InterfaceImpl } = tables;
    listing.startWith(headerStart(TypeDef.Flags(type)));
    references.typeName(TypeDef, type);
    printGenericParameters(this.#context, generics);
    const base = TypeDef.Extends(type);
    if (base !== NIL) {
      out.newline();
      listing.start(HEADER_INDENT).text('extends ');
      references.token(base);
    } else if (this.#lacksBase(type)) {
      out.newline();
      listing.start(HEADER_INDENT).text(NO_BASE);
    }
    const interfaces = InterfaceImpl.where('Class', type);
    for (const row of interfaces) {
      out.text(row === interfaces[0] ? '\n' : ',\n');
      listing.start(HEADER_INDENT).text(row === interfaces[0] ? 'implements ' : '           ');
      references.cell(InterfaceImpl.columns.Interface, row, InterfaceImpl.Interface(row));
    }
    out.newline();
  }

  /** For a type with no base: whether an assembler would give it one. */
  #lacksBase(type: Token): boolean {
    const { TypeDef } = this.#context.tables;
    return (
      type !== GLOBAL_TYPE &&
      !hasFlag(TypeDef.Flags(type), TypeAttributes.Interface) &&
      !isSystemObject(this.#context, type)
    );
  }

  #directives(type: Token, generics: readonly Token[], names: GenericNames): void {
    const { tables, listing, out, references, attributes } = this.#context;
    const { ClassLayout, InterfaceImpl } = tables;
    const layout = ClassLayout.firstWhere('Parent', type);
    if (layout !== NIL) {
      listing.line(`.pack ${ClassLayout.PackingSize(layout)}`);
      listing.line(`.size ${ClassLayout.ClassSize(layout)}`);
    }
    attributes.printAll(type);
    attributes.printPermissions(type);
    for (const row of InterfaceImpl.where('Class', type)) {
      for (const attribute of tables.CustomAttribute.where('Parent', row)) {
        // The directive covers one attribute only.
        listing.start().text('.interfaceimpl type ');
        references.token(InterfaceImpl.Interface(row));
        out.newline();
        attributes.print(attribute, INDENT);
      }
    }
    this.#inheritedOverrides(type);
    // These come last: the assembler never returns from an `.interfaceimpl` that follows a `.param`.
    printGenericAttributes(this.#context, generics, names);
  }

  /** The overrides whose body is not a method of this type, and so cannot carry the directive itself. */
  #inheritedOverrides(type: Token): void {
    const { metadata, tables, listing, out, references } = this.#context;
    const { MethodImpl, MethodDef } = tables;
    for (const row of MethodImpl.where('Class', type)) {
      const body = MethodImpl.MethodBody(row);
      if (MethodDef.has(body) && metadata.ownerOf(body) === type) continue;
      listing.start().text('.override method ');
      references.cell(MethodImpl.columns.MethodDeclaration, row, MethodImpl.MethodDeclaration(row));
      out.text(' with method ');
      references.cell(MethodImpl.columns.MethodBody, row, body);
      out.newline();
    }
  }
}
