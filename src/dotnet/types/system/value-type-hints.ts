/** An instruction's operand does not say whether a type is a value type, but every signature that mentions it does. */
import { FormatError } from '../../../binary/errors.ts';
import { indexBy, oncePer } from '../../../binary/maps.ts';
import type { Token } from '../../metadata/token.ts';
import { signatureOf, typeSpec } from '../../signatures/signatures.ts';
import type { Signature, TypeSignature } from '../../signatures/type-signature.ts';
import type { ModuleDefinition } from '../module-definition.ts';
import type { TypeReference } from '../type-reference.ts';

type Node = Signature | TypeSignature;

function partsOf(node: Node): readonly Node[] {
  switch (node.kind) {
    case 'method':
      return [node.returnType, ...node.parameters];
    case 'generic':
      return [node.type, ...node.arguments];
    case 'instantiation':
      return node.arguments;
    case 'locals':
      return node.types;
    case 'functionPointer':
      return [node.signature];
    default:
      return 'element' in node ? [node.element] : 'type' in node ? [node.type] : [];
  }
}

function gatherHints({ metadata, tables }: ModuleDefinition): Map<Token, boolean> {
  const hints = new Map<Token, boolean>();
  const visit = (node: Node): void => {
    if (node.kind === 'named') hints.set(node.token, node.isValueType);
    else partsOf(node).forEach(visit);
  };
  const { Field, MethodDef, MemberRef, StandAloneSig, TypeSpec, MethodSpec, TypeDef, InterfaceImpl } = tables;
  const eachRow = (rows: Iterable<Token>, read: (row: Token) => unknown): void => {
    for (const row of rows) {
      try {
        read(row);
      } catch (error) {
        // A damaged row gives no hint. It is reported to whoever needs that row itself.
        if (!(error instanceof FormatError)) throw error;
      }
    }
  };
  eachRow(TypeDef, (row) => hints.set(TypeDef.Extends(row), false));
  eachRow(InterfaceImpl, (row) => hints.set(InterfaceImpl.Interface(row), false));
  const columns = [Field, MethodDef, MemberRef, StandAloneSig, TypeSpec].map(({ columns }) => columns.Signature);
  for (const column of [...columns, MethodSpec.columns.Instantiation]) {
    const decode = column.table === TypeSpec ? typeSpec : signatureOf;
    eachRow(indexBy(column.table, (row) => column.raw(row)).values(), (row) => visit(decode(metadata, row)));
  }
  return hints;
}

const hintsOf = oncePer(gatherHints);

export function valueTypeHint({ module, token }: TypeReference): boolean | undefined {
  return hintsOf(module).get(token);
}
