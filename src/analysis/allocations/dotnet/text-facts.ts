/** Facts about formatting, parsing and encoding, whose code serves every format and culture at once. */
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import type { CallSite } from './calls.ts';
import { type Fact, free, only } from './fact.ts';
import type { Program } from './program.ts';
import { constant, having, UNKNOWN, type Value } from './value.ts';

/** A custom format needs an array only for more group separators than fit on the stack. */
const formatsNumber: Fact = (site, method, args) => {
  const isUngrouped = args.some(({ text, constant }) => constant === 0 || text?.includes(',') === false);
  return isUngrouped ? UNKNOWN : only('growth')(site, method, args);
};

/** Measured, also on text that does not fit: only names, eras, quotes and a field that is repeated need objects. */
const parsesDate: Fact = ({ program }, _method, [, { text }]) => {
  if (program.runtime !== 'coreclr') return undefined;
  const fields = text?.match(/([a-z])\1*/gi) ?? [];
  const isNumeric = /^[yMdHmsfTZ:/\-., ]{2,}$/.test(text ?? '') && !/MMM|ddd/.test(text as string);
  return isNumeric && new Set(fields.map((field) => field[0])).size === fields.length ? UNKNOWN : undefined;
};

const fallsBack: Fact = (site, method, args) => {
  // Latin-1 also needs its fallback for well-formed text, such as a euro sign. An overload is as rare as its caller.
  const caller = site.evaluation.flow.method;
  if (caller.owner.fullName === 'System.Text.Latin1Encoding' || caller.name === method.name) return undefined;
  site.program.libraries.note("Text is taken to be well formed: an encoding's fallback for bad text may allocate.");
  return only('throw')(site, method, args);
};

/** The framework has no `ICustomFormatter` of its own. A provider is asked for one, and may allocate as it answers. */
function hasCustomFormatter({ libraries }: Program): boolean {
  const formats = ({ interfaces }: TypeDefinition): boolean =>
    interfaces.some((one) => /^I(CustomFormatter|FormatProvider)$/.test(one.resolve()?.name ?? ''));
  return libraries.inputs.some(({ types }) => types.some(formats));
}

const customFormatter: Fact = ({ program }) => (program.follows && hasCustomFormatter(program) ? undefined : UNKNOWN);

const givesSameText: Fact = (_site, _method, args) =>
  args.length === 1 && args[0].text !== undefined ? having(UNKNOWN, { text: args[0].text }) : undefined;

const textLength: Fact = (_site, _method, [{ text }]) => (text === undefined ? undefined : constant(text.length));
const textIsEmpty: Fact = (_site, _method, [{ text }]) => (text === undefined ? undefined : constant(text === ''));
const characterAt: Fact = (_site, _method, [{ text }, { constant: index }]) =>
  index !== undefined && text?.[index] !== undefined ? constant(text.charCodeAt(index)) : undefined;

function isString({ constant, exact, bound, text }: Value): boolean {
  const types = exact ?? [bound];
  return constant === 0 || text !== undefined || types.every((type) => type?.primitive === 'string');
}

/** Formats one value as an interpolated string of this handler would. */
function appendHole(site: CallSite, handler: TypeDefinition, type: Type): void {
  const isGeneral = ({ signature: { parameters } }: MethodDefinition): boolean =>
    parameters.length === 3 && parameters[0].kind === 'methodParameter';
  const append = handler.methodsNamed('AppendFormatted').find(isGeneral) as MethodDefinition;
  site.invoke(site.program.system.method(append).instantiate([type]), [UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN]);
}

/**
 * Those that take a `CompositeFormat` share code for three values and a list, and have checked that the format has no
 * more holes than values. Those that take objects need nothing for a string.
 */
const fillsHoles: Fact = (site, { definition, signature: { parameters }, methodArguments }, args) => {
  const { program } = site;
  if (!program.follows || definition?.access !== 'public' || hasCustomFormatter(program)) return undefined;
  const given = args.slice(args.length - parameters.length);
  const isComposite = parameters.some(({ fullName }) => fullName === 'System.Text.CompositeFormat');
  const isOfStrings =
    parameters.at(-1)?.primitive === 'object' &&
    parameters.every(({ primitive }, i) => primitive !== 'object' || isString(given[i]));
  const types = isComposite ? methodArguments : isOfStrings ? [program.system.primitive('string')] : [];
  const handler = definition.declaringType.nestedTypes.find(({ name }) => name.endsWith('InterpolatedStringHandler'));
  if (types.length === 0 || handler === undefined) return undefined;
  // Measured: the framework fills unused holes with an `int`, and so has precompiled code for one that does not box.
  // It needs room as a string does.
  for (const type of types)
    appendHole(site, handler, type.primitive === 'int32' ? program.system.primitive('string') : type);
  return UNKNOWN;
};

export const TEXT_FACTS: Readonly<Record<string, Fact>> = {
  'System.Text.StringBuilder::AppendFormat': fillsHoles,
  'System.MemoryExtensions::TryWrite': fillsHoles,
  'System.Runtime.CompilerServices.DefaultInterpolatedStringHandler::AppendCustomFormatter': customFormatter,
  'System.Text.StringBuilder+AppendInterpolatedStringHandler::AppendCustomFormatter': customFormatter,
  'System.MemoryExtensions+TryWriteInterpolatedStringHandler::AppendCustomFormatter': customFormatter,
  'System.Runtime.CompilerServices.DefaultInterpolatedStringHandler::HasCustomFormatter': customFormatter,
  'System.DateTimeParse::DoStrictParse': parsesDate,
  // Its formats are only zeros.
  'System.DateTimeFormat::FormatFraction': free,
  'System.Number::NumberToStringFormat': formatsNumber,
  'System.String::op_Implicit': givesSameText,
  'System.MemoryExtensions::AsSpan': givesSameText,
  'System.ReadOnlySpan`1::get_Length': textLength,
  'System.ReadOnlySpan`1::get_IsEmpty': textIsEmpty,
  'System.ReadOnlySpan`1::get_Item': characterAt,
  'System.Text.Encoding::GetBytesWithFallback': fallsBack,
  'System.Text.Encoding::GetByteCountWithFallback': fallsBack,
  'System.Text.Encoding::GetCharsWithFallback': fallsBack,
  'System.Text.Encoding::GetCharCountWithFallback': fallsBack,
};
