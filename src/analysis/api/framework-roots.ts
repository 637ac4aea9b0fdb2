/**
 * The types that nearly every class derives from, with the names of all their members and supertypes. So with no JDK
 * or .NET at hand it is still known that they do not have a member of some other name.
 */
import type { MissingType } from './surface.ts';

const JAVA_OBJECT =
  'clone() equals(java.lang.Object) finalize() getClass() hashCode() notify() notifyAll() toString() wait java/lang/Object';
const THROWABLE = `${JAVA_OBJECT} addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace getSuppressed initCause printStackTrace setStackTrace java/io/Serializable java/lang/Throwable`;
const OBJECT =
  'Equals(object) Equals(object,object) Finalize() GetHashCode() GetType() MemberwiseClone() ReferenceEquals ToString() System.Object';

const ROOTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'java/lang/Object': JAVA_OBJECT,
    'java/lang/Record': JAVA_OBJECT,
    'java/lang/Enum': `${JAVA_OBJECT} compareTo describeConstable getDeclaringClass name ordinal valueOf java/io/Serializable java/lang/Comparable java/lang/constant/Constable`,
    'java/lang/Throwable': THROWABLE,
    'java/lang/Error': THROWABLE,
    'java/lang/Exception': THROWABLE,
    'java/lang/RuntimeException': `${THROWABLE} java/lang/Exception`,
    'java/lang/annotation/Annotation': `${JAVA_OBJECT} annotationType`,
    'java/lang/AutoCloseable': 'close',
    'java/lang/Cloneable': '',
    'java/lang/Comparable': 'compareTo',
    'java/lang/Iterable': 'forEach iterator spliterator',
    'java/lang/Runnable': 'run',
    'java/io/Closeable': 'close java/lang/AutoCloseable',
    'java/io/Serializable': '',
    'System.Object': OBJECT,
    'System.ValueType': OBJECT,
    'System.Exception': `${OBJECT} GetBaseException GetObjectData get_Data get_HResult set_HResult get_HelpLink set_HelpLink get_InnerException get_Message get_Source set_Source get_StackTrace get_TargetSite add_SerializeObjectState remove_SerializeObjectState System.Runtime.Serialization.ISerializable`,
    'System.EventArgs': OBJECT,
    'System.Attribute': `${OBJECT} GetCustomAttribute GetCustomAttributes IsDefaultAttribute IsDefined Match get_TypeId`,
    'System.IDisposable': 'Dispose',
  }),
);

/** Whether the type may have a supertype of this name, or a member: `wait`, or with its parameters `Equals(object)`. */
export function mayHave(type: MissingType, wanted: string): boolean {
  const known = ROOTS.get(type.name)?.split(' ');
  return (
    known === undefined || known.includes(wanted.replaceAll(' ', '')) || known.includes(wanted.replace(/\(.*/s, ''))
  );
}

export function isRoot(type: MissingType): boolean {
  return ROOTS.has(type.name);
}
