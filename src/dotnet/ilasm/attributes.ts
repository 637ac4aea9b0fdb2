import { FormatError } from '../../binary/errors.ts';
import { keep } from '../../binary/maps.ts';
import { phrase } from '../../binary/phrase.ts';
import { hex } from '../../binary/text.ts';
import { FieldAttributes } from '../metadata/flags.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column } from '../metadata/table.ts';
import { NIL, rowOf, type Token } from '../metadata/token.ts';
import type { EnumReference, EnumResolver } from '../signatures/attribute-reader.ts';
import { isScalar, type ScalarName } from '../signatures/constant.ts';
import { attributeArguments } from '../signatures/custom-attribute.ts';
import { permissionSet } from '../signatures/security.ts';
import { fieldType } from '../signatures/signatures.ts';
import { withoutModifiers } from '../signatures/type-signature.ts';
import { argumentsText, permissionsText } from './argument-text.ts';
import { SECURITY_ACTIONS } from './flag-words.ts';
import { FragmentCache } from './fragment-cache.ts';
import { INDENT, type Listing } from './listing.ts';
import { commentText } from './quoting.ts';
import type { References } from './references.ts';

const CUSTOM = phrase('.custom ');
/** A comment on more bytes than this would help no reader. */
const LONGEST_EXPLAINED = 1 << 20;

/** The integer type under an enum that the module itself defines. */
function localEnumType(metadata: Metadata, reference: EnumReference): ScalarName | undefined {
  const { TypeDef, Field } = metadata.tables;
  if (typeof reference === 'string' || !TypeDef.has(reference)) return undefined;
  const field = metadata.fieldsOf(reference).find((field) => (Field.Flags(field) & FieldAttributes.Static) === 0);
  const type = field && withoutModifiers(fieldType(metadata, field));
  return type && type.kind === 'primitive' && isScalar(type.name) ? type.name : undefined;
}

/**
 * Writes custom attributes and permission sets. Both go as bytes, which the assembler copies without needing any
 * enum's definition, and a comment says what the bytes mean.
 */
export class Attributes {
  readonly #metadata: Metadata;
  readonly #listing: Listing;
  readonly #references: References;
  readonly #resolveEnum: EnumResolver;
  readonly #parents: Column;
  /** By constructor, then by blob, the first row that has both. Compilers repeat a few attributes thousands of times. */
  readonly #firstAlike = new Map<Token, Map<number, number>>();
  /** By such a row, the text from its `=` to the end of the line. */
  readonly #values: FragmentCache;

  constructor(metadata: Metadata, listing: Listing, references: References, resolveEnum: EnumResolver | undefined) {
    this.#metadata = metadata;
    this.#listing = listing;
    this.#references = references;
    this.#parents = metadata.tables.CustomAttribute.columns.Parent;
    this.#values = new FragmentCache(listing, metadata.tables.CustomAttribute.count + 1);
    const enums = new Map<EnumReference, ScalarName | undefined>();
    this.#resolveEnum = (reference) => {
      if (!enums.has(reference)) enums.set(reference, localEnumType(metadata, reference) ?? resolveEnum?.(reference));
      return enums.get(reference);
    };
  }

  has(owner: Token): boolean {
    return this.#parents.firstPointingAt(owner) !== NIL;
  }

  printAll(owner: Token): void {
    const parents = this.#parents;
    for (let row = parents.firstPointingAt(owner); row !== NIL; row = parents.nextAlike(row)) this.print(row, 0);
  }

  /** Under the one-line declaration that they belong to. */
  printIndented(owner: Token): void {
    const parents = this.#parents;
    for (let row = parents.firstPointingAt(owner); row !== NIL; row = parents.nextAlike(row)) this.print(row, INDENT);
  }

  /** `extra` columns further in than the block. */
  print(attribute: Token, extra: number): void {
    this.#listing.indent += extra;
    this.#listing.startWith(CUSTOM);
    this.printValue(attribute);
    this.#listing.indent -= extra;
  }

  /** Ends the line with what follows `.custom`: the constructor and its arguments. */
  printValue(attribute: Token): void {
    const { CustomAttribute } = this.#metadata.tables;
    const attributeConstructor = CustomAttribute.Type(attribute);
    this.#references.cell(CustomAttribute.columns.Type, attribute, attributeConstructor);
    const blob = CustomAttribute.Value(attribute);
    const { bytes, position, end } = this.#metadata.blobs.cursor(blob);
    if (position === end) {
      this.#listing.out.newline();
      return;
    }
    const byBlob =
      this.#firstAlike.get(attributeConstructor) ?? keep(this.#firstAlike, attributeConstructor, new Map());
    if (!this.#values.replay(byBlob.get(blob) ?? 0)) {
      byBlob.set(blob, rowOf(attribute));
      this.#spellValue(attribute, bytes, position, end);
    }
    this.#listing.blobRest(bytes, position, end);
  }

  #spellValue(attribute: Token, bytes: Uint8Array, start: number, end: number): void {
    const { out } = this.#listing;
    const comment = explained(end - start, () =>
      argumentsText(attributeArguments(this.#metadata, attribute, this.#resolveEnum), this.#nameEnum),
    );
    const textStart = out.length;
    out.text(' = ');
    this.#listing.blobHead(bytes, comment, start, end);
    this.#values.save(rowOf(attribute), textStart);
  }

  printPermissions(owner: Token): void {
    const { Parent } = this.#metadata.tables.DeclSecurity.columns;
    for (let row = Parent.firstPointingAt(owner); row !== NIL; row = Parent.nextAlike(row)) this.#printPermission(row);
  }

  #printPermission(row: Token): void {
    const { DeclSecurity } = this.#metadata.tables;
    const action = SECURITY_ACTIONS[DeclSecurity.Action(row) - 1];
    if (action === undefined) {
      throw DeclSecurity.columns.Action.fault(row, 'a security action', hex(DeclSecurity.Action(row)));
    }
    this.#listing.start().text(`.permissionset ${action} = `);
    const bytes = this.#metadata.blobs.bytes(DeclSecurity.PermissionSet(row));
    this.#listing.blob(
      bytes,
      explained(bytes.length, () =>
        permissionsText(permissionSet(this.#metadata, row, this.#resolveEnum), this.#nameEnum),
      ),
    );
  }

  readonly #nameEnum = (reference: EnumReference): string => {
    if (typeof reference === 'string') return reference;
    const { TypeDef, TypeRef } = this.#metadata.tables;
    const table = TypeDef.has(reference) ? TypeDef : TypeRef;
    return [table.TypeNamespace(reference), table.TypeName(reference)].filter(Boolean).join('.');
  };
}

/** The runtime loads a module whose attribute blobs are malformed, and the bytes are all shown, so this is no error. */
function explained(blobSize: number, decode: () => string): string {
  if (blobSize > LONGEST_EXPLAINED) return '';
  try {
    return decode();
  } catch (error) {
    if (error instanceof FormatError) return `malformed: ${commentText(error.message)}`;
    throw error;
  }
}
