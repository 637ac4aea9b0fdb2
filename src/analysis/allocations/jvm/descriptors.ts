import { formatType, javaName } from '../../../jvm/classfile/java-text.ts';
import type { Method } from '../../../jvm/classfile/members.ts';
import { type JavaType, parseFieldDescriptor, parseIfWellFormed } from '../../../jvm/classfile/signatures.ts';
import { isArrayName } from '../../../jvm/types/class-names.ts';
import { anyOf, declared, notNull, type Value, withElement } from './values.ts';

/** The field descriptors that a method descriptor is made of. */
export interface CallShape {
  readonly parameters: readonly string[];
  /** `V` for none. */
  readonly result: string;
}

const FIELD_DESCRIPTOR = /\[*(?:L[^;]*;?|[^()[])/g;

export function callShape(descriptor: string): CallShape {
  const parameters: string[] = descriptor.match(FIELD_DESCRIPTOR) ?? [];
  return { result: parameters.pop() ?? 'V', parameters };
}

export function isWide(descriptor: string): boolean {
  return descriptor === 'J' || descriptor === 'D';
}

export function isPrimitive(descriptor: string): boolean {
  return descriptor.length === 1;
}

/** `Order` for a `PriorityQueue<Order>`. */
export function elementType(type: JavaType | undefined): string | undefined {
  const isCollection = type?.kind === 'class' && type.name.startsWith('java/util/') && type.typeArguments.length === 1;
  const [argument] = isCollection ? type.typeArguments : [];
  return argument?.kind === 'class' ? argument.name : undefined;
}

/** What a method of the class `owner` may be called with, the receiver first. */
export function anyArguments(owner: string, method: Method): Value[] {
  const { descriptor, isStatic } = method;
  const { parameters } = callShape(descriptor);
  // Only a collection has an element type, and a generic signature is slow to read.
  const typed = descriptor.includes('Ljava/util/') ? method.genericType.parameters : [];
  const generic = typed.length === parameters.length ? typed : [];
  const values = parameters.map((type, at) => withElement(declared(type), elementType(generic[at])));
  return isStatic ? values : [notNull(anyOf(owner)), ...values];
}

export function descriptorText(descriptor: string): string {
  const type = parseIfWellFormed(parseFieldDescriptor, descriptor);
  return type === undefined ? descriptor : formatType(type);
}

/** `java.lang.String` or `int[]`, for a name as a Class entry has it. */
export function classText(name: string): string {
  return isArrayName(name) ? descriptorText(name) : javaName(name);
}

/** `java.util.Map::get(Object)`, which `--from` takes too. */
export function methodText(owner: string, name: string, descriptor: string): string {
  const parameters = callShape(descriptor).parameters.map((type) => descriptorText(type).replace(/^.*\./s, ''));
  return `${classText(owner)}::${name}(${parameters.join(', ')})`;
}
