/** Finds the instructions that may write a field, from the bytes of the methods that can see it. */
import { hasFlag } from '../../../binary/flags.ts';
import { addTo, cached } from '../../../binary/maps.ts';
import type { Mnemonic } from '../../../dotnet/cil/opcodes.ts';
import { withoutInstantiation } from '../../../dotnet/metadata/accessors.ts';
import { FieldAttributes } from '../../../dotnet/metadata/flags.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { outermost } from '../../../dotnet/types/names.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';

export interface Store {
  readonly method: MethodDefinition;
  readonly offset: number;
  /** What gave the value. `address` where the field's address is taken, and `ldnull` too where that clears it. */
  readonly from: Mnemonic | 'address';
  /** No branch before it leads past it. */
  readonly isAtStart: boolean;
}

export const NEW_OBJECTS: readonly Store['from'][] = ['newobj', 'newarr', 'ldstr'];

interface Contents {
  readonly stores: readonly (Store & { readonly field: FieldDefinition })[];
  /** The operands of its calls. */
  readonly callees: readonly Token[];
}

/** How many calls deep a store is looked for: `Add`, `AddWithResize`, `Grow`, `set_Capacity`. */
const STORE_DEPTH = 3;

/** An attribute other than a compiler's may invite one to write the field. */
export function invitesSerialiser({ attributes }: FieldDefinition): boolean {
  return attributes.some(({ typeName }) => !/^System\.(Runtime\.Compiler|Diagnostics|ThreadStatic)/.test(typeName));
}

function nestOf(type: TypeDefinition): TypeDefinition[] {
  const nest = [type];
  for (const one of nest) nest.push(...one.nestedTypes);
  return nest;
}

/** Only one of the same module, so that no other file is opened. */
export function memberAt(module: ModuleDefinition, operand: Token): FieldDefinition | MethodDefinition | undefined {
  const { MemberRef, Field, TypeRef } = module.tables;
  const token = withoutInstantiation(module.tables, operand);
  if (!MemberRef.has(token)) return module.entity(Field.has(token) ? 'Field' : 'MethodDef', token);
  const found = TypeRef.has(MemberRef.Class(token)) ? undefined : module.entity('MemberRef', token).resolve();
  return found?.kind !== 'arrayMethod' && found?.module === module ? found : undefined;
}

export function calleeName({ tables }: ModuleDefinition, operand: Token): string {
  const { MemberRef, MethodDef } = tables;
  const token = withoutInstantiation(tables, operand);
  return MemberRef.has(token) ? MemberRef.Name(token) : MethodDef.Name(token);
}

function contentsOf(method: MethodDefinition): Contents {
  const { module } = method;
  const stores: Contents['stores'][number][] = [];
  const callees: Token[] = [];
  let from: Store['from'] = 'nop';
  let isAfterAddress = false;
  const joins = new Set<number>();
  let furthest = 0;
  const add = (field: FieldDefinition | MethodDefinition | undefined, offset: number, from: Store['from']): boolean =>
    field?.kind === 'field' && stores.push({ field, method, offset, from, isAtStart: furthest <= offset }) > 0;
  for (const cursor = method.body?.cursor(); cursor?.next(); ) {
    const { mnemonic, flow, operand } = cursor.opcode;
    // Where ways meet, the value may have come by another.
    if (joins.has(cursor.offset)) from = 'nop';
    if (operand === 'target8' || operand === 'target32') {
      joins.add(cursor.integer);
      furthest = Math.max(furthest, cursor.integer);
    } else if (operand === 'switch' || flow === 'return') furthest = Infinity;
    if (flow === 'prefix') continue;
    if (isAfterAddress) {
      const isRead =
        mnemonic === 'ldfld' || (operand === 'method' && /^(Read|get_\w+)$/.test(calleeName(module, cursor.token)));
      const last = isRead || mnemonic === 'initobj' ? stores.pop() : undefined;
      if (last !== undefined && !isRead) stores.push({ ...last, from: 'ldnull' });
    }
    isAfterAddress =
      (mnemonic === 'ldflda' || mnemonic === 'ldsflda') &&
      add(memberAt(module, cursor.token), cursor.offset, 'address');
    if (mnemonic === 'stfld' || mnemonic === 'stsfld') add(memberAt(module, cursor.token), cursor.offset, from);
    else if (mnemonic === 'call' || mnemonic === 'callvirt') {
      callees.push(cursor.token);
      const name = from === 'ldnull' || from === 'ldc.i4.0' ? calleeName(module, cursor.token) : '';
      const setter = name.startsWith('set_') ? memberAt(module, cursor.token) : undefined;
      add(setter?.declaringType.fieldsNamed(`<${name.slice(4)}>k__BackingField`)[0], cursor.offset, from);
    }
    if (mnemonic !== 'dup') from = mnemonic;
  }
  return { stores, callees };
}

export class FieldStores {
  readonly #contents = new Map<MethodDefinition, Contents>();
  readonly #indexes = new Map<TypeDefinition | ModuleDefinition, Map<FieldDefinition, Store[]>>();

  /** Only its own outermost type can write it. */
  static isEnclosed({ access, flags, declaringType }: FieldDefinition): boolean {
    return access === 'private' || declaringType.access === 'private' || hasFlag(flags, FieldAttributes.InitOnly);
  }

  in(method: MethodDefinition): readonly Store[] {
    return this.#contentsOf(method).stores;
  }

  /** In the field's outermost type or, with `inModule`, anywhere in its module. */
  of(field: FieldDefinition, inModule: boolean): readonly Store[] {
    const scope = inModule && !FieldStores.isEnclosed(field) ? field.module : outermost(field.declaringType);
    const index = cached(this.#indexes, scope, () => {
      const stores = new Map<FieldDefinition, Store[]>();
      for (const type of scope.kind === 'module' ? scope.types : nestOf(scope)) {
        for (const method of type.methods) {
          for (const store of this.#contentsOf(method).stores) addTo(stores, store.field, store);
        }
      }
      return stores;
    });
    return index.get(field) ?? [];
  }

  /** The methods that write the field, among `method` and what it calls within the field's outermost type. */
  writersUnder(method: MethodDefinition, field: FieldDefinition): MethodDefinition[] {
    const home = outermost(field.declaringType);
    if (outermost(method.declaringType) !== home) return [];
    const depths = new Map([[method, 1]]);
    for (const [caller, depth] of depths) {
      for (const token of depth < STORE_DEPTH ? this.#contentsOf(caller).callees : []) {
        const callee = caller.module.read(() => memberAt(caller.module, token));
        if (callee?.kind === 'method' && !depths.has(callee) && outermost(callee.declaringType) === home)
          depths.set(callee, depth + 1);
      }
    }
    return [...depths.keys()].filter((one) => this.#contentsOf(one).stores.some((store) => store.field === field));
  }

  #contentsOf(method: MethodDefinition): Contents {
    return cached(this.#contents, method, () => method.module.read(() => contentsOf(method)));
  }
}
