/**
 * What the IL of a framework method does not say, or says at too great a length. All else is found from the code.
 */
import { cached } from '../../../binary/maps.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';
import { arrayOf, boxOf, objectOf } from './allocations.ts';
import { asyncFact } from './async-facts.ts';
import { COLLECTION_FACTS } from './collection-facts.ts';
import { defaultComparerFor, sortHelperFor } from './default-comparers.ts';
import { allocation, mystery } from './effects.ts';
import { type Fact, free, makes, only } from './fact.ts';
import type { Program } from './program.ts';
import { ACTIVITY_LISTENERS, holds, METER_LISTENERS, type Setup, SPLIT_JSON, WAITERS_OFF_POOL } from './setups.ts';
import { TEXT_FACTS } from './text-facts.ts';
import { constant, having, instanceOf, UNKNOWN, type Value, ZERO } from './value.ts';

const givesArgument: Fact = (_site, _method, [value]) => value;
function typeObject({ system }: Program, denotes: Type | undefined): Value {
  const type = system.core('System.RuntimeType');
  return having(type.kind === 'defined' ? instanceOf(type) : UNKNOWN, {
    denotes: denotes?.isOpen ? undefined : denotes,
  });
}

function comparesTypes(ifSame: boolean): Fact {
  return (_site, _method, [a, b]) =>
    a.denotes && b.denotes ? constant((a.denotes === b.denotes) === ifSame) : UNKNOWN;
}

function asksType(answerFor: (type: Type) => boolean | undefined): Fact {
  return (_site, _method, [{ denotes }]) => {
    const answer = denotes && answerFor(denotes);
    return answer === undefined ? UNKNOWN : constant(answer);
  };
}

function isEnum(type: Type): boolean | undefined {
  return type.kind === 'defined' ? type.definition.typeKind === 'enum' : undefined;
}

const underlyingType: Fact = ({ program }, _method, [{ denotes }]) => {
  const primitive = denotes?.underlyingPrimitive;
  return typeObject(program, primitive && program.system.primitive(primitive));
};

const newString: Fact = (site, { signature }, args) => {
  const length = args.at(-1)?.constant;
  return site.add(allocation('string', signature.returnType, length && site.program.layouts.stringSize(length)));
};

const newArray: Fact = (site, { signature: { returnType } }, [length]) =>
  returnType.kind === 'array' ? site.add(arrayOf(site.program, returnType, [length])) : undefined;

function givesInstance(classFor: (owner: DefinedType) => Type | undefined): Fact {
  return (_site, { owner }) => {
    const type = owner.kind === 'defined' ? classFor(owner) : undefined;
    return type === undefined ? UNKNOWN : instanceOf(type);
  };
}

/** Only a copy from an array of structs into one of objects boxes. */
const copiesArray: Fact = (_site, _method, args) => {
  const [from, to] = args.map(({ exact, bound }) => exact?.[0] ?? bound).filter((type) => type?.kind === 'array');
  return to !== undefined && (from === to || from.element.isReferenceType) ? UNKNOWN : undefined;
};

const isTraced: Fact = ({ program: { libraries }, evaluation }) => {
  if (!evaluation.isFramework) return undefined;
  libraries.note("Nothing is taken to listen to the framework's trace events.");
  return constant(false);
};

/** Gives `result` and does no more, in an application without that set-up. */
function unless(setup: Setup, result: Value): Fact {
  return ({ program }) => (program.follows && !holds(setup, program) ? result : undefined);
}

function givesBack({ subject }: Step): boolean {
  return (
    subject?.kind === 'method' && subject.name === 'Return' && subject.owner.fullName === 'System.Buffers.ArrayPool`1'
  );
}

/** What the framework borrows and gives back within one method is there for the next call. */
const rents: Fact = (site, method, args) => {
  const { flow } = site.evaluation;
  const isBorrowed =
    site.evaluation.isFramework &&
    flow.blocks.some(({ steps }) => steps.some(givesBack)) &&
    flow.blocks.every(({ steps }) => steps.every(({ form }) => form.family !== 'stfld' && form.family !== 'stobj'));
  return makes('array', isBorrowed ? 'once' : 'growth')(site, method, args);
};

/** `new T()` */
const newInstance: Fact = (site, method) => {
  const [type] = method.methodArguments;
  if (type === undefined) return makes('object')(site, method, []);
  const { program } = site;
  if (!type.isValueType) site.add(objectOf(program, type));
  else if (program.runtime === 'mono') site.add(boxOf(program, type));
  if (type.kind !== 'defined') return site.add(mystery(method, `it depends on the constructor of ${type}`));
  const ctor = type.definition.methodsNamed('.ctor').find(({ signature }) => signature.parameters.length === 0);
  const made = type.isValueType ? UNKNOWN : instanceOf(type);
  if (ctor !== undefined) site.invoke(type.method(ctor), [made]);
  return made;
};

/** It fills a field only once, unless other code empties that. */
const fillsField: Fact = (site, { methodArguments: [type] }, [{ field }]) => {
  const { program } = site;
  const definition = program.follows && !site.evaluation.isFramework ? field?.definition : undefined;
  const stores = definition === undefined ? [] : program.fields.stores.of(definition, true);
  if (stores.some(({ method, from }) => from === 'ldnull' && !method.isConstructor))
    site.add(allocation('object', type, undefined, 'sometimes'));
  return undefined;
};

/** With no room left, it needs a new array at its next use. */
const setsCapacity: Fact = (site, { owner }, [, capacity]) => {
  const { program, evaluation } = site;
  if (capacity.constant !== 0 || !program.follows || evaluation.isFramework) return undefined;
  const [element = program.system.primitive('uint8')] = typeArgumentsOf(owner);
  return site.add(allocation('array', program.system.array(element), undefined, 'sometimes'));
};

/** The reflection that stands in for a struct's missing override may box each of its fields. */
const byReflection: Fact = (site, { owner }) => site.add(allocation('box', owner, undefined, 'sometimes'));

/** By `Type::Method`. */
export const ALLOCATORS: Readonly<Record<string, Fact>> = {
  // The runtime allocates for these.
  'System.String::FastAllocateString': newString,
  'System.GC::AllocateUninitializedArray': newArray,
  'System.GC::AllocateArray': newArray,
  'System.Array::CreateInstance': makes('array'),
  'System.Object::MemberwiseClone': makes('object'),
  'System.Array::Clone': makes('array'),
  'System.Runtime.CompilerServices.RuntimeHelpers::Box': makes('box'),
  'System.Runtime.CompilerServices.RuntimeHelpers::GetUninitializedObject': makes('object'),
  'System.Array::InternalGetValue': makes('box', 'sometimes'),
  'System.Delegate::Combine': makes('delegate', 'sometimes'),
  'System.Delegate::Remove': makes('delegate', 'sometimes'),
  'System.Buffers.SharedArrayPool`1::Rent': rents,
  'System.Buffers.TlsOverPerCoreLockedStacksArrayPool`1::Rent': rents,
  'System.Activator::CreateInstance': newInstance,
  'System.ValueType::Equals': byReflection,
  'System.ValueType::GetHashCode': byReflection,

  // What the compiler turns `+` and `$""` into: the user's line says more than the way to the allocator.
  'System.String::Concat': makes('string'),
  'System.String::Format': makes('string'),
  'System.String::Join': makes('string'),
  'System.Runtime.CompilerServices.DefaultInterpolatedStringHandler::ToStringAndClear': makes('string'),
};

/** A `*` stands for all of a type's other methods. */
const FACTS: Readonly<Record<string, Fact>> = {
  ...ALLOCATORS,
  ...TEXT_FACTS,
  ...COLLECTION_FACTS,

  // The compiler or the runtime does these itself.
  'System.Object::.ctor': free,
  'System.Object::GetType': ({ program }, _method, [{ exact }]) =>
    typeObject(program, exact?.length === 1 ? exact[0] : undefined),
  'System.Type::GetTypeFromHandle': ({ program }, _method, [handle]) => typeObject(program, handle.denotes),
  'System.Type::op_Equality': comparesTypes(true),
  'System.Type::op_Inequality': comparesTypes(false),
  'System.Type::get_IsValueType': asksType(({ isValueType }) => isValueType),
  'System.Type::get_IsEnum': asksType(isEnum),
  'System.Type::GetEnumUnderlyingType': underlyingType,
  'System.Type::get_IsPrimitive': free,
  'System.Enum::HasFlag': free,
  'System.Runtime.CompilerServices.Unsafe::*': free,
  'System.Runtime.CompilerServices.JitHelpers::*': free,
  'System.ByReference`1::*': free,
  'System.Runtime.CompilerServices.RuntimeHelpers::EnumEquals': free,
  'System.Runtime.CompilerServices.RuntimeHelpers::EnumCompareTo': free,
  'System.Runtime.CompilerServices.RuntimeHelpers::InitializeArray': free,
  'System.Runtime.CompilerServices.RuntimeHelpers::CreateSpan': free,
  'System.Runtime.CompilerServices.RuntimeHelpers::GetHashCode': free,
  'System.Threading.Volatile::Read': givesArgument,
  'System.Threading.Volatile::Write': free,
  'System.Threading.Interlocked::Exchange': (_site, _method, [{ field }]) => having(UNKNOWN, { field }),
  'System.Threading.Interlocked::*': free,
  // What a lock needs under contention is made once, or outside the managed heap.
  'System.Threading.Monitor::*': free,
  'System.Threading.Lock::TryEnterSlow': only('once'),
  'System.Threading.Lock::SignalWaiterIfNecessary': only('once'),
  'System.Threading.ReaderWriterLockSlim::GetThreadRWCount': only('once'),
  'System.Threading.ReaderWriterLockSlim::LazyCreateEvent': only('once'),
  'System.Threading.ManualResetEventSlim::LazyInitializeEvent': only('once'),
  'System.Threading.WaitHandle::get_SafeWaitHandle': only('once'),
  'System.Threading.Thread::get_CurrentThread': free,
  // Handles are outside it too, and what comes out of one was there already.
  'System.Runtime.DependentHandle::*': free,
  'System.Runtime.InteropServices.GCHandle::InternalAllocWithGCTransition': free,

  // Made by reflection, or kept in ways that have no simple shape.
  'System.Collections.Generic.EqualityComparer`1::get_Default': givesInstance(defaultComparerFor),
  'System.Collections.Generic.Comparer`1::get_Default': givesInstance(defaultComparerFor),
  'System.Collections.Generic.ArraySortHelper`1::get_Default': givesInstance(sortHelperFor),
  'System.Collections.Generic.ArraySortHelper`2::get_Default': givesInstance(sortHelperFor),
  'System.Globalization.OrdinalCasing::InitOrdinalCasingPage': only('once'),
  'System.Number::UInt32ToDecStrForKnownSmallNumber': only('once'),
  'System.Random+CompatPrng::EnsureInitialized': only('once'),
  'System.Threading.Channels.ChannelUtilities::Complete': only('once'),
  'System.Uri::CreateUriInfo': only('once'),
  'System.Uri::CreateHostString': only('once'),
  'System.Uri::ParseRemaining': only('once'),
  'System.Lazy`1::CreateValue': only('once'),
  'System.Threading.ThreadLocal`1::GetValueSlow': only('once'),
  'System.Threading.ThreadLocal`1::SetValueSlow': only('once'),
  'System.Globalization.TextInfo::NeedsTurkishCasing': only('once'),
  'System.Globalization.TextInfo::PopulateIsAsciiCasingSameAsInvariant': only('once'),
  'System.Globalization.DateTimeFormatInfo::InitializeFormatFlags': only('once'),
  'System.RuntimeType::InitializeCache': only('once'),
  'System.Enum::GetEnumInfo': only('once'),
  'System.RuntimeType+RuntimeTypeCache::ConstructName': only('once'),
  'System.Collections.Concurrent.ConcurrentQueue`1::EnqueueSlow': only('growth'),
  'System.Collections.Concurrent.SingleProducerSingleConsumerQueue`1::EnqueueSlow': only('growth'),
  'System.Collections.Concurrent.ConcurrentBag`1::CreateWorkStealingQueueForCurrentThread': only('once'),
  'System.Collections.Concurrent.ConcurrentBag`1+WorkStealingQueue::LocalPush': only('growth'),
  'System.Threading.ThreadPoolWorkQueue::Enqueue': only('growth'),
  'System.Threading.LazyInitializer::EnsureInitialized': fillsField,
  'System.Threading.LazyInitializer::EnsureInitializedCore': only('once'),
  'System.Buffers.SharedArrayPool`1::Return': free,
  'System.Buffers.TlsOverPerCoreLockedStacksArrayPool`1::Return': free,
  'System.Collections.Generic.Dictionary`2::Resize': only('growth'),
  'System.Collections.Generic.HashSet`1::Resize': only('growth'),
  'System.Collections.Generic.OrderedDictionary`2::Resize': only('growth'),
  'System.Collections.Generic.List`1::set_Capacity': setsCapacity,
  'System.IO.MemoryStream::set_Capacity': setsCapacity,
  'System.Text.StringBuilder::ExpandByABlock': only('growth'),
  // These borrow from the shared pool and give back before their caller returns.
  'System.Collections.Generic.ValueListBuilder`1::Grow': only('once'),
  'System.Text.ValueStringBuilder::Grow': only('once'),

  // These allocate only for arguments that the call can be seen not to have.
  'System.Array::Copy': copiesArray,
  'System.Diagnostics.Tracing.EventSource::IsEnabled': isTraced,
  'System.Diagnostics.ActivitySource::CreateActivity': unless(ACTIVITY_LISTENERS, ZERO),
  'System.Diagnostics.Metrics.Instrument`1::RecordMeasurement': unless(METER_LISTENERS, UNKNOWN),
  'System.Threading.SynchronizationContext::IsWaitNotificationRequired': unless(WAITERS_OFF_POOL, ZERO),
  'System.Text.Json.Utf8JsonReader::get_HasValueSequence': unless(SPLIT_JSON, ZERO),
  'System.ComAwareWeakReference::RehydrateTarget': free,
  'System.ComAwareWeakReference+ComInfo::FromObject': () => ZERO,
};

/** Vector code is all intrinsics, with fallbacks that are long and allocate nothing. */
export const VECTORS = /^System\.(Runtime\.Intrinsics\.|Numerics\.Vector(`1)?$)/;

/** Most callees are ruled out by their bare name, with no key put together. */
const BY_NAME = new Map<string, Map<string, Fact>>();
for (const [key, fact] of Object.entries(FACTS)) {
  const [type, name] = key.split('::');
  cached(BY_NAME, name, () => new Map()).set(type, fact);
}

export function factFor({ libraries }: Program, method: Method): Fact | undefined {
  const { owner, name, definition } = method;
  const type = owner.fullName;
  if (!type.startsWith('System.')) return undefined;
  if (definition !== undefined && !libraries.isFramework(definition.module) && !libraries.doubtAbout(definition.module))
    return undefined;
  if (VECTORS.test(type))
    return name === 'ToString' || (name === 'get_IsSupported' && !type.includes('`')) ? undefined : free;
  return BY_NAME.get(name)?.get(type) ?? BY_NAME.get('*')?.get(type) ?? asyncFact(type, name);
}

/** Only the framework derives from `SearchValues<T>`, in dozens of vectorised classes. */
export function isFreeInEveryOverride({ owner }: Method): boolean {
  return owner.fullName === 'System.Buffers.SearchValues`1';
}
