/** The rules of ECMA-335 II.22 for the tables that neither define a type nor one of its members. */

import { FormatError } from '../../binary/errors.ts';
import { hasFlag } from '../../binary/flags.ts';
import { hex } from '../../binary/text.ts';
import * as Flags from '../metadata/flags.ts';
import { type TableName, tableName } from '../metadata/table-number.ts';
import { formatToken, NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { constantValue } from '../signatures/constant.ts';
import { aliasName } from '../signatures/ilasm-alias.ts';
import { marshalDescriptor } from '../signatures/marshal.ts';
import { permissionSet } from '../signatures/security.ts';
import { signatureOf } from '../signatures/signatures.ts';
import { SIGNATURE_HEADER } from '../signatures/type-signature.ts';
import { resolveEnum } from '../types/custom-attribute.ts';
import type { ModuleCheck, Place } from './module-check.ts';
import { RowFlags } from './row-flags.ts';
import { checkSignature, checkTypeSignature } from './signature-rules.ts';

type RowRule = (check: ModuleCheck, row: Token) => unknown;

const LAST_SECURITY_ACTION = 18;
const LARGEST_PACKING = 128;
const { Getter, Setter, Other, AddOn, RemoveOn, Fire } = Flags.MethodSemanticsAttributes;

const ROW_RULES: Partial<Record<TableName, RowRule>> = {
  Module({ module: { tables } }, row) {
    if (tables.Module.Mvid(row) === undefined) throw tables.Module.columns.Mvid.fault(row, 'a GUID', 'none');
  },

  TypeRef(check, row) {
    const { failure, caveat } = check.module.entity('TypeRef', row).resolution;
    check.noteMissing(
      caveat === undefined ? failure : { reason: 'assemblyMismatch', subject: caveat, message: caveat },
    );
  },

  MemberRef(check, row) {
    const reference = check.module.entity('MemberRef', row);
    const { parent, signature, name } = reference;
    checkSignature(check.module, signature, reference);
    if (signature.kind === 'method' && signature.explicitThis) {
      throw reference.fault('EXPLICITTHIS only for a function pointer', 'a method with it');
    }
    if (parent.kind === 'method' && parent.name !== name) throw reference.fault(`the name ${parent.name}`, name);
    checkToken(check, parent.token, reference);
    const { failure } = reference.resolution;
    // What this module lacks of its own, no other file can make up for.
    if (failure?.reason === 'memberNotFound' && reference.declaringType?.resolve()?.module === check.module) {
      throw reference.fault('a member that its type has', `${failure.subject}, which is not there with that signature`);
    }
    check.noteMissing(failure);
  },

  Constant: ({ module }, row) => constantValue(module.metadata, row),

  CustomAttribute(check, row) {
    const attribute = check.module.entity('CustomAttribute', row);
    const { name } = attribute.attributeConstructor;
    if (name !== '.ctor') throw attribute.fault('a constructor', name);
    check.noteMissing(attribute.failure);
  },

  FieldMarshal: ({ module }, row) => marshalDescriptor(module.metadata, row),

  DeclSecurity({ module }, row) {
    const { Action, columns } = module.tables.DeclSecurity;
    if (Action(row) > LAST_SECURITY_ACTION) throw columns.Action.fault(row, 'a security action', `${Action(row)}`);
    permissionSet(module.metadata, row, (name) => resolveEnum(module, name).definition?.enumUnderlyingType);
  },

  ClassLayout({ module: { tables } }, row) {
    const packing = tables.ClassLayout.PackingSize(row);
    if (packing > LARGEST_PACKING || (packing & (packing - 1)) !== 0) {
      const expected = `0 or a power of two up to ${LARGEST_PACKING}`;
      throw tables.ClassLayout.columns.PackingSize.fault(row, expected, `${packing}`);
    }
  },

  StandAloneSig({ module }, row) {
    const column = module.tables.StandAloneSig.columns.Signature;
    const place: Place = { fault: (expected, found) => column.fault(row, expected, found) };
    const signature = module.decode(column, row, signatureOf);
    const [header] = module.metadata.blobs.bytes(module.tables.StandAloneSig.Signature(row));
    if (signature.kind === 'locals' && header !== SIGNATURE_HEADER.LOCAL_SIG) {
      throw place.fault('LOCAL_SIG with no flags', hex(header, 2));
    }
    // Compilers keep the type of one local here for the debugger, as a field's signature.
    if (signature.kind === 'field') checkTypeSignature(module, signature.type, 'local', place);
    else checkSignature(module, signature, place);
  },

  MethodSemantics({ module: { tables, metadata } }, row) {
    const { Semantics, Method, Association, columns } = tables.MethodSemantics;
    const isEvent = tables.Event.has(Association(row));
    const parts: number[] = isEvent ? [AddOn, RemoveOn, Fire, Other] : [Getter, Setter, Other];
    if (!parts.includes(Semantics(row))) {
      throw columns.Semantics.fault(row, `one part in ${isEvent ? 'an event' : 'a property'}`, hex(Semantics(row)));
    }
    if (metadata.ownerOf(Method(row)) !== metadata.ownerOf(Association(row))) {
      throw columns.Method.fault(row, 'an accessor in the same type', formatToken(Method(row)));
    }
  },

  TypeSpec({ module }, row) {
    if (aliasName(module.metadata, row) !== undefined) return;
    const specification = module.entity('TypeSpec', row);
    checkTypeSignature(module, specification.signature, 'operand', specification);
  },

  ImplMap({ module: { tables } }, row) {
    const member = tables.ImplMap.MemberForwarded(row);
    if (!tables.MethodDef.has(member)) throw tables.ImplMap.columns.MemberForwarded.fault(row, 'a method', 'a field');
    new RowFlags(tables.MethodDef.columns.Flags, member, Flags.MethodAttributes).need('an import', 'PInvokeImpl');
  },

  File(check, row) {
    const file = check.module.entity('File', row);
    if (/[/\\:]/.test(file.name)) throw file.fault('a file name with no folder', file.name);
    check.noteMissing(file.content.failure);
  },

  ExportedType: ({ module }, row) => module.entity('ExportedType', row).fullName,

  ManifestResource({ module }, row) {
    const { Implementation, Offset, columns } = module.tables.ManifestResource;
    new RowFlags(columns.Flags, row, Flags.ManifestResourceAttributes).needOneOf('a resource', 'Public', 'Private');
    if (module.tables.ExportedType.has(Implementation(row))) {
      throw columns.Implementation.fault(row, 'a file or an assembly', 'an exported type');
    }
    if (Implementation(row) === NIL) module.file.module.resourceAt(Offset(row));
  },

  MethodSpec(check, row) {
    const { module } = check;
    const specification = module.entity('MethodSpec', row);
    const { method, typeArguments } = specification;
    const count = method.signature.kind === 'method' ? method.signature.genericParameterCount : 0;
    if (count === 0) throw specification.fault('a generic method', method.name);
    if (count !== typeArguments.length) throw specification.fault(`${count} type arguments`, `${typeArguments.length}`);
    checkSignature(module, { kind: 'instantiation', arguments: typeArguments }, specification);
    checkToken(check, method.token, specification);
  },

  Assembly({ module }, row) {
    const { HashAlgId, columns } = module.tables.Assembly;
    if (!Object.values(Flags.AssemblyHashAlgorithm).some((bits) => hasFlag(HashAlgId(row), bits))) {
      throw columns.HashAlgId.fault(row, 'a hash algorithm', hex(HashAlgId(row)));
    }
  },

  AssemblyRef: ({ module }, row) => module.entity('AssemblyRef', row).name,
};

const [UNSEEN, SEEN, SOUND] = [0, 1, 2];

function statesOf({ rowStates, module }: ModuleCheck, table: number): Uint8Array {
  rowStates[table] ??= new Uint8Array((module.metadata.table(table)?.count ?? 0) + 1);
  return rowStates[table];
}

/** Applies the rule of the row that `user` points at, so that a fault in it is shown where it does harm. */
export function checkToken(check: ModuleCheck, row: Token, user: Place): void {
  const states = statesOf(check, tableOf(row));
  if (states[rowOf(row)] === SOUND) return;
  states[rowOf(row)] = SEEN;
  try {
    ROW_RULES[tableName(tableOf(row)) as TableName]?.(check, row);
  } catch (error) {
    const isOurs = error instanceof FormatError && (error.file ?? check.module.path) === check.module.path;
    throw isOurs ? user.fault(error.expected, error.found) : error;
  }
  states[rowOf(row)] = SOUND;
}

/** Those that nothing has pointed at. */
export function checkOtherRows(check: ModuleCheck): void {
  for (const [name, rule] of Object.entries(ROW_RULES)) {
    const table = check.module.tables[name as TableName];
    const states = statesOf(check, table.number);
    for (const row of table.tokens()) {
      if (states[rowOf(row)] === UNSEEN) check.attempt(() => rule(check, row));
    }
  }
}
