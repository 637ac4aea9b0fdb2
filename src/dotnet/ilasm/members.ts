/** Fields, properties and events. */

import { phrase, phraseByFlags } from '../../binary/phrase.ts';
import { hex } from '../../binary/text.ts';
import { readCompressed } from '../metadata/compressed.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { constantValue } from '../signatures/constant.ts';
import { SIGNATURE_HEADER } from '../signatures/type-signature.ts';
import type { Context } from './context.ts';
import { ACCESSOR_DIRECTIVES, eventWords, fieldWords, propertyWords } from './flag-words.ts';
import { printConstant } from './literals.ts';
import { marshalText } from './marshal-text.ts';
import { EXPECTED } from './signature-printer.ts';

const FIELD = phrase('.field ');
const fieldPhrase = phraseByFlags(fieldWords);
const propertyPhrase = phraseByFlags((flags) => `.property ${propertyWords(flags)}`);

function endWithConstant({ metadata, tables, listing }: Context, owner: Token): void {
  const constant = tables.Constant.columns.Parent.firstPointingAt(owner);
  if (constant === NIL) listing.out.newline();
  else printConstant(listing, constantValue(metadata, constant));
}

export function printField(context: Context, field: Token): void {
  const { metadata, tables, listing, out, references, signatures, attributes, data } = context;
  listing.startWith(FIELD);
  const layout = tables.FieldLayout.columns.Field.firstPointingAt(field);
  if (layout !== NIL) out.text(`[${tables.FieldLayout.Offset(layout)}] `);
  listing.put(fieldPhrase(tables.Field.columns.Flags.raw(field)));
  const marshal = tables.FieldMarshal.columns.Parent.firstPointingAt(field);
  if (marshal !== NIL) out.text(marshalText(metadata, marshal)).char(0x20);
  const input = signatures.open(field, EXPECTED.field);
  input.skip(1);
  signatures.type(input);
  out.char(0x20);
  references.memberName(field);
  const rva = tables.FieldRVA.columns.Field.firstPointingAt(field);
  if (rva !== NIL) out.text(' at ').text(data.labelOfField(rva));
  endWithConstant(context, field);
  attributes.printIndented(field);
}

function printAccessors({ tables, listing, out, references, attributes }: Context, owner: Token): void {
  const { MethodSemantics } = tables;
  listing.open();
  attributes.printAll(owner);
  for (const row of MethodSemantics.columns.Association.rowsPointingAt(owner)) {
    const semantics = MethodSemantics.Semantics(row);
    const directive = ACCESSOR_DIRECTIVES.get(semantics);
    if (directive === undefined)
      throw MethodSemantics.columns.Semantics.fault(row, 'one kind of accessor', hex(semantics));
    const method = MethodSemantics.Method(row);
    if (method === NIL) throw MethodSemantics.columns.Method.fault(row, 'a method', 'none');
    listing.start().text(directive).char(0x20);
    references.accessor(method);
    out.newline();
  }
  listing.close().newline();
}

export function printProperty(context: Context, property: Token): void {
  const { tables, listing, out, names, signatures } = context;
  const input = signatures.open(property, EXPECTED.property);
  listing.startWith(propertyPhrase(tables.Property.Flags(property)));
  signatures.convention(input.u8() & SIGNATURE_HEADER.HASTHIS);
  const count = readCompressed(input);
  signatures.type(input);
  out.char(0x20);
  names.dotted(tables.Property.columns.Name, property);
  signatures.parameters(input, count);
  endWithConstant(context, property);
  printAccessors(context, property);
}

export function printEvent(context: Context, event: Token): void {
  const { tables, listing, out, names, references } = context;
  listing
    .start()
    .text('.event ')
    .text(eventWords(tables.Event.EventFlags(event)));
  const type = tables.Event.EventType(event);
  if (type !== NIL) {
    references.token(type);
    out.char(0x20);
  }
  names.dotted(tables.Event.columns.Name, event);
  out.newline();
  printAccessors(context, event);
}
