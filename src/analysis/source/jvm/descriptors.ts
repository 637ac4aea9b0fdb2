import { formatType, javaName } from '../../../jvm/classfile/java-text.ts';
import { parseFieldDescriptor, parseIfWellFormed } from '../../../jvm/classfile/signatures.ts';
import { TextCache } from '../../../jvm/classfile/text-cache.ts';
import { isArrayName } from '../../../jvm/types/class-names.ts';

/** The field descriptors that a method descriptor is made of. */
export interface CallShape {
  readonly parameters: readonly string[];
  /** `V` for none. */
  readonly result: string;
}

const FIELD_DESCRIPTOR = /\[*(?:L[^;]*;?|[^()[])/g;

const SHAPES = new TextCache<CallShape>();
const CLASS_TEXTS = new TextCache<string>();
const PARAMETER_TEXTS = new TextCache<string>();

export function callShape(descriptor: string): CallShape {
  const known = SHAPES.get(descriptor);
  if (known !== undefined) return known;
  const parameters: string[] = descriptor.match(FIELD_DESCRIPTOR) ?? [];
  return SHAPES.set(descriptor, { result: parameters.pop() ?? 'V', parameters });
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
  return CLASS_TEXTS.get(name) ?? CLASS_TEXTS.set(name, isArrayName(name) ? descriptorText(name) : javaName(name));
}

function parametersText(descriptor: string): string {
  const texts = callShape(descriptor).parameters.map(descriptorText);
  return texts.map((text) => text.slice(text.lastIndexOf('.') + 1)).join(', ');
}

/** `java.util.Map::get(Object)`, which `--from` takes too. */
export function methodText(owner: string, name: string, descriptor: string): string {
  const parameters = PARAMETER_TEXTS.get(descriptor) ?? PARAMETER_TEXTS.set(descriptor, parametersText(descriptor));
  return `${classText(owner)}::${name}(${parameters})`;
}
