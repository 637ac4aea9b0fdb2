/** The flags of ECMA-335 II.23.1, with the ones that runtimes have added since. Test them with `hasFlag`. */
import type { FlagTable } from '../../binary/flags.ts';

/** II.23.1.2 */
export const AssemblyFlags = {
  PublicKey: 0x0001,
  MSIL: [0x0070, 0x0010],
  X86: [0x0070, 0x0020],
  IA64: [0x0070, 0x0030],
  AMD64: [0x0070, 0x0040],
  ARM: [0x0070, 0x0050],
  ARM64: [0x0070, 0x0060],
  NoPlatform: [0x0070, 0x0070],
  PlatformSpecified: 0x0080,
  Retargetable: 0x0100,
  WindowsRuntime: [0x0e00, 0x0200],
  DisableJITcompileOptimizer: 0x4000,
  EnableJITcompileTracking: 0x8000,
} as const satisfies FlagTable;

/** II.23.1.4 */
export const EventAttributes = { SpecialName: 0x0200, RTSpecialName: 0x0400 } as const satisfies FlagTable;

/** The low three bits of a field's flags and of a method's. */
export const MemberAccess = {
  CompilerControlled: [0x0007, 0],
  Private: [0x0007, 1],
  FamANDAssem: [0x0007, 2],
  Assembly: [0x0007, 3],
  Family: [0x0007, 4],
  FamORAssem: [0x0007, 5],
  Public: [0x0007, 6],
} as const satisfies FlagTable;

/** II.23.1.5 */
export const FieldAttributes = {
  ...MemberAccess,
  Static: 0x0010,
  InitOnly: 0x0020,
  Literal: 0x0040,
  NotSerialized: 0x0080,
  HasFieldRVA: 0x0100,
  SpecialName: 0x0200,
  RTSpecialName: 0x0400,
  HasFieldMarshal: 0x1000,
  PInvokeImpl: 0x2000,
  HasDefault: 0x8000,
} as const satisfies FlagTable;

/** II.23.1.6 */
export const FileAttributes = {
  ContainsMetaData: [0x0001, 0],
  ContainsNoMetaData: [0x0001, 1],
} as const satisfies FlagTable;

/** II.23.1.7 */
export const GenericParamAttributes = {
  Covariant: [0x0003, 1],
  Contravariant: [0x0003, 2],
  ReferenceTypeConstraint: 0x0004,
  NotNullableValueTypeConstraint: 0x0008,
  DefaultConstructorConstraint: 0x0010,
  AllowByRefLike: 0x0020,
} as const satisfies FlagTable;

/** II.23.1.8 */
export const PInvokeAttributes = {
  NoMangle: 0x0001,
  CharSetAnsi: [0x0006, 0x0002],
  CharSetUnicode: [0x0006, 0x0004],
  CharSetAuto: [0x0006, 0x0006],
  BestFitEnabled: [0x0030, 0x0010],
  BestFitDisabled: [0x0030, 0x0020],
  SupportsLastError: 0x0040,
  CallConvPlatformapi: [0x0700, 0x0100],
  CallConvCdecl: [0x0700, 0x0200],
  CallConvStdcall: [0x0700, 0x0300],
  CallConvThiscall: [0x0700, 0x0400],
  CallConvFastcall: [0x0700, 0x0500],
  ThrowOnUnmappableCharEnabled: [0x3000, 0x1000],
  ThrowOnUnmappableCharDisabled: [0x3000, 0x2000],
} as const satisfies FlagTable;

/** II.23.1.9 */
export const ManifestResourceAttributes = { Public: [0x0007, 1], Private: [0x0007, 2] } as const satisfies FlagTable;

/** II.23.1.10 */
export const MethodAttributes = {
  ...MemberAccess,
  UnmanagedExport: 0x0008,
  Static: 0x0010,
  Final: 0x0020,
  Virtual: 0x0040,
  HideBySig: 0x0080,
  NewSlot: 0x0100,
  Strict: 0x0200,
  Abstract: 0x0400,
  SpecialName: 0x0800,
  RTSpecialName: 0x1000,
  PInvokeImpl: 0x2000,
  HasSecurity: 0x4000,
  RequireSecObject: 0x8000,
} as const satisfies FlagTable;

/** II.23.1.11 */
export const MethodImplAttributes = {
  IL: [0x0003, 0],
  Native: [0x0003, 1],
  OPTIL: [0x0003, 2],
  Runtime: [0x0003, 3],
  Managed: [0x0004, 0],
  Unmanaged: [0x0004, 4],
  NoInlining: 0x0008,
  ForwardRef: 0x0010,
  Synchronized: 0x0020,
  NoOptimization: 0x0040,
  PreserveSig: 0x0080,
  AggressiveInlining: 0x0100,
  AggressiveOptimization: 0x0200,
  InternalCall: 0x1000,
  Async: 0x2000,
} as const satisfies FlagTable;

/** II.23.1.12 */
export const MethodSemanticsAttributes = {
  Setter: 0x0001,
  Getter: 0x0002,
  Other: 0x0004,
  AddOn: 0x0008,
  RemoveOn: 0x0010,
  Fire: 0x0020,
} as const satisfies FlagTable;

/** II.23.1.13 */
export const ParamAttributes = {
  In: 0x0001,
  Out: 0x0002,
  Lcid: 0x0004,
  Retval: 0x0008,
  Optional: 0x0010,
  HasDefault: 0x1000,
  HasFieldMarshal: 0x2000,
} as const satisfies FlagTable;

/** II.23.1.14 */
export const PropertyAttributes = {
  SpecialName: 0x0200,
  RTSpecialName: 0x0400,
  HasDefault: 0x1000,
} as const satisfies FlagTable;

/** II.23.1.15 */
export const TypeAttributes = {
  NotPublic: [0x0007, 0],
  Public: [0x0007, 1],
  NestedPublic: [0x0007, 2],
  NestedPrivate: [0x0007, 3],
  NestedFamily: [0x0007, 4],
  NestedAssembly: [0x0007, 5],
  NestedFamANDAssem: [0x0007, 6],
  NestedFamORAssem: [0x0007, 7],
  AutoLayout: [0x0018, 0x0000],
  SequentialLayout: [0x0018, 0x0008],
  ExplicitLayout: [0x0018, 0x0010],
  ExtendedLayout: [0x0018, 0x0018],
  Class: [0x0020, 0x0000],
  Interface: [0x0020, 0x0020],
  Abstract: 0x0080,
  Sealed: 0x0100,
  SpecialName: 0x0400,
  RTSpecialName: 0x0800,
  Import: 0x1000,
  Serializable: 0x2000,
  WindowsRuntime: 0x4000,
  AnsiClass: [0x3_0000, 0x0_0000],
  UnicodeClass: [0x3_0000, 0x1_0000],
  AutoClass: [0x3_0000, 0x2_0000],
  CustomFormatClass: [0x3_0000, 0x3_0000],
  HasSecurity: 0x4_0000,
  BeforeFieldInit: 0x10_0000,
  IsTypeForwarder: 0x20_0000,
} as const satisfies FlagTable;

/** II.23.1.1 */
export const AssemblyHashAlgorithm = {
  None: [0xffff_ffff, 0],
  MD5: [0xffff_ffff, 0x8003],
  SHA1: [0xffff_ffff, 0x8004],
  SHA256: [0xffff_ffff, 0x800c],
  SHA384: [0xffff_ffff, 0x800d],
  SHA512: [0xffff_ffff, 0x800e],
} as const satisfies FlagTable;

/** Portable PDB, "LocalVariable Table" */
export const LocalVariableAttributes = { DebuggerHidden: 0x0001 } as const satisfies FlagTable;
