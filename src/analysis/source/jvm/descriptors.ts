import { formatType, javaName } from '../../../jvm/classfile/java-text.ts';
import { parseFieldDescriptor, parseIfWellFormed } from '../../../jvm/classfile/signatures.ts';
import { isArrayName } from '../../../jvm/types/class-names.ts';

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
