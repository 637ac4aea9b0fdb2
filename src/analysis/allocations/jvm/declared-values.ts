/* What is known of a value from its declaration alone. */
import type { Method } from '../../../jvm/classfile/members.ts';
import type { JavaType } from '../../../jvm/classfile/signatures.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import type { DynamicCall } from '../../source/jvm/dynamic-calls.ts';
import { anyOf, coarse, declared, exactly, notNull, pointingAt, type Value, withElement } from './values.ts';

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

export function dynamicResult(call: DynamicCall, captured: () => readonly Value[]): Value {
  if (call.kind === 'concatenation') return exactly('java/lang/String');
  if (call.kind !== 'lambda') return declared(call.result);
  return coarse(
    pointingAt({ name: call.interfaces[0], isExact: true, lambda: { ...call.lambda, captured: captured() } }),
  );
}
