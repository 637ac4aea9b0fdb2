/* HotSpot's default sizes since Java 15: 64 bits, compressed references and class pointers, 8-byte alignment. */

import { alignUp } from '../../../binary/alignment.ts';
import { cached } from '../../../binary/maps.ts';
import type { Declaration } from '../../../jvm/classfile/members.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { isPrimitive } from '../../source/jvm/descriptors.ts';

const OBJECT_HEADER = 12;
const ARRAY_HEADER = 16;
const ALIGNMENT = 8;
const REFERENCE_SIZE = 4;
const PRIMITIVE_SIZES: Readonly<Record<string, number>> = { Z: 1, B: 1, C: 2, S: 2, I: 4, F: 4, J: 8, D: 8 };

/** These need not be found to know that they add nothing. */
const WITHOUT_FIELDS = [OBJECT, 'java/lang/Record', 'java/lang/Number'];

/** HotSpot gives these fields that their class files do not have. */
const WITH_HIDDEN_FIELDS =
  /^(java\/lang\/(Class|ClassLoader|Module|Thread|StackFrameInfo|InternalError|invoke\/(MemberName|CallSite|ResolvedMethodName|.*CallSiteContext))|jdk\/(internal\/(vm\/StackChunk|event\/Event)|jfr\/Event))$/;

const CONTENDED = 'jdk/internal/vm/annotation/Contended';

function sizeOf(descriptor: string): number {
  return PRIMITIVE_SIZES[descriptor] ?? REFERENCE_SIZE;
}

/** Each class places its primitives, largest first, and then its references, each in the smallest gap that fits. */
function packedSize(fieldsByClass: readonly (readonly string[])[]): number {
  let gaps: { start: number; end: number }[] = [];
  let end = OBJECT_HEADER;
  for (const fields of fieldsByClass) {
    const primitives = fields.filter(isPrimitive).map(sizeOf);
    const references = fields.filter((field) => !isPrimitive(field)).map(sizeOf);
    for (const size of [...primitives.sort((a, b) => b - a), ...references]) {
      const fitting = gaps.filter((gap) => alignUp(gap.start, size) + size <= gap.end);
      const [gap] = fitting.sort((a, b) => a.end - a.start - (b.end - b.start));
      const start = gap?.start ?? end;
      const at = alignUp(start, size);
      const rest = [...gaps.filter((other) => other !== gap), { start, end: at }];
      if (gap === undefined) end = at + size;
      else rest.push({ start: at + size, end: gap.end });
      gaps = rest.filter((left) => left.start < left.end);
    }
  }
  return alignUp(end, ALIGNMENT);
}

/** Of an object whose own fields are all that it has, such as a box or a lambda. */
export function plainObjectSize(fields: readonly string[]): number {
  return packedSize([fields]);
}

/** The JDK's own classes may ask for padding between fields. */
function isPadded({ name, classFile }: ClassDefinition): boolean {
  if (!/^(java|jdk|sun)\//.test(name)) return false;
  const isContended = (owner: Declaration): boolean =>
    owner.attributes.length > 0 && owner.annotations.some(({ type }) => type === CONTENDED);
  return isContended(classFile) || classFile.fields.some(isContended);
}

const SIZES = new WeakMap<ClassDefinition, number | null>();

function measure(classPath: ClassPath, type: ClassDefinition): number | null {
  const fieldsByClass: string[][] = [];
  // Most classes extend Object, and then need no search for a JDK.
  for (const level of type.superName === OBJECT ? [type] : classPath.lineage(type)) {
    if (level instanceof Unresolved) {
      if (WITHOUT_FIELDS.includes(`${level.missingClass}`)) continue;
      return null;
    }
    if (WITH_HIDDEN_FIELDS.test(level.name) || level.read(() => isPadded(level))) return null;
    fieldsByClass.push(level.read(({ fields }) => fields.flatMap((field) => (field.isStatic ? [] : field.descriptor))));
  }
  return packedSize(fieldsByClass.reverse());
}

/** `null` if the class or one above it is missing. */
export function instanceSize(classPath: ClassPath, name: string): number | null {
  if (name === OBJECT) return plainObjectSize([]);
  const type = classPath.find(name);
  return type === undefined ? null : cached(SIZES, type, () => measure(classPath, type));
}

/** With the arrays inside it: `lengths` has one for each dimension that is allocated, outermost first. */
export function arraySize(name: string, lengths: readonly (number | undefined)[]): number | null {
  let total = 0;
  let count = 1;
  for (const [depth, length] of lengths.entries()) {
    if (count === 0) break;
    if (length === undefined || length < 0) return null;
    total += count * alignUp(ARRAY_HEADER + length * sizeOf(name.slice(depth + 1)), ALIGNMENT);
    count *= length;
  }
  return Number.isSafeInteger(total) ? total : null;
}
