/*
 * What is known of library methods without following them: those that are native, those that HotSpot replaces, and
 * those whose purpose (growing, caching) cannot be read from their code. They hold for Java 8 to 25.
 */
import { addTo } from '../../../binary/maps.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import { arrayName, isArrayName, OBJECT, STRING } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { callShape, classText, isPrimitive } from '../../source/jvm/descriptors.ts';
import type { SiteKind, When } from '../site.ts';
import { BOXED_TYPES, boxClass, boxing } from './boxing.ts';
import { arraySize, instanceSize } from './sizes.ts';
import type { Target } from './target.ts';
import { mirrorOf } from './value-machine.ts';
import {
  anyOf,
  asReference,
  constantOf,
  exactly,
  NULL,
  notNull,
  onlyShape,
  pointingAt,
  type Shape,
  UNKNOWN,
  type Value,
  withElement,
} from './values.ts';

type Method = Omit<MemberReference, 'kind'>;
type Fact = (args: readonly Value[], method: Method, classPath: ClassPath) => Target | undefined;

/** By class. The names are those of methods that allocate nothing unless they throw. */
const FREE: Readonly<Record<string, RegExp>> = {
  'java/lang/Object': /^(<init>|hashCode|notify|notifyAll|wait|wait0)$/,
  'java/lang/Record': /^<init>$/,
  'java/lang/System': /^(arraycopy|identityHashCode|nanoTime|currentTimeMillis)$/,
  'java/lang/Runtime': /^(availableProcessors|freeMemory|totalMemory|maxMemory)$/,
  'java/lang/Class': /^(is(Instance|AssignableFrom|Interface|Array|Primitive|Hidden)|get(Superclass|Modifiers|Name))$/,
  'java/lang/Enum': /^valueOf$/,
  'java/lang/String': /^intern$/,
  'java/lang/StringUTF16': /^isBigEndian$/,
  'java/lang/Float': /^(floatToRawIntBits|intBitsToFloat)$/,
  'java/lang/Double': /^(doubleToRawLongBits|longBitsToDouble)$/,
  'java/lang/Math': /^(sin|cos|tan|exp|log|log10|pow|sqrt|fma)$/,
  'java/lang/Thread': /^(current(Carrier)?Thread|holdsLock|yield0?|onSpinWait|clearInterruptEvent|interrupt0)$/,
  'java/lang/ref/Reference': /^(get0?|refersTo0|clear0|reachabilityFence)$/,
  'java/lang/reflect/Array': /^(getLength|[gs]et(Boolean|Byte|Char|Short|Int|Long|Float|Double)|set)$/,
  'java/nio/Buffer': /^(scope|session|checkScope|checkSession)$/,
  'jdk/internal/misc/ScopedMemoryAccess': /^((get|put)[A-Z]|(copy|copySwap|set)Memory$|vectorizedMismatch$)/,
  'jdk/internal/vm/Continuation': /^(un)?pin$/,
  'java/util/concurrent/atomic/Striped64': /^getProbe$/,
  'jdk/internal/misc/Unsafe':
    /^((get|put|compareAnd|weakCompareAnd)[A-Z]|(copy|copySwap|set)Memory0?$|.*Fence$|(un)?park$)/,
  'sun/misc/Unsafe': /^((get|put|compareAnd)[A-Z]|(copy|set)Memory$|.*Fence$|(un)?park$)/,
  'kotlin/jvm/internal/Intrinsics': /^(check\w+|compare)$/,
};

/** What those throw, by class and then by method. Each is in `java.lang`. */
const THROWN: Readonly<Record<string, readonly [methods: RegExp, ...thrown: string[]]>> = {
  'java/lang/Object': [/^(notify|wait)/, 'IllegalMonitorStateException', 'InterruptedException'],
  'java/lang/System': [/^arraycopy$/, 'ArrayIndexOutOfBoundsException', 'ArrayStoreException', 'NullPointerException'],
  'java/lang/Enum': [/^valueOf$/, 'IllegalArgumentException', 'NullPointerException'],
  'java/lang/reflect/Array': [
    /^/,
    'ArrayIndexOutOfBoundsException',
    'IllegalArgumentException',
    'NullPointerException',
  ],
  'jdk/internal/misc/ScopedMemoryAccess': [/^/, 'IllegalStateException'],
  'kotlin/jvm/internal/Intrinsics': [/^check/, 'NullPointerException', 'IllegalStateException'],
};

function allocates(kind: SiteKind, allocated: string, when: When, result?: Value, fix?: string): Fact {
  return () => ({ allocations: [{ kind, allocated, bytes: null, when, fix }], result });
}

/** The array behind a collection is replaced by a larger one. */
function grows(allocated: string): Fact {
  return allocates('array', allocated, 'growth');
}

function newArray(name: string | undefined, length: number | undefined, fix?: string): Target {
  const bytes = name === undefined ? null : arraySize(name, [length]);
  const allocated = name === undefined ? 'an array' : classText(name);
  const result = name === undefined ? notNull(UNKNOWN) : pointingAt({ name, isExact: false, length });
  return { allocations: [{ kind: 'array', allocated, bytes, when: 'always', fix }], result };
}

/** An array of the type of the first argument. */
function copy(length: (args: readonly Value[]) => number | undefined): Fact {
  return (args, { descriptor }) => {
    const { parameters, result } = callShape(descriptor);
    const known = parameters.includes('Ljava/lang/Class;') ? undefined : onlyShape(args[0])?.name;
    return newArray(known !== undefined && isArrayName(known) ? known : result, length(args));
  };
}

const cloneOf: Fact = ([original], { owner }, classPath) => {
  const shape = onlyShape(original);
  const name = shape?.name ?? owner;
  const fix = 'Copy into an object that you keep, or share the original.';
  if (isArrayName(owner) || isArrayName(name)) return newArray(isArrayName(name) ? name : owner, shape?.length, fix);
  const isExact = shape?.isExact || (classPath.find(name)?.classFile.accessFlags ?? 0) & Access.final;
  const bytes = isExact ? instanceSize(classPath, name) : null;
  const result = pointingAt({ name, isExact: shape?.isExact ?? false });
  return { allocations: [{ kind: 'object', allocated: classText(name), bytes, when: 'always', fix }], result };
};

const classOf: Fact = ([object]) => {
  const shape = onlyShape(object);
  const isKnown = shape !== undefined && (shape.isExact || shape.name === STRING) && shape.lambda === undefined;
  return { result: isKnown ? mirrorOf(shape.name) : exactly('java/lang/Class') };
};

const enumValues: Fact = (_, { owner }, classPath) => {
  const type = classPath.find(owner);
  if (type !== undefined && !(type.classFile.accessFlags & Access.enum)) return undefined;
  const count = type?.classFile.fields.filter(({ accessFlags }) => accessFlags & Access.enum).length;
  return newArray(arrayName(owner), count, 'values() copies its array at each call: keep one in a static final field.');
};

const NO_CROWDING = 'JVM: no bucket of a hash table holds eight keys or more, which would turn it into a tree.';

/** Work that only a crowded bucket needs. */
const uncrowded: Fact = () => ({ assumption: NO_CROWDING });

/** A tree asks by reflection whether its keys can be ordered, unless they are strings. */
const keyOrder: Fact = ([key]) => {
  const isString = asReference(key).shapes.every(({ name }) => name === STRING);
  return { result: NULL, assumption: isString ? undefined : NO_CROWDING };
};

const PLATFORM_THREADS = 'JVM: a thread that is woken is a platform thread. Scheduling a virtual one allocates.';

/** Only a read-only buffer on the heap is copied out to be summed. */
const sumsBuffer: Fact = ([, buffer], { descriptor }) => {
  const isPlain = ({ name, isExact }: Shape): boolean => isExact && name !== 'java/nio/HeapByteBufferR';
  return descriptor === '(Ljava/nio/ByteBuffer;)V' && asReference(buffer).shapes.every(isPlain) ? {} : undefined;
};

/** The type of a primitive is no class literal, and so is not known. */
const findsHandle: Fact = (args, method, classPath) => {
  const handle = withElement(notNull(anyOf('java/lang/invoke/VarHandle')), onlyShape(args[3] ?? UNKNOWN)?.mirrors);
  return allocates('object', 'java.lang.invoke.VarHandle', 'always', handle)(args, method, classPath);
};

/** A map keeps each view in a field that all of its package can write. The names are those of its nested classes. */
function viewsOf(map: string, prefix: string): Record<string, Fact> {
  const view = (name: string): Fact => {
    const type = `${map}$${prefix}${name}`;
    return allocates('object', classText(type), 'once', exactly(type));
  };
  return { keySet: view('KeySet'), values: view('Values'), entrySet: view('EntrySet') };
}

const threadValue = allocates('object', 'the value of a ThreadLocal', 'once');
const growsCells = grows('java.util.concurrent.atomic.Striped64$Cell[]');
const lazyValue = allocates('object', 'the value of a lazy property', 'once');
const builtString = allocates('string', 'java.lang.String', 'always', exactly(STRING));
const stackTrace = allocates('exception', 'a stack trace', 'always');

/** By class, then by the name of the method. */
const FACTS: Readonly<Record<string, Readonly<Record<string, Fact>>>> = {
  ...Object.fromEntries(
    BOXED_TYPES.map((primitive) => {
      const name = `${boxClass(primitive)}`;
      const box: Fact = ([value], { descriptor }) =>
        descriptor.startsWith(`(${primitive})`)
          ? { allocations: boxing(primitive, value), result: exactly(name) }
          : undefined;
      const unbox: Fact = () => ({});
      const unboxers = ['boolean', 'byte', 'char', 'short', 'int', 'long', 'float', 'double'];
      return [name, { valueOf: box, ...Object.fromEntries(unboxers.map((type) => [`${type}Value`, unbox])) }];
    }),
  ),
  [OBJECT]: { clone: cloneOf, getClass: classOf },
  'java/lang/Throwable': { fillInStackTrace: stackTrace },
  'java/lang/NullPointerException': { fillInStackTrace: stackTrace },
  'java/lang/StringBuilder': { toString: builtString },
  'java/lang/StringBuffer': { toString: builtString },
  'java/lang/AbstractStringBuilder': Object.fromEntries(
    ['ensureCapacityInternal', 'ensureCapacityNewCoder', 'ensureCapacitySameCoder', 'inflate', 'inflateToUTF16'].map(
      (name) => [name, grows('byte[]')],
    ),
  ),
  'java/lang/ThreadLocal': {
    setInitialValue: threadValue,
    set: threadValue,
    remove: allocates(
      'object',
      'the value of a ThreadLocal, at its next use',
      'sometimes',
      undefined,
      'Keep the value, and clear what it holds.',
    ),
  },
  'java/lang/invoke/MethodHandles$Lookup': { findVarHandle: findsHandle, findStaticVarHandle: findsHandle },
  'java/lang/reflect/Array': {
    newInstance: ([type, length], { descriptor }) => {
      const element = descriptor.includes('[') ? undefined : onlyShape(type)?.mirrors;
      return newArray(element && arrayName(element), constantOf(length ?? UNKNOWN));
    },
  },
  'java/util/Arrays': {
    copyOf: copy(([, length]) => constantOf(length ?? UNKNOWN)),
    copyOfRange: copy((args) => {
      const [from, to] = [1, 2].map((at) => constantOf(args[at] ?? UNKNOWN));
      return from === undefined || to === undefined ? undefined : to - from;
    }),
  },
  'java/util/ArrayList': { grow: grows('java.lang.Object[]') },
  'java/util/ArrayDeque': { grow: grows('java.lang.Object[]'), doubleCapacity: grows('java.lang.Object[]') },
  'java/util/PriorityQueue': { grow: grows('java.lang.Object[]') },
  'java/util/Vector': { grow: grows('java.lang.Object[]') },
  'java/util/IdentityHashMap': { resize: grows('java.lang.Object[]') },
  'java/util/Hashtable': { rehash: grows('java.util.Hashtable$Entry[]') },
  'java/util/BitSet': { ensureCapacity: grows('long[]') },
  'java/util/HashMap': {
    resize: grows('java.util.HashMap$Node[]'),
    comparableClassFor: keyOrder,
    treeifyBin: uncrowded,
    ...viewsOf('java/util/HashMap', ''),
  },
  'java/util/LinkedHashMap': viewsOf('java/util/LinkedHashMap', 'Linked'),
  'java/util/HashMap$TreeNode': { putTreeVal: uncrowded, removeTreeNode: uncrowded },
  'java/util/concurrent/ConcurrentHashMap$TreeBin': {
    find: uncrowded,
    putTreeVal: uncrowded,
    removeTreeNode: uncrowded,
  },
  'java/util/concurrent/ConcurrentHashMap': {
    fullAddCount: grows('java.util.concurrent.ConcurrentHashMap$CounterCell[]'),
    untreeify: uncrowded,
    initTable: grows('java.util.concurrent.ConcurrentHashMap$Node[]'),
    transfer: grows('java.util.concurrent.ConcurrentHashMap$Node[]'),
    comparableClassFor: keyOrder,
    treeifyBin: uncrowded,
  },
  'java/util/concurrent/atomic/Striped64': { longAccumulate: growsCells, doubleAccumulate: growsCells },
  'java/lang/VirtualThread': { unpark: () => ({ assumption: PLATFORM_THREADS }) },
  ...Object.fromEntries(
    ['Synchronized', 'SafePublication', 'Unsafe'].map((kind) => [`kotlin/${kind}LazyImpl`, { getValue: lazyValue }]),
  ),
  ...Object.fromEntries(
    ['CRC32', 'CRC32C', 'Adler32'].map((name) => [`java/util/zip/${name}`, { update: sumsBuffer }]),
  ),
  'java/lang/Class': { getSimpleName: allocates('string', 'java.lang.String', 'once', exactly(STRING)) },
  'java/io/ByteArrayOutputStream': { ensureCapacity: grows('byte[]') },
  'jdk/internal/misc/Unsafe': { allocateInstance: allocates('object', 'an object', 'always') },
};

/** A key of an object would first have to be looked up among all of V8's strings. */
const OWNERS_BY_NAME = new Map<string, string[]>();
for (const owner in FACTS) for (const name in FACTS[owner]) addTo(OWNERS_BY_NAME, name, owner);

/** A test that needs no arguments. */
export function mayHaveFact({ owner, name }: Method): boolean {
  return name === 'values' || isArrayName(owner) || OWNERS_BY_NAME.get(name)?.includes(owner) === true;
}

export function isFree({ owner, name }: Pick<Method, 'owner' | 'name'>): boolean {
  return Object.hasOwn(FREE, owner) && FREE[owner].test(name);
}

export function factFor(method: Method, args: readonly Value[], classPath: ClassPath): Target | undefined {
  const { owner, name, descriptor } = method;
  if (name === 'values' && descriptor === `()[L${owner};`) return enumValues(args, method, classPath);
  const holder = isArrayName(owner) ? OBJECT : owner;
  if (Object.hasOwn(FACTS, holder) && Object.hasOwn(FACTS[holder], name)) {
    return FACTS[holder][name]([args[0] ?? UNKNOWN, ...args.slice(1)], method, classPath);
  }
  if (!isFree({ owner: holder, name })) return undefined;
  const [methods, ...thrown] = THROWN[holder] ?? [];
  return methods?.test(name) ? { throws: thrown.map((exception) => `java/lang/${exception}`) } : {};
}

const GIVES_BOX = /\)Ljava\/lang\/(Object|Number|Character|Short|Integer|Long|Float|Double);$/;

/** A `VarHandle` boxes a primitive that its variable or its caller takes as an object. */
function handleMayBox(descriptor: string, handle: Value): boolean {
  const holdsObjects = onlyShape(handle)?.element !== undefined;
  return holdsObjects ? callShape(descriptor).parameters.some(isPrimitive) : GIVES_BOX.test(descriptor);
}

/** For a native method of the JDK that `factFor` does not name. The JDK's own code has its handles box nothing. */
export function isFreeNative({ owner, descriptor }: Method, args: readonly Value[], isCalledByInput: boolean): boolean {
  if (owner === 'java/lang/invoke/VarHandle') return !isCalledByInput || !handleMayBox(descriptor, args[0] ?? UNKNOWN);
  return /^java\/(lang\/StrictMath|util\/zip\/(CRC|Adler)32)$/.test(owner);
}
