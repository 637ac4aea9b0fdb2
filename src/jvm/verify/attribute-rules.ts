/* JVMS 4.7 and 4.8: how often an attribute may occur, and whether its content must be sound for a class to load. */
import { ATTRIBUTES, type AttributeLocation, type AttributeName } from '../classfile/attribute-layouts.ts';
import type { Attribute, AttributeOwner } from '../classfile/attributes.ts';
import { Since } from '../classfile/version.ts';
import { type ClassCheck, fault } from './class-check.ts';

interface AttributeRule {
  /** In an older class the name has no meaning. */
  readonly since: number;
  /** Nor has it in any other place. */
  readonly locations: readonly AttributeLocation[];
  /** Its own bit in a set of attributes; zero for one that may repeat. */
  readonly onceBit: number;
  /** Whether it is decoded here. The others have checks of their own, or are read only by reflection. */
  readonly isDecoded: boolean;
  readonly isForReflection: boolean;
}

/** Fewer than 32 attributes may not repeat. */
let onceBits = 0;

function rules(since: number, names: AttributeName[], details: Partial<AttributeRule> = {}): [string, AttributeRule][] {
  return names.map((name) => [
    name,
    {
      since,
      locations: ATTRIBUTES[name].locations,
      onceBit: details.onceBit ?? 1 << onceBits++,
      isDecoded: true,
      isForReflection: false,
      ...details,
    },
  ]);
}

const UNREAD = { isDecoded: false };
const MAY_REPEAT = { onceBit: 0 };
const FOR_REFLECTION = { isDecoded: false, isForReflection: true };
const ANNOTATIONS = (Object.keys(ATTRIBUTES) as AttributeName[]).filter((name) => name.includes('Annotation'));

const RULES = new Map<string, AttributeRule>([
  ...rules(Since.java1, ['Exceptions', 'SourceFile', 'SourceDebugExtension']),
  ...rules(Since.java1, ['Code', 'ConstantValue', 'InnerClasses'], UNREAD),
  ...rules(Since.java1, ['MethodParameters'], FOR_REFLECTION),
  ...rules(Since.java1, ['Synthetic', 'Deprecated'], MAY_REPEAT),
  ...rules(Since.java1, ['LineNumberTable', 'LocalVariableTable'], { ...UNREAD, ...MAY_REPEAT }),
  ...rules(Since.java5, ['LocalVariableTypeTable'], { ...UNREAD, ...MAY_REPEAT }),
  ...rules(Since.java5, ['Signature', 'EnclosingMethod']),
  ...rules(Since.java5, ANNOTATIONS, FOR_REFLECTION),
  ...rules(Since.java6, ['StackMapTable'], UNREAD),
  ...rules(Since.java7, ['BootstrapMethods']),
  ...rules(Since.java9, ['Module', 'ModulePackages', 'ModuleMainClass'], UNREAD),
  ...rules(Since.java11, ['NestHost', 'NestMembers']),
  ...rules(Since.java16, ['Record']),
  ...rules(Since.java17, ['PermittedSubclasses']),
]);

/** Checks what is common to all attributes, and hands each that has a meaning in this version and place to `inspect`. */
export function checkAttributes(
  check: ClassCheck,
  owner: AttributeOwner,
  inspect?: (name: AttributeName, attribute: Attribute) => void,
): void {
  const { location } = owner;
  let seen = 0;
  for (const attribute of owner.attributes) {
    const { name } = attribute;
    const rule = RULES.get(name);
    if (rule === undefined || check.major < rule.since || !rule.locations.includes(location)) continue;
    if (seen & rule.onceBit) throw fault(attribute, `at most one ${name} attribute`, 'another');
    seen |= rule.onceBit;
    if (rule.isDecoded || (rule.isForReflection && check.readsReflection)) attribute.decode();
    inspect?.(name as AttributeName, attribute);
  }
}
