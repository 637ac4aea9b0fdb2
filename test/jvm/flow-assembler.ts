/** Assembles one-method classes from text, right or wrong. */
import { ClassFile, ClassPath, opcodeNamed } from '../../src/jvm/index.ts';
import { type Bytes, ClassBuilder, u2, u4 } from './class-builder.ts';

export interface MethodOptions {
  major?: number;
  name?: string;
  descriptor?: string;
  flags?: number;
  maxStack?: number;
  maxLocals?: number;
  /** Labels or offsets for the start, the end and the handler, then the class, if not all are caught. */
  handlers?: string[];
  change?: (builder: ClassBuilder) => unknown;
  attributes?: (builder: ClassBuilder) => Bytes[];
}

const FRAME_TAGS = ['top', 'I', 'F', 'D', 'J', 'null', 'this'];

export function memberEntry(builder: ClassBuilder, tag: number, text: string): number {
  const [, owner, name, descriptor] = /^(.*)\.([^.]*):(.*)$/.exec(text);
  const nameAndType = builder.entry(12, u2(builder.utf8(name)), u2(builder.utf8(descriptor)));
  return builder.entry(tag, u2(builder.class(owner)), u2(nameAndType));
}

/**
 * Statements are separated by commas. `name:` is a label, and `frame LOCALS / STACK` declares a full frame. An operand
 * is a byte, `>label`, `@Class`, `Owner.name:descriptor` (after `!` for an interface's), `"string` or `#long`.
 */
export function assemble(text: string, options: MethodOptions = {}): Uint8Array {
  const builder = new ClassBuilder();
  const { major = 61, name = 'run', descriptor = '()V', maxStack = 4, maxLocals = 4, handlers = [] } = options;
  const code: number[] = [];
  const labels = new Map<string, number>();
  const jumps: [at: number, from: number, label: string][] = [];
  const frames: [offset: number, text: string][] = [];
  for (const statement of text.split(',')) {
    const [head, ...words] = statement.trim().split(' ');
    const start = code.length;
    if (head.endsWith(':')) labels.set(head.slice(0, -1), start);
    else if (head === 'frame') frames.push([start, words.join(' ')]);
    else if (head !== '') {
      code.push(opcodeNamed(head)?.code ?? Number(head));
      for (const word of words) {
        if (word[0] === '>') jumps.push([code.push(0, 0) - 2, start, word.slice(1)]);
        else code.push(...operand(builder, word));
      }
    }
  }
  const at = (label: string): number => labels.get(label) ?? Number(label);
  for (const [position, from, label] of jumps) code.splice(position, 2, ...u2(at(label) - from));
  const table = handlers.flatMap((row) => {
    const [start, end, handler, caught] = row.split(' ');
    return [at(start), at(end), at(handler), caught ? builder.class(caught) : 0].flatMap(u2);
  });
  function types(list: string): number[] {
    const words = list.split(' ').filter(Boolean);
    const items = words.flatMap((word) => {
      if (FRAME_TAGS.includes(word)) return FRAME_TAGS.indexOf(word);
      return word[0] === '>' ? [8, ...u2(at(word.slice(1)))] : [7, ...u2(builder.class(word))];
    });
    return [...u2(words.length), ...items];
  }
  const entries = frames.flatMap(([offset, frame], index) => {
    const [locals, stack = ''] = ` ${frame} `.split(' / ');
    return [255, ...u2(offset - (frames[index - 1]?.[0] ?? -1) - 1), ...types(locals), ...types(stack)];
  });
  const attributes = options.attributes?.(builder) ?? [];
  if (frames.length > 0) attributes.push(builder.attribute('StackMapTable', u2(frames.length), entries));
  const sizes = [...u2(maxStack), ...u2(maxLocals), ...u4(code.length)];
  const body = builder.attribute('Code', sizes, code, u2(handlers.length), table, u2(attributes.length), ...attributes);
  builder.methods.push(builder.member(options.flags ?? (name === '<init>' ? 1 : 9), name, descriptor, body));
  builder.major = major;
  options.change?.(builder);
  return builder.build();
}

function operand(builder: ClassBuilder, word: string): number[] {
  const rest = word.slice(1);
  if (word[0] === '@') return u2(builder.class(rest));
  if (word[0] === '"') return u2(builder.entry(8, u2(builder.utf8(rest))));
  if (word[0] === '#') return u2(builder.entry(5, u4(0), u4(Number(rest))));
  if (word[0] === '!') return u2(memberEntry(builder, 11, rest));
  return word.includes(':') ? u2(memberEntry(builder, word.includes('(') ? 10 : 9, word)) : [Number(word)];
}

/** A class without code. Each member is its flags, its name and its descriptor. */
export function declare(
  name: string,
  flags: number,
  superName?: string,
  ...members: [number, string, string][]
): ClassFile {
  const builder = new ClassBuilder();
  builder.flags = flags;
  builder.thisClass = builder.class(name);
  builder.superClass = superName === undefined ? 0 : builder.class(superName);
  for (const member of members)
    (member[2][0] === '(' ? builder.methods : builder.fields).push(builder.member(...member));
  return new ClassFile(builder.build());
}

export function classPathOf(classes: readonly ClassFile[]): ClassPath {
  const found = new Map(classes.map((classFile) => [classFile.name, { path: `${classFile.name}.class`, classFile }]));
  return new ClassPath({ find: (name) => found.get(name) });
}

const OBJECT = 'java/lang/Object';

/** The facts about the JDK that the tests rely on. */
export const PLATFORM = [
  declare(OBJECT, 0x21, undefined, [4, 'clone', `()L${OBJECT};`], [0x11, 'notify', '()V'], [1, 'hashCode', '()I']),
  declare('java/lang/Throwable', 0x21, OBJECT),
  declare('java/lang/Error', 0x21, 'java/lang/Throwable'),
  declare('java/lang/String', 0x31, OBJECT),
  declare('java/lang/Number', 0x421, OBJECT),
  declare('java/lang/Integer', 0x31, 'java/lang/Number'),
  declare('java/lang/Long', 0x31, 'java/lang/Number'),
  declare('java/lang/Runnable', 0x601, OBJECT),
  declare('java/lang/Cloneable', 0x601, OBJECT),
  declare('java/lang/AbstractStringBuilder', 0x420, OBJECT),
  declare('java/util/AbstractList', 0x421, OBJECT, [4, 'modCount', 'I'], [4, '<init>', '()V']),
];
