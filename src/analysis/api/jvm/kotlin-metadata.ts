/** What Kotlin's `@Metadata` says is `internal`, which a class file shows as public. */
import { Cursor } from '../../../binary/cursor.ts';
import { unlessDamaged } from '../../../binary/errors.ts';
import { addTo } from '../../../binary/maps.ts';
import type { Annotation, AnnotationValue } from '../../../jvm/classfile/annotations.ts';
import type { ClassFile } from '../../../jvm/classfile/class-file.ts';
import type { Declaration } from '../../../jvm/classfile/members.ts';
import { readCounted, readField } from '../../../jvm/kotlin-protobuf.ts';

/** The annotation's element `k`. */
const KIND = { class: 1, file: 2, facade: 4, part: 5 } as const;

// Field numbers, from Kotlin's metadata.proto and jvm_metadata.proto.
const CLASS = { flags: 1, companion_object_name: 4, constructor: 8, function: 9, property: 10 } as const;
const PACKAGE = { function: 3, property: 4 } as const;
const CONSTRUCTOR = { flags: 1, value_parameter: 2, signature: 100 } as const;
const FUNCTION = {
  name: 2,
  receiver_type: 5,
  value_parameter: 6,
  receiver_type_id: 8,
  flags: 9,
  signature: 100,
} as const;
const PROPERTY = { name: 2, setter_flags: 8, flags: 11, signature: 100 } as const;
const PROPERTY_SIGNATURE = { field: 1, synthetic_method: 2, getter: 3, setter: 4 } as const;
const SIGNATURE = { name: 1, desc: 2 } as const;
/** Bits 1 to 3 of any flags. They are 0 for `internal`, and public where the flags are left out. */
const VISIBILITY = 0b1110;

class Message {
  readonly #fields = new Map<number, (number | Cursor)[]>();

  constructor(input: Cursor) {
    while (input.remaining > 0) {
      const { number, value } = readField(input);
      addTo(this.#fields, number, value);
    }
  }

  count(...fields: number[]): number {
    return fields.reduce((sum, field) => sum + (this.#fields.get(field)?.length ?? 0), 0);
  }

  number(field: number): number | undefined {
    return this.#fields.get(field)?.find((value) => typeof value === 'number');
  }

  messages(field: number): Message[] {
    return (this.#fields.get(field) ?? []).flatMap((value) => (typeof value === 'number' ? [] : new Message(value)));
  }

  saysInternal(flagsField: number): boolean {
    return ((this.number(flagsField) ?? VISIBILITY) & VISIBILITY) === 0;
  }
}

/** A method or a field that stands for a declaration. */
export interface KotlinMember {
  readonly location: 'method' | 'field';
  readonly name: string;
  /** A method's. The metadata leaves it out where it follows from the Kotlin types, and then `arity` is all there is. */
  readonly descriptor: string | undefined;
  readonly arity: number;
  readonly isInternal: boolean;
}

export interface KotlinMetadata {
  /** Whether it only holds top-level declarations. */
  readonly isFile: boolean;
  readonly isInternal: boolean;
  readonly members: readonly KotlinMember[];
  /** The simple name of its companion object. */
  readonly companion: string | undefined;
  /** Of a facade for several files, the classes that describe its members. */
  readonly parts: readonly string[];
}

/** What has this annotation is called by the inline functions that clients have copied. */
function isPublished({ annotations }: Declaration): boolean {
  return annotations.some(({ type }) => type === 'kotlin/PublishedApi');
}

function membersIn(owner: Message, isClass: boolean, strings: readonly string[], classFile: ClassFile): KotlinMember[] {
  const members: KotlinMember[] = [];
  const published = new Set(classFile.methods.filter(isPublished).map(({ name }) => name));
  const text = (message: Message | undefined, field: number): string | undefined =>
    strings[message?.number(field) ?? -1];
  function addMethod(signature: Message | undefined, plain: string | undefined, arity: number, hides: boolean): void {
    const name = text(signature, SIGNATURE.name) ?? plain;
    const descriptor = text(signature, SIGNATURE.desc);
    if (name !== undefined)
      members.push({ location: 'method', name, descriptor, arity, isInternal: hides && !published.has(name) });
  }
  for (const each of isClass ? owner.messages(CLASS.constructor) : []) {
    const [signature] = each.messages(CONSTRUCTOR.signature);
    addMethod(signature, '<init>', each.count(CONSTRUCTOR.value_parameter), each.saysInternal(CONSTRUCTOR.flags));
  }
  for (const each of owner.messages((isClass ? CLASS : PACKAGE).function)) {
    const [signature] = each.messages(FUNCTION.signature);
    const arity = each.count(FUNCTION.value_parameter, FUNCTION.receiver_type, FUNCTION.receiver_type_id);
    addMethod(signature, text(each, FUNCTION.name), arity, each.saysInternal(FUNCTION.flags));
  }
  for (const each of owner.messages((isClass ? CLASS : PACKAGE).property)) {
    const [signature] = each.messages(PROPERTY.signature);
    const part = (name: keyof typeof PROPERTY_SIGNATURE): Message | undefined =>
      signature?.messages(PROPERTY_SIGNATURE[name])[0];
    // A property's annotations are on a method that is made to hold them.
    const isHidden = !published.has(text(part('synthetic_method'), SIGNATURE.name) ?? '');
    const isInternal = isHidden && each.saysInternal(PROPERTY.flags);
    addMethod(part('getter'), undefined, 0, isInternal);
    addMethod(part('setter'), undefined, 1, isInternal || (isHidden && each.saysInternal(PROPERTY.setter_flags)));
    const field = part('field');
    const name = field && (text(field, SIGNATURE.name) ?? text(each, PROPERTY.name));
    if (name !== undefined) members.push({ location: 'field', name, descriptor: undefined, arity: 0, isInternal });
  }
  return members;
}

/** Undefined if it is in a form that is not known, as after an obfuscator. The class then counts as the JVM sees it. */
export function kotlinMetadata({ elements }: Annotation, classFile: ClassFile): KotlinMetadata | undefined {
  const element = (name: string): AnnotationValue | undefined => elements.find((each) => each.name === name)?.value;
  const [data, strings] = [element('d1'), element('d2')].map((list) =>
    list?.kind === 'array' ? list.value.map(({ value }) => `${value}`) : [],
  );
  const kind = element('k')?.value ?? KIND.class;
  if (kind === KIND.facade) return { isFile: true, isInternal: false, members: [], companion: undefined, parts: data };
  const isClass = kind === KIND.class;
  // After a NUL, each character is a byte.
  if (!(isClass || kind === KIND.file || kind === KIND.part) || !data[0]?.startsWith('\0')) return undefined;
  const input = new Cursor(Uint8Array.from(data.join('').slice(1), (character) => character.charCodeAt(0)));
  return unlessDamaged(() => {
    // How to derive the names of classes from `strings`.
    readCounted(input);
    const message = new Message(input);
    return {
      isFile: kind === KIND.file,
      isInternal: isClass && message.saysInternal(CLASS.flags) && !isPublished(classFile),
      members: membersIn(message, isClass, strings, classFile),
      companion: isClass ? strings[message.number(CLASS.companion_object_name) ?? -1] : undefined,
      parts: [],
    };
  });
}
