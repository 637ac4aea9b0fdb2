/* What an `invokedynamic` does, by its bootstrap method. */

import { memoized, oncePer } from '../../../binary/maps.ts';
import type { AttributeValue } from '../../../jvm/classfile/attribute-layouts.ts';
import type { MemberReference, MethodHandle } from '../../../jvm/classfile/constant-pool.ts';
import { type PoolIndex, Tag } from '../../../jvm/classfile/pool-tags.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { type CallShape, callShape } from './descriptors.ts';

export interface LambdaShape {
  /** The class that makes it. */
  readonly host: ClassDefinition;
  /** The name of the interface's abstract method. */
  readonly name: string;
  /** That method's descriptor with the type arguments put in. */
  readonly descriptor: string;
  /** The descriptors under which it can be called. */
  readonly entries: readonly string[];
  readonly implementation: MethodHandle;
}

export type DynamicCall = CallShape & { readonly name: string } & (
    | { readonly kind: 'lambda'; readonly lambda: LambdaShape; readonly interfaces: readonly string[] }
    | { readonly kind: 'concatenation' | 'switch' }
    /** A record's `toString`, `hashCode` or `equals`. */
    | { readonly kind: 'record'; readonly components: readonly MemberReference[] }
    | { readonly kind: 'other'; readonly bootstrap: MemberReference | undefined }
  );

type Bootstraps = AttributeValue<'BootstrapMethods'>['bootstrap_methods'];

function decode(host: ClassDefinition, rows: Bootstraps, index: PoolIndex): DynamicCall {
  const { pool } = host.classFile;
  const { bootstrapMethod, name, descriptor } = pool.dynamic(index);
  const call = { name, ...callShape(descriptor) };
  const row = rows.at(bootstrapMethod);
  const bootstrap = row && pool.methodHandle(row.bootstrap_method_ref).member;
  const constants = (tag: number): PoolIndex[] => row?.bootstrap_arguments.filter((at) => pool.tag(at) === tag) ?? [];
  const handles = constants(Tag.MethodHandle).map((at) => pool.methodHandle(at));
  switch (bootstrap?.owner) {
    case 'java/lang/invoke/LambdaMetafactory': {
      const [erased, instantiated, ...bridges] = constants(Tag.MethodType).map((at) => pool.string(at));
      if (handles.length === 0 || instantiated === undefined) break;
      const lambda = {
        host,
        name,
        descriptor: instantiated,
        entries: [erased, ...bridges],
        implementation: handles[0],
      };
      const markers = constants(Tag.Class).map((at) => pool.className(at));
      return { ...call, kind: 'lambda', lambda, interfaces: [call.result.slice(1, -1), ...markers] };
    }
    case 'java/lang/invoke/StringConcatFactory':
      return { ...call, kind: 'concatenation' };
    case 'java/lang/runtime/SwitchBootstraps':
      return { ...call, kind: 'switch' };
    case 'java/lang/runtime/ObjectMethods':
      return { ...call, kind: 'record', components: handles.map(({ member }) => member) };
  }
  return { ...call, kind: 'other', bootstrap };
}

const callsOf = oncePer((host: ClassDefinition) => {
  const rows = host.classFile.attribute('BootstrapMethods')?.bootstrap_methods ?? [];
  return memoized((index: PoolIndex) => decode(host, rows, index));
});

export function dynamicCall(host: ClassDefinition, index: PoolIndex): DynamicCall {
  return callsOf(host)(index);
}
