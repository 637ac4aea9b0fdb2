/** Fields, properties and events. */

import { hex } from '../../binary/text.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { constantValue } from '../signatures/constant.ts';
import { fieldType, propertySignature } from '../signatures/signatures.ts';
import type { Context } from './context.ts';
import { ACCESSOR_DIRECTIVES, eventWords, fieldWords, propertyWords } from './flag-words.ts';
import { printConstant } from './literals.ts';
import { marshalText } from './marshal-text.ts';
import { phrase, phraseByFlags } from './phrase.ts';

const FIELD = phrase('.field ');
const fieldPhrase = phraseByFlags(fieldWords);
const propertyPhrase = phraseByFlags((flags) => `.property ${propertyWords(flags)}`);

function endWithConstant({ metadata, tables, listing }: Context, owner: Token): void {
  const constant = tables.Constant.columns.Parent.firstPointingAt(owner);
  if (constant === NIL) listing.out.newline();
  else printConstant(listing, constantValue(metadata, constant));
}

export function printField(context: Context, field: Token): void {
  const { metadata, tables, listing, out, references, attributes, data } = context;
  listing.startWith(FIELD);
  const layout = tables.FieldLayout.columns.Field.firstPointingAt(field);
  if (layout !== NIL) out.text(`[${tables.FieldLayout.Offset(layout)}] `);
  listing.put(fieldPhrase(tables.Field.columns.Flags.raw(field)));
  const marshal = tables.FieldMarshal.columns.Parent.firstPointingAt(field);
  if (marshal !== NIL) out.text(marshalText(metadata, marshal)).char(0x20);
  references.type(fieldType(metadata, field));
  out.char(0x20);
  references.memberName(field);
  const rva = tables.FieldRVA.columns.Field.firstPointingAt(field);
  if (rva !== NIL) out.text(' at ').text(data.labelOfField(rva));
  endWithConstant(context, field);
  attributes.printIndented(attributes.rowsOf(field));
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
  const { metadata, tables, listing, out, names, references } = context;
  const signature = propertySignature(metadata, property);
  listing.startWith(propertyPhrase(tables.Property.Flags(property)));
  if (signature.hasThis) out.text('instance ');
  references.type(signature.type);
  out.char(0x20);
  names.dotted(tables.Property.columns.Name, property);
  references.parameters(signature.parameters);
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
