/** The bodies of the class library's `extern` methods. See docs/class-library.md. */
import type { KernelTable } from '../runtime/kernel.ts';
import { arrayBodies, bufferBodies } from './arrays.ts';
import { assemblyBodies } from './assemblies.ts';
import { gcBodies } from './collection.ts';
import { decimalBodies } from './decimal.ts';
import { delegateBodies, objectArrayDelegateBodies } from './delegates.ts';
import { digestBodies } from './digests.ts';
import { encodingBodies } from './encodings.ts';
import { enumBodies, enumTableBodies } from './enums.ts';
import { fiberBodies } from './fibers.ts';
import { frameBodies } from './frames.ts';
import { engineBodies, environmentBodies, gcHandleBodies, nativeMemoryBodies } from './machine-bodies.ts';
import { marshalBodies } from './marshalling.ts';
import { bitBodies, mathBodies } from './math.ts';
import { memberBodies } from './members.ts';
import { methodBodyBodies } from './method-bodies.ts';
import { numberFormatInfoBodies, numberTextBodies } from './numbers.ts';
import { dispatchInfoBodies, exceptionBodies, monitorBodies, objectBodies, valueTypeBodies } from './objects.ts';
import { rowBodies } from './rows.ts';
import { scratchBodies } from './scratch.ts';
import { stringBodies } from './strings.ts';
import { timeZoneBodies } from './time-zones.ts';
import { activatorBodies, typeBodies } from './types.ts';
import { stringInfoBodies, unicodeBodies } from './unicode.ts';
import { wideBodies } from './wide-integers.ts';

export const KERNEL: KernelTable = {
  'Internal.Runtime.Augments.DynamicDelegateAugments': objectArrayDelegateBodies,
  'System.Activator': activatorBodies,
  'System.Array': arrayBodies,
  'System.Buffer': bufferBodies,
  'System.Decimal': decimalBodies,
  'System.Delegate': delegateBodies,
  'System.Diagnostics.Sites': frameBodies,
  'System.Engine': engineBodies,
  'System.Enum': enumBodies,
  'System.EnumTable': enumTableBodies,
  'System.Environment': environmentBodies,
  'System.Exception': exceptionBodies,
  'System.GC': gcBodies,
  'System.Globalization.CharUnicodeInfo': unicodeBodies,
  'System.Globalization.NumberFormatInfo': numberFormatInfoBodies,
  'System.Globalization.StringInfo': stringInfoBodies,
  'System.Math': mathBodies,
  'System.MathF': mathBodies,
  'System.NumberText': numberTextBodies,
  'System.Numerics.BitOperations': bitBodies,
  'System.Object': objectBodies,
  'System.Reflection.Assemblies': assemblyBodies,
  'System.Reflection.Members': memberBodies,
  'System.Reflection.MethodBody': methodBodyBodies,
  'System.Reflection.Rows': rowBodies,
  'System.Runtime.CompilerServices.RuntimeHelpers': objectBodies,
  'System.Runtime.CompilerServices.Unsafe': objectBodies,
  'System.Runtime.ExceptionServices.ExceptionDispatchInfo': dispatchInfoBodies,
  'System.Runtime.InteropServices.GCHandle': gcHandleBodies,
  'System.Runtime.InteropServices.Marshal': marshalBodies,
  'System.Runtime.InteropServices.NativeMemory': nativeMemoryBodies,
  'System.Scratch': scratchBodies,
  'System.Security.Cryptography.Digests': digestBodies,
  'System.String': stringBodies,
  'System.Text.Encoding': encodingBodies,
  'System.Threading.Fibers': fiberBodies,
  'System.Threading.Monitor': monitorBodies,
  'System.TimeZoneInfo': timeZoneBodies,
  'System.Type': typeBodies,
  'System.TypedReference': objectBodies,
  'System.ValueType': valueTypeBodies,
  'System.Wide': wideBodies,
};
