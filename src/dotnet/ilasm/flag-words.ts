/** ILAsm's keywords for flags, in the order in which ildasm shows them. */
import { type FlagTable, hasFlag } from '../../binary/flags.ts';
import { hex } from '../../binary/text.ts';
import * as Flags from '../metadata/flags.ts';
import { VTableFlags } from '../pe/vtable-fixups.ts';

export interface FlagWords {
  /** Each word is followed by a space. */
  (flags: number): string;
  /** The assembler reads these the other way. */
  readonly table: FlagTable;
  readonly words: Partial<Record<string, string>>;
  /** Whether the whole value is given in a comment when some bits have no word. */
  readonly usesComment: boolean;
}

/**
 * A flag whose word is empty needs none: it is the default, or the assembler sets it when it meets what the flag
 * announces. `rest` spells the whole value when some bits have no word.
 */
function flagWords<Table extends FlagTable>(
  table: Table,
  words: Partial<Record<keyof Table & string, string>>,
  rest: (flags: number) => string = (flags) => `flags(${hex(flags)}) `,
): FlagWords {
  const spell = (flags: number): string => {
    let text = '';
    let unspelled = flags;
    for (const name in words) {
      const bits = table[name];
      if (!hasFlag(flags, bits)) continue;
      if (words[name] !== '') text += `${words[name]} `;
      unspelled &= ~(typeof bits === 'number' ? bits : bits[0]);
    }
    return unspelled === 0 ? text : text + rest(flags);
  };
  return Object.assign(spell, { table, words, usesComment: rest === asComment });
}

/** For the places where ILAsm cannot give flags as a number. */
const asComment = (flags: number): string => `/* flags ${hex(flags)} */ `;

const ACCESS = {
  CompilerControlled: 'privatescope',
  Private: 'private',
  FamANDAssem: 'famandassem',
  Assembly: 'assembly',
  Family: 'family',
  FamORAssem: 'famorassem',
  Public: 'public',
};
const NESTED_ACCESS = {
  NestedPublic: 'nested public',
  NestedPrivate: 'nested private',
  NestedFamily: 'nested family',
  NestedAssembly: 'nested assembly',
  NestedFamANDAssem: 'nested famandassem',
  NestedFamORAssem: 'nested famorassem',
};
const SPECIAL_NAME = { SpecialName: 'specialname', RTSpecialName: 'rtspecialname' };

export const typeWords: FlagWords = flagWords(Flags.TypeAttributes, {
  Interface: 'interface',
  Public: 'public',
  NotPublic: 'private',
  Abstract: 'abstract',
  AutoLayout: 'auto',
  SequentialLayout: 'sequential',
  ExplicitLayout: 'explicit',
  AnsiClass: 'ansi',
  UnicodeClass: 'unicode',
  AutoClass: 'autochar',
  Import: 'import',
  WindowsRuntime: 'windowsruntime',
  Serializable: 'serializable',
  Sealed: 'sealed',
  ...NESTED_ACCESS,
  BeforeFieldInit: 'beforefieldinit',
  ...SPECIAL_NAME,
  HasSecurity: '',
});

export const fieldWords: FlagWords = flagWords(Flags.FieldAttributes, {
  ...ACCESS,
  Static: 'static',
  InitOnly: 'initonly',
  Literal: 'literal',
  NotSerialized: 'notserialized',
  ...SPECIAL_NAME,
  HasFieldRVA: '',
  HasFieldMarshal: '',
  HasDefault: '',
});

export const methodWords: FlagWords = flagWords(Flags.MethodAttributes, {
  ...ACCESS,
  HideBySig: 'hidebysig',
  NewSlot: 'newslot',
  ...SPECIAL_NAME,
  Static: 'static',
  Abstract: 'abstract',
  Strict: 'strict',
  Virtual: 'virtual',
  Final: 'final',
  UnmanagedExport: 'unmanagedexp',
  RequireSecObject: 'reqsecobj',
  PInvokeImpl: '',
  HasSecurity: '',
});

export const implementationWords: FlagWords = flagWords(Flags.MethodImplAttributes, {
  IL: 'cil',
  Native: 'native',
  OPTIL: 'optil',
  Runtime: 'runtime',
  Managed: 'managed',
  Unmanaged: 'unmanaged',
  PreserveSig: 'preservesig',
  ForwardRef: 'forwardref',
  InternalCall: 'internalcall',
  Synchronized: 'synchronized',
  NoInlining: 'noinlining',
  AggressiveInlining: 'aggressiveinlining',
  NoOptimization: 'nooptimization',
  AggressiveOptimization: 'aggressiveoptimization',
  Async: 'async',
});

export const pinvokeWords: FlagWords = flagWords(Flags.PInvokeAttributes, {
  NoMangle: 'nomangle',
  CharSetAnsi: 'ansi',
  CharSetUnicode: 'unicode',
  CharSetAuto: 'autochar',
  SupportsLastError: 'lasterr',
  CallConvPlatformapi: 'winapi',
  CallConvCdecl: 'cdecl',
  CallConvStdcall: 'stdcall',
  CallConvThiscall: 'thiscall',
  CallConvFastcall: 'fastcall',
  BestFitEnabled: 'bestfit:on',
  BestFitDisabled: 'bestfit:off',
  ThrowOnUnmappableCharEnabled: 'charmaperror:on',
  ThrowOnUnmappableCharDisabled: 'charmaperror:off',
});

/** The assembler adds one to a number in brackets, which is also how it tells a local's slot from no slot. */
export const parameterWords: FlagWords = flagWords(
  Flags.ParamAttributes,
  { In: '[in]', Out: '[out]', Optional: '[opt]', HasDefault: '', HasFieldMarshal: '' },
  (flags) => `[${flags - 1}] `,
);

export const genericParameterWords: FlagWords = flagWords(Flags.GenericParamAttributes, {
  Covariant: '+',
  Contravariant: '-',
  ReferenceTypeConstraint: 'class',
  NotNullableValueTypeConstraint: 'valuetype',
  AllowByRefLike: 'byreflike',
  DefaultConstructorConstraint: '.ctor',
});

export const propertyWords: FlagWords = flagWords(
  Flags.PropertyAttributes,
  { ...SPECIAL_NAME, HasDefault: '' },
  asComment,
);

export const eventWords: FlagWords = flagWords(Flags.EventAttributes, SPECIAL_NAME, asComment);

export const assemblyWords: FlagWords = flagWords(
  Flags.AssemblyFlags,
  {
    PublicKey: '',
    Retargetable: 'retargetable',
    WindowsRuntime: 'windowsruntime',
    NoPlatform: 'noplatform',
    MSIL: 'cil',
    X86: 'x86',
    AMD64: 'amd64',
    ARM: 'arm',
    ARM64: 'arm64',
  },
  asComment,
);

export const exportedTypeWords: FlagWords = flagWords(
  Flags.TypeAttributes,
  { IsTypeForwarder: 'forwarder', Public: 'public', ...NESTED_ACCESS },
  asComment,
);

export const resourceWords: FlagWords = flagWords(
  Flags.ManifestResourceAttributes,
  { Public: 'public', Private: 'private' },
  asComment,
);

export const vtableWords: FlagWords = flagWords(
  VTableFlags,
  {
    Slots32Bit: 'int32',
    Slots64Bit: 'int64',
    FromUnmanaged: 'fromunmanaged',
    RetainAppDomain: 'retainappdomain',
    CallMostDerived: 'callmostderived',
  },
  asComment,
);

/** By the Action column, from 1. ECMA-335 II.22.11 */
export const SECURITY_ACTIONS: readonly string[] =
  `request demand assert deny permitonly linkcheck inheritcheck reqmin reqopt reqrefuse
prejitgrant prejitdeny noncasdemand noncaslinkdemand noncasinheritance`.split(/\s/);

export const ACCESSOR_DIRECTIVES: ReadonlyMap<number, string> = new Map([
  [Flags.MethodSemanticsAttributes.Getter, '.get'],
  [Flags.MethodSemanticsAttributes.Setter, '.set'],
  [Flags.MethodSemanticsAttributes.AddOn, '.addon'],
  [Flags.MethodSemanticsAttributes.RemoveOn, '.removeon'],
  [Flags.MethodSemanticsAttributes.Fire, '.fire'],
  [Flags.MethodSemanticsAttributes.Other, '.other'],
]);
