/*
 * An index into 65,535 rows has two bytes. An empty list after the last of them would start at row 65,536, which two
 * bytes cannot hold, and the runtime then fails to load the owner before it. One more row makes the indexes wide.
 */

import { opcodeNamed } from '../cil/opcodes.ts';
import { FieldAttributes, MethodAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { PRIMITIVE_CODES, SIGNATURE_HEADER } from '../signatures/type-signature.ts';
import type { ModuleBuilder } from './module-builder.ts';
import { Renumbering } from './renumbering.ts';

const FULL = 0xffff;
/** The members are compiler-controlled, so no name leads to them. */
const NAME = '<filler>';

/** The order of the rows, after adding any filler that they need. */
export function renumberWithFillers(module: ModuleBuilder): Renumbering {
  const { tables, globalType } = module;
  const renumbering = new Renumbering(module);
  function emptyLastOwner(
    members: 'Field' | 'MethodDef' | 'Param',
    owners: 'TypeDef' | 'MethodDef',
  ): Token | undefined {
    if (tables[members].count < FULL || renumbering.rowsOf(members).length !== FULL) return undefined;
    const owner = renumbering.tokensOf(owners).at(-1);
    return tables[members].ownerOf(renumbering.tokensOf(members)[FULL - 1]) === owner ? undefined : owner;
  }

  const lastMethod = emptyLastOwner('Param', 'MethodDef');
  if (lastMethod !== undefined) {
    tables.Param.add({ Sequence: 0 }, lastMethod);
  } else if (emptyLastOwner('Field', 'TypeDef') !== undefined) {
    const Signature = Uint8Array.of(SIGNATURE_HEADER.FIELD, PRIMITIVE_CODES.uint8);
    tables.Field.add({ Flags: FieldAttributes.Static, Name: NAME, Signature }, globalType);
  } else if (emptyLastOwner('MethodDef', 'TypeDef') !== undefined) {
    const Signature = Uint8Array.of(0, 0, PRIMITIVE_CODES.void);
    const method = tables.MethodDef.add({ Flags: MethodAttributes.Static, Name: NAME, Signature }, globalType);
    const code = Uint8Array.of(opcodeNamed('ret').code);
    module.setBody(method, { code, clauses: [], maxStack: 0, initLocals: false, localSignature: NIL });
  } else {
    return renumbering;
  }
  return renumberWithFillers(module);
}
