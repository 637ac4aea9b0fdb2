import { memoized } from '../../binary/maps.ts';
import { OpcodeCounts } from '../../jvm/bytecode/opcode-counts.ts';
import type { AttributeOwner } from '../../jvm/classfile/attributes.ts';
import { javaName } from '../../jvm/classfile/java-text.ts';
import type { Method } from '../../jvm/classfile/members.ts';
import type { JvmModuleView } from '../../workspace/jvm-view.ts';
import type { Selected } from '../../workspace/selection.ts';
import { addCount, Largest, type StatsPart } from './sum.ts';

const partOf = memoized((attribute: string): string => {
  if (/^(LineNumberTable|LocalVariable(Type)?Table|SourceFile|SourceDebugExtension)$/.test(attribute))
    return 'debugInfo';
  if (attribute.includes('Annotation')) return 'annotations';
  return attribute.startsWith('StackMap') ? 'stackMaps' : 'otherAttributes';
});

function addAttributes(space: Map<string, number>, owner: AttributeOwner): void {
  for (const { name, size } of owner.attributes) if (name !== 'Code') addCount(space, partOf(name), size);
}

/** With a selection of methods, `bytes` is theirs alone. */
export function jvmStats({ classFile }: JvmModuleView, selected: readonly Selected[] | undefined): StatsPart {
  const chosen = selected?.[0].methods?.map((method) => method.definition as Method);
  const methods = chosen ?? classFile.methods;
  const fields = chosen ? [] : classFile.fields;
  const type = javaName(classFile.name);
  const opcodes = new OpcodeCounts();
  const space = new Map<string, number>();
  const largest = new Largest();
  let instructions = 0;
  for (const method of methods) {
    addAttributes(space, method);
    const { code } = method;
    if (code === undefined) continue;
    instructions += opcodes.add(code);
    addCount(space, 'bytecode', code.length);
    addAttributes(space, code);
    largest.offer(code.length, () => `${type}::${method.name}`);
  }
  for (const field of fields) addAttributes(space, field);
  if (chosen === undefined) {
    addAttributes(space, classFile);
    space.set('constantPool', classFile.pool.end);
  }
  const bytes = chosen?.reduce((sum, method) => sum + method.size, 0) ?? classFile.bytes.length;
  space.set('declarations', bytes - [...space.values()].reduce((sum, size) => sum + size, 0));
  return {
    files: 1,
    bytes,
    types: 1,
    fields: fields.length,
    methods: methods.length,
    instructions,
    opcodes,
    space,
    largestTypes: [{ name: type, bytes: space.get('bytecode') ?? 0 }],
    largestMethods: largest.items,
  };
}
