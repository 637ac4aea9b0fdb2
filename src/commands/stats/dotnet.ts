import { type MethodBody, methodBody } from '../../dotnet/cil/method-body.ts';
import { OPCODE_SLOTS, OPCODES } from '../../dotnet/cil/opcodes.ts';
import { spaceUse } from '../../dotnet/explain/space.ts';
import type { Token } from '../../dotnet/metadata/token.ts';
import { type DotnetModuleView, selectedTokens } from '../../workspace/dotnet-view.ts';
import type { Selected } from '../../workspace/selection.ts';
import { Largest, type StatsPart } from './sum.ts';

/** From this size on, a body that methods share is walked once. A smaller one is walked sooner than looked up. */
const LARGE_BODY = 256;

/** Adds `times` for each instruction of the body. */
function countOpcodes(counts: Float64Array, body: MethodBody, times: number): void {
  for (const cursor = body.cursor(); cursor.next(); ) counts[cursor.slot] += times;
}

/** With a selection, `bytes` is that of its instructions alone. */
export function dotnetStats(view: DotnetModuleView, selected: readonly Selected[] | undefined): StatsPart {
  const { module } = view.file;
  const { metadata, tables } = module;
  const tokens = selected && selectedTokens(selected);
  const types = tokens?.types ?? new Set(tables.TypeDef);
  const methods = tokens?.methods ?? new Set(tables.MethodDef);
  const typeName = (type: Token): string =>
    tables.TypeDef.has(type) ? view.definition.entity('TypeDef', type).fullName : '?';

  const counts = new Float64Array(OPCODE_SLOTS);
  const codeByType = new Map<Token, number>();
  const largestMethods = new Largest();
  const largeBodies = new Map<number, { body: MethodBody; times: number }>();
  let code = 0;
  for (const method of methods) {
    const body = methodBody(module, method);
    if (body === undefined) continue;
    if (body.codeSize < LARGE_BODY) countOpcodes(counts, body, 1);
    else largeBodies.set(body.offset, { body, times: (largeBodies.get(body.offset)?.times ?? 0) + 1 });
    const owner = metadata.ownerOf(method);
    code += body.codeSize;
    codeByType.set(owner, (codeByType.get(owner) ?? 0) + body.codeSize);
    largestMethods.offer(body.codeSize, () => `${typeName(owner)}::${tables.MethodDef.Name(method)}`);
  }
  for (const { body, times } of largeBodies.values()) countOpcodes(counts, body, times);
  const largestTypes = new Largest();
  for (const [type, bytes] of codeByType) largestTypes.offer(bytes, () => typeName(type));
  const used = OPCODES.filter(({ slot }) => counts[slot] > 0);

  return {
    files: 1,
    bytes: tokens ? code : module.bytes.length,
    types: types.size,
    fields: tokens?.fields.size ?? tables.Field.count,
    methods: methods.size,
    instructions: counts.reduce((sum, count) => sum + count, 0),
    opcodes: used.map(({ mnemonic, slot }) => [mnemonic, counts[slot]] as const),
    space: Object.entries(tokens ? { il: code } : { ...spaceUse(module) }),
    largestTypes: largestTypes.items,
    largestMethods: largestMethods.items,
  };
}
