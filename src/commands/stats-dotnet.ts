import { methodBody } from '../dotnet/cil/method-body.ts';
import { OPCODE_SLOTS, OPCODES } from '../dotnet/cil/opcodes.ts';
import { spaceUse } from '../dotnet/explain/space.ts';
import type { Token } from '../dotnet/metadata/token.ts';
import { type DotnetModuleView, selectedTokens } from '../workspace/dotnet-view.ts';
import type { Selected } from '../workspace/selection.ts';
import { Largest, type Stats } from './stats-sum.ts';

/** With a selection, `bytes` is that of its instructions alone. */
export function dotnetStats(view: DotnetModuleView, selected: readonly Selected[] | undefined): Stats {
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
  let instructions = 0;
  let code = 0;
  for (const method of methods) {
    const body = methodBody(module, method);
    if (body === undefined) continue;
    for (const cursor = body.cursor(); cursor.next(); instructions++) counts[cursor.slot]++;
    const owner = metadata.ownerOf(method);
    code += body.codeSize;
    codeByType.set(owner, (codeByType.get(owner) ?? 0) + body.codeSize);
    largestMethods.offer(body.codeSize, () => `${typeName(owner)}::${tables.MethodDef.Name(method)}`);
  }
  const largestTypes = new Largest();
  for (const [type, bytes] of codeByType) largestTypes.offer(bytes, () => typeName(type));

  return {
    files: 1,
    bytes: tokens ? code : module.bytes.length,
    types: types.size,
    fields: tokens?.fields.size ?? tables.Field.count,
    methods: methods.size,
    instructions,
    opcodes: Object.fromEntries(OPCODES.map(({ mnemonic, slot }) => [mnemonic, counts[slot]])),
    space: tokens ? { il: code } : { ...spaceUse(module) },
    largestTypes: largestTypes.items,
    largestMethods: largestMethods.items,
  };
}
