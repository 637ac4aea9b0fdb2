/** Opcodes grouped into families, so that a rule is written once for all the spellings of an operation. */
import { generalForm, OPCODE_SLOTS, type Opcode, stackEffect, takesToken } from '../cil/opcodes.ts';
import type { PrimitiveName } from '../signatures/type-signature.ts';

// biome-ignore format: grouped by subject
const FAMILIES = [
  'nop', 'break', 'prefix', 'dup', 'pop', 'ldc', 'ldnull', 'ldstr', 'ldtoken', 'sizeof',
  'ldarg', 'ldarga', 'starg', 'ldloc', 'ldloca', 'stloc', 'arglist',
  'add', 'sub', 'mul', 'div', 'rem', 'and', 'or', 'xor', 'shl', 'shr', 'neg', 'not',
  'conv', 'ckfinite', 'compare',
  'br', 'brtrue', 'brfalse', 'branchIf', 'switch', 'ret',
  'leave', 'throw', 'rethrow', 'endfinally', 'endfilter',
  'call', 'callvirt', 'calli', 'jmp', 'newobj', 'ldftn', 'ldvirtftn',
  'ldobj', 'stobj', 'cpobj', 'initobj', 'localloc', 'cpblk', 'initblk',
  'ldfld', 'ldflda', 'stfld', 'ldsfld', 'ldsflda', 'stsfld',
  'newarr', 'ldlen', 'ldelem', 'ldelema', 'stelem',
  'box', 'unbox', 'unbox.any', 'castclass', 'isinst', 'mkrefany', 'refanyval', 'refanytype',
] as const;

/** A mnemonic's stem. `ldind` is `ldobj` and `stind` is `stobj`; `ceq` is `compare` and `beq` is `branchIf`. */
export type Family = (typeof FAMILIES)[number];

/** A table by family, as an array that `Form.familyIndex` indexes: looking up a name costs more than most rules do. */
export function byFamily<Table extends Partial<Record<Family, unknown>>>(table: Table): readonly Table[Family][] {
  return FAMILIES.map((family) => table[family]);
}

export type Relation = 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge';

export interface Form {
  readonly opcode: Opcode;
  /** Its operand is a token. */
  readonly hasToken: boolean;
  readonly family: Family;
  readonly familyIndex: number;
  /** How many values it pushes. 0 where a signature decides. */
  readonly pushes: number;
  readonly endsBlock: boolean;
  /** Control can go on to the next instruction. */
  readonly fallsThrough: boolean;
  /** The type in the mnemonic. `.ref` is `object`. */
  readonly primitive: PrimitiveName | undefined;
  /** `.ovf` */
  readonly isChecked: boolean;
  /** `.un` */
  readonly isUnsigned: boolean;
  readonly relation: Relation | undefined;
  /** The 2 of `ldloc.2`. */
  readonly builtIn: number | undefined;
}

// biome-ignore format: a small table
const SUFFIX_TYPES: Readonly<Record<string, PrimitiveName>> = {
  i1: 'int8', u1: 'uint8', i2: 'int16', u2: 'uint16', i4: 'int32', u4: 'uint32', i8: 'int64', u8: 'uint64',
  i: 'native int', u: 'native uint', r4: 'float32', r8: 'float64', r: 'float64', ref: 'object',
};

/** By slot, those that `formOf` has been asked for. */
export const FORMS: (Form | undefined)[] = new Array(OPCODE_SLOTS).fill(undefined);

function familyOf({ mnemonic, flow }: Opcode, stem: string, isRelation: boolean): Family {
  if (flow === 'prefix') return 'prefix';
  if (isRelation) return flow === 'conditional' ? 'branchIf' : 'compare';
  if (mnemonic === 'unbox.any') return mnemonic;
  return stem === 'ldind' ? 'ldobj' : stem === 'stind' ? 'stobj' : (stem as Family);
}

function parse(opcode: Opcode): Form {
  const [stem, ...suffixes] = opcode.mnemonic.split('.');
  const relation = /^[bc](eq|ne|lt|le|gt|ge)$/.exec(stem)?.[1] as Relation | undefined;
  const familyIndex = FAMILIES.indexOf(familyOf(opcode, stem, relation !== undefined));
  const endsBlock = opcode.flow !== 'next' && opcode.flow !== 'call' && opcode.flow !== 'prefix';
  return {
    opcode,
    hasToken: takesToken(opcode),
    family: FAMILIES[familyIndex],
    familyIndex,
    pushes: stackEffect(opcode).pushes ?? 0,
    endsBlock,
    fallsThrough: !endsBlock || opcode.flow === 'conditional',
    primitive: suffixes.map((suffix) => SUFFIX_TYPES[suffix]).find(Boolean),
    isChecked: suffixes.includes('ovf'),
    isUnsigned: suffixes.includes('un'),
    relation,
    builtIn: generalForm(opcode).operand,
  };
}

export function formOf(opcode: Opcode): Form {
  FORMS[opcode.slot] ??= parse(opcode);
  return FORMS[opcode.slot] as Form;
}
