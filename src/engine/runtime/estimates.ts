/** Which allocations are .NET's own, byte for byte, and which only stand for what its library would make. */
import { hasFlag } from '../../binary/flags.ts';
import type { Step } from '../../dotnet/flow/steps.ts';
import { MethodImplAttributes } from '../../dotnet/metadata/flags.ts';
import { isFrameworkAssembly } from '../../dotnet/types/binding.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';

/** The types of the class library that are measured against .NET, with those nested in them. Numbers make strings. */
const EXACT = new RegExp(
  `^System\\.(${[
    'Object|String|CharEnumerator|Char|Boolean|S?Byte|U?Int(16|32|64)|Single|Double|Decimal',
    '(ReadOnly)?Span`1|SZArrayHelper|(Multicast)?Delegate|Text\\.StringBuilder',
    'Collections\\.Generic\\.(List`1|Dictionary`2|HashSet`1|CollectionExtensions)',
    'Runtime\\.(InteropServices\\.CollectionsMarshal|CompilerServices\\.DefaultInterpolatedStringHandler)',
  ].join('|')})($|\\+)`,
);

const CALLS = ['call', 'callvirt', 'newobj'];
const UNCOUNTED = 'System.UncountedAttribute';

function isExact({ owner }: Method): boolean {
  if (owner.kind !== 'defined' || EXACT.test(owner.definition.fullName)) return true;
  return owner.baseType?.kind === 'defined' && owner.baseType.definition.fullName === 'System.MulticastDelegate';
}

/** For an instruction outside the class library. The framework's upper layers take other paths here than on .NET. */
export function leadsToEstimates({ definition, runtime }: RuntimeMethod, { form, subject }: Step): boolean {
  const assembly = definition?.module.assembly?.name;
  if (assembly?.publicKeyToken !== undefined && isFrameworkAssembly(assembly)) return true;
  if (!CALLS.includes(form.family) || subject?.kind !== 'method') return false;
  return subject.definition?.module === runtime.classLibrary && !subject.definition.isAbstract && !isExact(subject);
}

/** No call site shows where a virtual call goes, so such a method says for itself that it makes estimates. */
export function announcesEstimates({ closed, definition, isInClassLibrary }: RuntimeMethod): boolean {
  return isInClassLibrary && definition?.isVirtual === true && !isExact(closed);
}

/** The library's own bookkeeping, for which .NET allocates nothing. */
export function isUncounted({ definition, isInClassLibrary }: RuntimeMethod): boolean {
  if (!isInClassLibrary || definition === undefined) return false;
  return hasFlag(definition.implFlags, MethodImplAttributes.NoInlining) && definition.hasAttribute(UNCOUNTED);
}

/** Whoever makes one of the library's exceptions, .NET's has other fields and a message of its own. */
export function isLibraryException({ closed, runtime }: RuntimeType): boolean {
  return (
    closed.kind === 'defined' &&
    closed.definition.module === runtime.classLibrary &&
    closed.definition.name.endsWith('Exception')
  );
}
