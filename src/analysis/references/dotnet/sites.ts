/** The places where a module uses its tokens. */
import { MethodBody } from '../../../dotnet/cil/method-body.ts';
import { OPCODE_SLOTS, OPCODES, opcodeNamed, slotsWhere, takesToken } from '../../../dotnet/cil/opcodes.ts';
import { NIL, type Token } from '../../../dotnet/metadata/token.ts';
import type { DotnetModule } from '../../../dotnet/module.ts';
import { NO_OFFSET, type Site, type SiteVisitor } from '../model.ts';

const KINDS: Readonly<Record<string, Site['kind']>> = {
  call: 'call',
  callvirt: 'call',
  jmp: 'call',
  newobj: 'new',
  initobj: 'new',
  ldftn: 'reference',
  ldvirtftn: 'reference',
  ldfld: 'read',
  ldsfld: 'read',
  stfld: 'write',
  stsfld: 'write',
  ldflda: 'address',
  ldsflda: 'address',
  castclass: 'cast',
  isinst: 'cast',
  unbox: 'cast',
  'unbox.any': 'cast',
  ldstr: 'string',
};

const KIND_BY_SLOT = new Array<Site['kind'] | undefined>(OPCODE_SLOTS).fill(undefined);
for (const { mnemonic, slot } of OPCODES.filter(takesToken)) KIND_BY_SLOT[slot] = KINDS[mnemonic] ?? 'mention';

const CONSTRAINED = opcodeNamed('constrained.').slot;
const SLOTS_NAMING = {
  anything: slotsWhere(({ slot }) => KIND_BY_SLOT[slot] !== undefined),
  field: slotsWhere(({ operand }) => operand === 'field' || operand === 'token'),
  method: slotsWhere(({ operand, slot }) => operand === 'method' || operand === 'token' || slot === CONSTRAINED),
};

/** The reference that stands for the declared type or signature of a row, as opposed to the row itself. */
function signatureOfRow(row: Token): number {
  return -row;
}

/** A site's `holder` is a token. Its `detail` is its opcode's slot, or after `constrained.` the token of that type. */
export function scanMethods(
  module: DotnetModule,
  [first, last]: readonly [Token, Token],
  visit: SiteVisitor,
  naming: keyof typeof SLOTS_NAMING = 'anything',
): void {
  const slots = SLOTS_NAMING[naming];
  const { MethodSpec } = module.tables;
  const body = new MethodBody(module);
  for (let method = first; method <= last; method++) {
    if (!body.moveTo(method)) continue;
    let constrained = NIL;
    for (const cursor = body.cursor(); cursor.nextAmong(slots); ) {
      const { slot } = cursor;
      const kind = KIND_BY_SLOT[slot] as Site['kind'];
      const { token, offset } = cursor;
      if (MethodSpec.has(token)) {
        visit(MethodSpec.Method(token), kind, method, offset, constrained || slot);
        if (naming === 'anything') visit(token, 'mention', method, offset, 0);
      } else visit(token, kind, method, offset, constrained || slot);
      constrained = slot === CONSTRAINED ? token : NIL;
    }
    if (naming !== 'anything' || !body.isFat) continue;
    if (body.localSignature !== NIL) visit(body.localSignature, 'mention', method, 0, 0);
    for (const { catchType, handlerStart } of body.exceptionClauses()) {
      if (catchType !== NIL) visit(catchType, 'catch', method, handlerStart, 0);
    }
  }
}

/** The prolog, a string of one character with its length, and the count of named arguments. */
const SHORTEST_BLOB_WITH_TEXT = 6;

/** For each attribute that may have a text among its arguments, the first row with the same constructor and value. */
export function eachAttributeWithText(
  { metadata, tables }: DotnetModule,
  visit: (row: Token, first: Token) => void,
): void {
  const { CustomAttribute } = tables;
  const firsts = new Map<number, Token>();
  for (let number = 1; number <= CustomAttribute.count; number++) {
    const row = CustomAttribute.token(number);
    const value = CustomAttribute.Value(row);
    let first = firsts.get(value);
    if (first === undefined) {
      first = metadata.blobs.cursor(value).remaining < SHORTEST_BLOB_WITH_TEXT ? NIL : row;
      firsts.set(value, first);
    }
    if (first !== NIL) visit(row, CustomAttribute.Type(first) === CustomAttribute.Type(row) ? first : row);
  }
}

export function scanDeclarations(module: DotnetModule, visit: SiteVisitor): void {
  const { tables } = module;
  const { TypeDef, InterfaceImpl, Field, MethodDef, MethodImpl, GenericParamConstraint, CustomAttribute } = tables;
  function declare(reference: number, kind: Site['kind'], holder: Token): void {
    if (reference !== NIL && holder !== NIL) visit(reference, kind, holder, NO_OFFSET, 0);
  }
  for (const type of TypeDef) declare(TypeDef.Extends(type), 'extends', type);
  for (const row of InterfaceImpl) declare(InterfaceImpl.Interface(row), 'implements', InterfaceImpl.Class(row));
  for (const table of [Field, MethodDef]) {
    // Rows that share a signature share a reference, so that it is decoded once.
    const firsts = new Map<number, Token>();
    for (let number = 1; number <= table.count; number++) {
      const row = table.token(number);
      const blob = table.columns.Signature.raw(row);
      if (!firsts.has(blob)) firsts.set(blob, row);
      declare(signatureOfRow(firsts.get(blob) as Token), 'signature', row);
    }
  }
  for (const row of MethodImpl) declare(MethodImpl.MethodDeclaration(row), 'overrides', MethodImpl.Class(row));
  for (const row of GenericParamConstraint) declare(GenericParamConstraint.Constraint(row), 'signature', row);
  for (const row of CustomAttribute) declare(CustomAttribute.Type(row), 'attribute', CustomAttribute.Parent(row));
  // For the types among its arguments.
  eachAttributeWithText(module, (row, first) => declare(first, 'attribute', CustomAttribute.Parent(row)));
}
