/** Attributes that a file holds as flags or in tables of their own, where the runtime looks for them. ECMA-335 II.21.2.1 */
import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { WriteError } from '../../binary/write-error.ts';
import {
  FieldAttributes,
  MethodAttributes,
  MethodImplAttributes,
  ParamAttributes,
  PInvokeAttributes,
  PropertyAttributes,
  TypeAttributes,
} from '../metadata/flags.ts';
import type { ArgumentValue } from '../signatures/attribute-reader.ts';
import { argumentType, readAttributeBlob } from '../signatures/custom-attribute.ts';
import { type MarshalDescriptor, NATIVE_TYPE } from '../signatures/marshal.ts';
import { encodeMarshal } from '../writer/value-writer.ts';
import { type Declaration, type DeclarationKind, Member, TypeDeclaration } from './declarations.ts';
import { addFieldOffset, addImport, addMarshal, setLayout } from './interop-rows.ts';
import type { Job } from './job.ts';
import type { Reference } from './member-table.ts';
import type { Span } from './text/sources.ts';

type FlagsByKind = Partial<Record<DeclarationKind, number>>;
type Bits = readonly [mask: number, value: number];

/** One `.custom`. The constructor's argument is under the empty name. */
interface Use {
  readonly job: Job;
  readonly owner: Declaration;
  readonly span: Span;
  readonly values: ReadonlyMap<string, ArgumentValue>;
}

export const HAS_SECURITY: FlagsByKind = { type: TypeAttributes.HasSecurity, method: MethodAttributes.HasSecurity };

const INTEROP = 'System.Runtime.InteropServices';
const COMPILER = 'System.Runtime.CompilerServices';
/** This one is both a flag and a row. */
const SUPPRESSES_SECURITY = 'System.Security.SuppressUnmanagedCodeSecurityAttribute';
const [CODE_TYPE] = MethodImplAttributes.IL;

const AS_FLAGS = new Map<string, FlagsByKind>([
  ['System.SerializableAttribute', { type: TypeAttributes.Serializable }],
  ['System.NonSerializedAttribute', { field: FieldAttributes.NotSerialized }],
  [`${INTEROP}.ComImportAttribute`, { type: TypeAttributes.Import }],
  [`${INTEROP}.InAttribute`, { parameter: ParamAttributes.In }],
  [`${INTEROP}.OutAttribute`, { parameter: ParamAttributes.Out }],
  [`${INTEROP}.OptionalAttribute`, { parameter: ParamAttributes.Optional }],
  [
    `${COMPILER}.SpecialNameAttribute`,
    {
      type: TypeAttributes.SpecialName,
      method: MethodAttributes.SpecialName,
      field: FieldAttributes.SpecialName,
      property: PropertyAttributes.SpecialName,
      event: PropertyAttributes.SpecialName,
    },
  ],
]);

const { SequentialLayout, ExplicitLayout, AutoLayout, AnsiClass, UnicodeClass, AutoClass } = TypeAttributes;
const P = PInvokeAttributes;
const UNSAID: Bits = [0, 0];
// Each by the number that the framework's enum gives it: LayoutKind, CharSet and CallingConvention.
const LAYOUTS = [SequentialLayout, undefined, ExplicitLayout, AutoLayout];
const CLASS_CHARSETS = [UNSAID, UNSAID, AnsiClass, UnicodeClass, AutoClass];
const IMPORT_CHARSETS = [UNSAID, UNSAID, P.CharSetAnsi, P.CharSetUnicode, P.CharSetAuto];
// biome-ignore format: one row
const CONVENTIONS = [UNSAID, P.CallConvPlatformapi, P.CallConvCdecl, P.CallConvStdcall, P.CallConvThiscall, P.CallConvFastcall];

function refuse(name: string): never {
  throw new WriteError(`${name || 'its argument'} is missing, or has a value that this attribute does not take`);
}

function numberOf({ values }: Use, name: string): number | undefined {
  const value = values.get(name);
  if (value === undefined) return undefined;
  return typeof value === 'boolean' || (typeof value === 'number' && value >= 0) ? Number(value) : refuse(name);
}

function textOf({ values }: Use, name: string): string | undefined {
  const value = values.get(name) ?? undefined;
  return value === undefined || typeof value === 'string' ? value : refuse(name);
}

/** `flags` with the bits that the argument picks from `choices`, if it is given. */
function chosen(use: Use, name: string, choices: readonly (Bits | undefined)[], flags: number): number {
  const number = numberOf(use, name);
  const [mask, value] = number === undefined ? UNSAID : (choices[number] ?? refuse(name));
  return (flags & ~mask) | value;
}

function changeImplementation({ owner }: Use, added: number, removed = 0): boolean {
  if (!(owner instanceof Member) || owner.kind !== 'method') return false;
  const old = owner.implementationFlags;
  owner.implementationFlags = (old & ~removed) | added;
  return owner.implementationFlags !== old;
}

function applyMethodImpl(use: Use): boolean {
  const codeType = numberOf(use, 'MethodCodeType');
  return changeImplementation(use, (numberOf(use, '') ?? 0) | (codeType ?? 0), codeType === undefined ? 0 : CODE_TYPE);
}

function applyDllImport(use: Use): boolean {
  const { job, owner } = use;
  if (!(owner instanceof Member) || owner.kind !== 'method' || owner.hasImport) return false;
  let flags = chosen(use, 'CallingConvention', CONVENTIONS, P.CallConvPlatformapi[1]);
  flags = chosen(use, 'CharSet', IMPORT_CHARSETS, flags);
  flags = chosen(use, 'BestFitMapping', [P.BestFitDisabled, P.BestFitEnabled], flags);
  flags = chosen(
    use,
    'ThrowOnUnmappableChar',
    [P.ThrowOnUnmappableCharDisabled, P.ThrowOnUnmappableCharEnabled],
    flags,
  );
  if (numberOf(use, 'ExactSpelling')) flags |= P.NoMangle;
  if (numberOf(use, 'SetLastError')) flags |= P.SupportsLastError;
  addImport(job, owner, { library: textOf(use, '') || refuse(''), name: textOf(use, 'EntryPoint'), flags });
  const { PreserveSig } = MethodImplAttributes;
  changeImplementation(use, numberOf(use, 'PreserveSig') === 0 ? 0 : PreserveSig, PreserveSig);
  return true;
}

function applyStructLayout(use: Use): boolean {
  const { job, owner } = use;
  if (!(owner instanceof TypeDeclaration)) return false;
  const { flags } = owner;
  owner.flags = chosen(use, 'CharSet', CLASS_CHARSETS, chosen(use, '', LAYOUTS, flags));
  const [pack, size] = [numberOf(use, 'Pack'), numberOf(use, 'Size')];
  if (pack !== undefined) setLayout(job, owner, 'PackingSize', pack);
  if (size !== undefined) setLayout(job, owner, 'ClassSize', size);
  return owner.flags !== flags || (pack ?? size) !== undefined;
}

function applyFieldOffset(use: Use): boolean {
  const { job, owner } = use;
  if (!(owner instanceof Member) || owner.kind !== 'field' || owner.hasOffset) return false;
  addFieldOffset(job, owner, numberOf(use, '') ?? refuse(''));
  return true;
}

function descriptorOf(use: Use): MarshalDescriptor {
  const nativeType = numberOf(use, '') ?? refuse('');
  const [size, element] = [numberOf(use, 'SizeConst'), numberOf(use, 'ArraySubType')];
  switch (nativeType) {
    case NATIVE_TYPE.FIXEDSYSSTRING:
      return { kind: 'fixedString', size: size ?? refuse('SizeConst') };
    case NATIVE_TYPE.FIXEDARRAY:
      return { kind: 'fixedArray', size: size ?? 1, element };
    case NATIVE_TYPE.SAFEARRAY: {
      const userDefinedType = textOf(use, 'SafeArrayUserDefinedSubType');
      return { kind: 'safeArray', variantType: numberOf(use, 'SafeArraySubType'), userDefinedType };
    }
    case NATIVE_TYPE.ARRAY: {
      const sizeParameter = numberOf(use, 'SizeParamIndex');
      const flags = size === undefined ? undefined : Number(sizeParameter !== undefined);
      return { kind: 'array', element: element ?? NATIVE_TYPE.MAX, sizeParameter, size, flags };
    }
    case NATIVE_TYPE.CUSTOMMARSHALER: {
      const marshaler = textOf(use, 'MarshalType') ?? textOf(use, 'MarshalTypeRef') ?? refuse('MarshalType');
      return { kind: 'custom', guid: '', nativeTypeName: '', marshaler, cookie: textOf(use, 'MarshalCookie') ?? '' };
    }
    default:
      return { kind: 'interface', nativeType, iidParameter: numberOf(use, 'IidParameterIndex') };
  }
}

function applyMarshalAs(use: Use): boolean {
  const { job, owner, span } = use;
  if (owner.kind !== 'field' && owner.kind !== 'parameter') return false;
  const { HasFieldMarshal } = owner.kind === 'field' ? FieldAttributes : ParamAttributes;
  if (owner.flags & HasFieldMarshal) return false;
  addMarshal(job, owner, encodeMarshal(descriptorOf(use)), span);
  return true;
}

const WITH_ARGUMENTS = new Map<string, (use: Use) => boolean>([
  [`${INTEROP}.DllImportAttribute`, applyDllImport],
  [`${INTEROP}.FieldOffsetAttribute`, applyFieldOffset],
  [`${INTEROP}.MarshalAsAttribute`, applyMarshalAs],
  [`${INTEROP}.PreserveSigAttribute`, (use) => changeImplementation(use, MethodImplAttributes.PreserveSig)],
  [`${INTEROP}.StructLayoutAttribute`, applyStructLayout],
  [`${COMPILER}.MethodImplAttribute`, applyMethodImpl],
]);

/** The enums that these attributes take all have 32 bits. */
function valuesOf({ signature }: Reference, blob: Uint8Array): Map<string, ArgumentValue> {
  const parameters = signature.kind === 'method' ? signature.parameters : [];
  const types = parameters.map((type) => argumentType(() => ['', ''], type, []) ?? refuse(''));
  try {
    const { fixed, named } = readAttributeBlob(new Cursor(blob), types, () => 'int32');
    const values = new Map(named.map(({ name, value }) => [name, value]));
    return fixed.length === 0 ? values : values.set('', fixed[0].value);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new WriteError(`the bytes do not fit the constructor: ${error.problem}`);
  }
}

/**
 * True if the attribute has had its effect and needs no row. One that says nothing new stays a row, as it was in the
 * file that the text came from.
 */
export function applyPseudoAttribute(
  job: Job,
  owner: Declaration,
  attributeConstructor: Reference,
  blob: Uint8Array,
  span: Span,
): boolean {
  const name = job.types.nameOf(attributeConstructor.owner);
  const apply = WITH_ARGUMENTS.get(name);
  if (apply !== undefined) return apply({ job, owner, span, values: valuesOf(attributeConstructor, blob) });
  if (name === SUPPRESSES_SECURITY) owner.flags |= HAS_SECURITY[owner.kind] ?? 0;
  const { flags } = owner;
  owner.flags |= AS_FLAGS.get(name)?.[owner.kind] ?? 0;
  return owner.flags !== flags;
}
