/** Classes at the edge of each rule, on either side. A real JVM gives the verdicts: see the `verdicts` fixture. */
import { ClassBuilder, u2, u4 } from './class-builder.ts';
import { assemble, type MethodOptions, memberEntry } from './flow-assembler.ts';

const O = 'java/lang/Object';
const S = 'java/lang/String';
const T = 'java/lang/Throwable';
const LIST = 'java/util/AbstractList';
const INIT = `invokespecial ${O}.<init>:()V`;
const takes = (descriptor: string): MethodOptions => ({ descriptor: `(${descriptor})V` });
const CONSTRUCTOR = { name: '<init>' };
const extending = (name: string) => (b: ClassBuilder) => Object.assign(b, { superClass: b.class(name) });
const inList = (descriptor: string): MethodOptions => ({ ...takes(descriptor), change: extending(LIST) });
const variable = (start: number, length: number, slot: number, name = 'x', type = 'I'): MethodOptions => ({
  attributes: (b) => [
    b.attribute('LocalVariableTable', [1, start, length, b.utf8(name), b.utf8(type), slot].flatMap(u2)),
  ],
});
const rawFrames = (count: number, ...bytes: number[]): MethodOptions => ({
  attributes: (b) => [b.attribute('StackMapTable', u2(count), bytes)],
});
const eitherOf = (a: string, b: string, frame: string) =>
  `iload_0, ifeq >b, ${a}, goto >c, b:, frame I, ${b}, c:, frame I / ${frame}`;
const asClass = (name: string) => `aconst_null, checkcast @${name}`;
const NUMBERS = eitherOf(asClass('java/lang/Integer'), asClass('java/lang/Long'), 'java/lang/Number');

/** Each is built as version 61, checked against frames, as 49, inferred, and as 50, which may be either. */
const METHODS: Record<string, [code: string, options?: MethodOptions]> = {
  'plain return': ['return'],
  'no code': [''],
  'falling off the end': ['nop'],
  'unknown opcode': ['203, return'],
  'cut-off operand': ['return, sipush 1'],
  'wide of a wrong opcode': ['wide 0 0 0, return'],
  'stack underflow': ['pop, return'],
  'stack overflow': ['lconst_0, lconst_0, iconst_0, return'],
  'adding a float to an int': ['iconst_0, fconst_0, iadd, return'],
  'long used as two ints': ['lconst_0, iadd, return'],
  'two ints used as a long': ['iconst_0, iconst_0, lneg, return'],
  'pop of half a long': ['lconst_0, pop, return'],
  'pop2 across a long': ['lconst_0, iconst_0, pop2, return'],
  'swap of a long': ['lconst_0, swap, return'],
  'dup_x1 into a long': ['lconst_0, iconst_0, dup_x1, return'],
  'dup_x2 under a long': ['lconst_0, iconst_0, dup_x2, pop, lneg, return'],
  'dup_x2 of half a long': ['iconst_0, lconst_0, dup_x2, return'],
  'dup2_x1 of a long': ['iconst_0, lconst_0, dup2_x1, lneg, return', { maxStack: 5 }],
  'dup2_x2 splitting a long': ['iconst_0, lconst_0, iconst_0, dup2_x2, return', { maxStack: 6 }],
  'load of an unset local': ['iload_1, return'],
  'load of the wrong type': ['fload_0, return', takes('I')],
  'load of a long whose half was overwritten': ['iconst_0, istore_1, lload_0, return', takes('J')],
  'iinc of a float': ['iinc 0 1, return', takes('F')],
  'store past max_locals': ['lconst_0, lstore_3, return'],
  'parameters past max_locals': ['return', takes('JJI')],
  'astore of an int': ['iconst_0, astore_0, return'],
  'value from a void method': ['iconst_0, ireturn'],
  'no value from an int method': ['return', { descriptor: '()I' }],
  'wrong class returned': ['ldc_w "a, areturn', { descriptor: `()L${T};` }],
  'any object returned as an interface': ['ldc_w "a, areturn', { descriptor: '()Ljava/lang/Runnable;' }],
  'array returned as an interface': ['aload_0, areturn', { descriptor: '([I)Ljava/lang/Runnable;' }],
  'array of strings returned as an interface': ['aload_0, areturn', { descriptor: `([L${S};)Ljava/lang/Runnable;` }],
  'matrix returned as an interface': ['aload_0, areturn', { descriptor: '([[I)Ljava/lang/Runnable;' }],
  'matrix returned as an array of interfaces': ['aload_0, areturn', { descriptor: '([[I)[Ljava/lang/Runnable;' }],
  'array returned as Cloneable': ['aload_0, areturn', { descriptor: '([I)Ljava/lang/Cloneable;' }],
  'covariant array returned': ['aload_0, areturn', { descriptor: `([[L${S};)[L${O};` }],
  'int array returned as Object array': ['aload_0, areturn', { descriptor: `([I)[L${O};` }],
  'throwing a string': ['ldc_w "a, athrow'],
  'throwing null': ['aconst_null, athrow'],
  'iaload from a long array': ['aload_0, iconst_0, iaload, return', takes('[J')],
  'baload from a boolean array': ['aload_0, iconst_0, baload, return', takes('[Z')],
  'aaload from an int array': ['aload_0, iconst_0, aaload, return', takes('[I')],
  'aaload from null': ['aconst_null, iconst_0, aaload, athrow'],
  'aastore of an int': ['aload_0, iconst_0, iconst_0, aastore, return', takes(`[L${O};`)],
  'length of a string': ['ldc_w "a, arraylength, return'],
  'newarray of an unknown type': ['iconst_0, newarray 3, return'],
  'anewarray of 256 dimensions': [`iconst_0, anewarray @${'['.repeat(255)}I, return`],
  'multianewarray of no dimensions': ['multianewarray @[[I 0, return'],
  'multianewarray of too many dimensions': ['iconst_0, iconst_0, multianewarray @[I 2, return'],
  'new of an array': ['new @[I, return'],
  'ldc of a long': ['ldc_w #1, return'],
  'ldc2_w of a string': ['ldc2_w "a, return'],
  'jump into an instruction': ['goto >4, sipush 177 177, return'],
  'jump out of the code': ['goto >9'],
  'jump without a frame': ['goto >a, a:, return'],
  'dead code without a frame': ['return, pop, return'],
  'stacks of different heights': [`${eitherOf('iconst_0', 'nop', 'I')}, return`, takes('I')],
  'stacks of different types': [`${eitherOf('iconst_0', 'fconst_0', 'I')}, return`, takes('I')],
  'merged classes used as their superclass': [`${NUMBERS}, areturn`, { descriptor: '(I)Ljava/lang/Number;' }],
  'merged classes used as one of them': [`${NUMBERS}, areturn`, { descriptor: '(I)Ljava/lang/Long;' }],
  'local changed in a loop': ['a:, frame I, iload_0, fstore_0, goto >a', takes('I')],
  'local retyped in a loop': ['a:, frame I, iinc 0 1, fconst_0, fstore_0, goto >a', takes('I')],
  'frame inside an instruction': ['sipush 0 0, return', rawFrames(1, 1)],
  'frame of a reserved type': ['return', rawFrames(1, 200, 0, 0)],
  'frame that chops too much': ['return', rawFrames(1, 250, 0, 0)],
  'frame past max_locals': ['return, frame J J I, return'],
  'frame with an object from no new': ['a:, return, frame >a, return'],
  'unsorted lookupswitch': [`iconst_0, lookupswitch 0 0 ${[27, 2, 5, 27, 4, 27].flatMap(u4).join(' ')}, frame, return`],
  'switch with nonzero padding': [`iconst_0, lookupswitch 1 0 ${[11, 0].flatMap(u4).join(' ')}, frame, return`],
  'handler that fits': [`nop, return, h:, frame / ${T}, athrow`, { handlers: ['0 1 h java/lang/Error'] }],
  'handler for a string': [`nop, return, h:, frame / ${O}, return`, { handlers: [`0 1 h ${S}`] }],
  'handler with an empty range': [`nop, return, h:, frame / ${T}, athrow`, { handlers: ['1 1 h'] }],
  'handler range inside an instruction': [`bipush 0, return, h:, frame / ${T}, athrow`, { handlers: ['1 2 h'] }],
  'handler without room on the stack': [`nop, return, h:, frame / ${T}, athrow`, { handlers: ['0 1 h'], maxStack: 0 }],
  'handler reading a local set in its range': [
    `iconst_0, istore_0, return, h:, frame I / ${T}, iload_0, return`,
    { handlers: ['0 3 h'] },
  ],
  'wrong argument': [`iconst_0, invokestatic Sample.f:(L${S};)V, return`],
  'wrong receiver': [`ldc_w "a, invokevirtual ${T}.f:()V, return`],
  'wrong field value': ['fconst_0, putstatic Sample.f:I, return'],
  'invokevirtual of an interface method': ['aconst_null, invokevirtual !java/lang/Runnable.run:()V, return'],
  'invokestatic of an interface method': ['invokestatic !java/lang/Runnable.f:()V, return'],
  'invokeinterface with a wrong count': ['aconst_null, invokeinterface !java/lang/Runnable.run:()V 2 0, return'],
  'invokeinterface without its zero': ['aconst_null, invokeinterface !java/lang/Runnable.run:()V 1 1, return'],
  'invokespecial of an unrelated class': [`aconst_null, invokespecial ${S}.length:()I, return`],
  'invokespecial on another object': [`ldc_w "a, invokespecial ${O}.hashCode:()I, return`],
  'invokevirtual of a constructor': [`aconst_null, invokevirtual ${O}.<init>:()V, return`],
  'call of a class initialiser': ['invokestatic Sample.<clinit>:()V, return'],
  'constructed object used': [`new @${O}, dup, astore_0, ${INIT}, aload_0, checkcast @${S}, return`],
  'object used before its constructor': [`new @${O}, invokevirtual ${O}.hashCode:()I, return`],
  'object locked before its constructor': [`new @${O}, monitorenter, return`],
  'object constructed twice': [`new @${O}, dup, ${INIT}, ${INIT}, return`],
  'constructor of another class': [`new @${S}, ${INIT}, return`],
  'constructor that calls super': [`aload_0, ${INIT}, return`, CONSTRUCTOR],
  'constructor that does not call super': ['return', CONSTRUCTOR],
  'constructor that calls an unrelated one': [`aload_0, invokespecial ${S}.<init>:()V, return`, CONSTRUCTOR],
  'constructor that jumps over super': [`iconst_0, ifeq >a, aload_0, ${INIT}, a:, frame, return`, CONSTRUCTOR],
  'constructor that swallows a failure of super': [
    `aload_0, ${INIT}, return, h:, frame top / ${T}, return`,
    { ...CONSTRUCTOR, handlers: ['1 4 h'] },
  ],
  'own field set before super': [
    `aload_0, iconst_0, putfield Sample.f:I, aload_0, ${INIT}, return`,
    { ...CONSTRUCTOR, change: (b) => b.fields.push(b.member(0, 'f', 'I')) },
  ],
  'undeclared field set before super': [
    `aload_0, iconst_0, putfield Sample.f:I, aload_0, ${INIT}, return`,
    CONSTRUCTOR,
  ],
  'protected clone of a string': [`ldc_w "a, invokevirtual ${O}.clone:()L${O};, return`],
  'protected clone of an array': [`aload_0, invokevirtual ${O}.clone:()L${O};, return`, takes('[I')],
  'protected field of another list': [`aload_0, getfield ${LIST}.modCount:I, return`, inList(`L${LIST};`)],
  'protected field of this class': [`aload_0, getfield ${LIST}.modCount:I, return`, inList('LSample;')],
  'protected constructor of the superclass': [`new @${LIST}, invokespecial ${LIST}.<init>:()V, return`, inList('')],
  subroutine: ['jsr >s, return, s:, astore_1, ret 1'],
  'subroutine that keeps the locals of each caller': [
    'iconst_0, istore_0, jsr >s, iload_0, i2f, fstore_0, jsr >s, fload_0, return, s:, astore_1, ret 1',
  ],
  'subroutine that changes a local': ['jsr >s, iload_0, return, s:, astore_1, fconst_0, fstore_0, ret 1', takes('I')],
  'subroutine that breaks a long': ['jsr >s, lload_0, return, s:, astore_1, ret 1', takes('J')],
  'recursive subroutine': ['jsr >s, return, s:, astore_1, jsr >s, ret 1'],
  'return from two subroutines at once': ['jsr >s, return, s:, astore_1, jsr >t, pop, t:, astore_2, ret 1'],
  'return address used twice': ['jsr >s, ret 1, s:, astore_1, ret 1'],
  'return address loaded': ['jsr >s, return, s:, astore_1, aload_1, return'],
  'ret of an int': ['ret 0', takes('I')],
  'new object kept over a subroutine': [`new @${O}, astore_0, jsr >s, aload_0, return, s:, astore_1, ret 1`],
  'line number past the code': [
    'return',
    { attributes: (b) => [b.attribute('LineNumberTable', [1, 1, 1].flatMap(u2))] },
  ],
  'variable past the code': ['return', variable(0, 2, 0)],
  'variable inside an instruction': ['bipush 0, return', variable(1, 1, 0)],
  'variable past max_locals': ['return', variable(0, 1, 3, 'x', 'J')],
  'variable with a bad name': ['return', variable(0, 1, 0, 'a.b')],
  'override of a final method': ['return', { name: 'notify', flags: 1 }],
  'abstract method with code': ['return', { flags: 0x401 }],
  'static constructor': ['return', { ...CONSTRUCTOR, flags: 9 }],
  'class initialiser that is not static': ['return', { name: '<clinit>', flags: 0 }],
  'class initialiser with a parameter': ['return', { name: '<clinit>', ...takes('I') }],
};

const field =
  (flags: number, name = 'f', type = 'I') =>
  (b: ClassBuilder) =>
    b.fields.push(b.member(flags, name, type));
const method =
  (flags: number, name = 'm', type = '()V') =>
  (b: ClassBuilder) =>
    b.methods.push(b.member(flags, name, type));
const flagged = (flags: number, more?: (b: ClassBuilder) => unknown) => (b: ClassBuilder) => [
  Object.assign(b, { flags }),
  more?.(b),
];
const attribute = (name: string, content: (b: ClassBuilder) => number[]) => (b: ClassBuilder) =>
  b.attributes.push(b.attribute(name, content(b).flatMap(u2)));
const twice = (change: (b: ClassBuilder) => unknown) => (b: ClassBuilder) => [change(b), change(b)];
const handle = (kind: number, tag: number, text: string) => (b: ClassBuilder) =>
  b.entry(15, [kind], u2(memberEntry(b, tag, text)));

/** Each is built as versions 61 and 48. */
const CLASSES: Record<string, (builder: ClassBuilder) => unknown> = {
  'empty class': () => {},
  'odd minor version': (b) => Object.assign(b, { minor: 3 }),
  'no superclass': (b) => Object.assign(b, { superClass: 0 }),
  'final superclass': extending(S),
  'interface as superclass': extending('java/lang/Runnable'),
  'array as superclass': extending('[I'),
  'inaccessible superclass': extending('java/lang/AbstractStringBuilder'),
  'its own superclass': extending('Sample'),
  'final abstract class': flagged(0x411),
  'interface that is not abstract': flagged(0x201),
  'interface with ACC_SUPER': flagged(0x621),
  'annotation that is no interface': flagged(0x2021),
  'interface with a superclass': flagged(0x601, extending(T)),
  'interface with an instance field': flagged(0x601, field(0x11)),
  'interface with a protected method': flagged(0x601, method(0x404)),
  'field that is public and private': field(3),
  'field that is final and volatile': field(0x50),
  'field with a slash in its name': field(0, 'a/b'),
  'field with a dash in its name': field(0, 'a-b'),
  'field of type void': field(0, 'f', 'V'),
  'field declared twice': twice(field(0)),
  'method declared twice': twice(method(0x100)),
  'method without code': method(1),
  'method that is abstract and private': method(0x402),
  'method that is abstract and strict': method(0xc01),
  'method with an angle in its name': method(0x100, '<m>'),
  'method with 255 parameter slots': method(0x108, 'm', `(${'I'.repeat(255)})V`),
  'method with 256 parameter slots': method(0x100, 'm', `(${'I'.repeat(255)})V`),
  'constant of the wrong type': (b) =>
    b.fields.push(b.member(8, 'f', 'J', b.attribute('ConstantValue', u2(b.entry(3, u4(1)))))),
  'class name with dots': (b) => b.class('a.B'),
  'class name with an empty part': (b) => b.class('a//B'),
  'array of 256 dimensions': (b) => b.class(`${'['.repeat(256)}I`),
  'zero byte in a text': (b) => b.utf8([65, 0]),
  'overlong character': (b) => b.utf8([0xc1, 0x81]),
  'four-byte character': (b) => b.utf8([0xf0, 0x9f, 0x98, 0x80]),
  'string of a class': (b) => b.entry(8, u2(b.thisClass)),
  'field reference with a method descriptor': (b) => memberEntry(b, 9, 'A.f:()V'),
  'constructor reference that returns a value': (b) => memberEntry(b, 10, 'A.<init>:()I'),
  'method type': (b) => b.entry(16, u2(b.utf8('()V'))),
  'handle of an unknown kind': handle(10, 10, 'A.m:()V'),
  'virtual handle of a constructor': handle(5, 10, 'A.<init>:()V'),
  'interface handle of a class method': handle(9, 10, 'A.m:()V'),
  'call site without a bootstrap method': (b) =>
    b.entry(18, u2(0), u2(b.entry(12, u2(b.utf8('m')), u2(b.utf8('()V'))))),
  'package entry in a class': (b) => b.entry(20, u2(b.utf8('a'))),
  'two source files': twice(attribute('SourceFile', (b) => [b.utf8('A.java')])),
  'signature of the wrong size': attribute('Signature', (b) => [b.utf8('x'), 0]),
  'malformed annotations': attribute('RuntimeVisibleAnnotations', () => [7]),
  'class inside itself': attribute('InnerClasses', (b) => [1, b.thisClass, b.thisClass, 0, 0]),
  'host and members of a nest': (b) => [
    attribute('NestHost', () => [b.superClass])(b),
    attribute('NestMembers', () => [0])(b),
  ],
  'final sealed class': flagged(
    0x31,
    attribute('PermittedSubclasses', (b) => [1, b.superClass]),
  ),
};

export const CASES: Record<string, () => Uint8Array> = {};
for (const [name, [code, options]] of Object.entries(METHODS)) {
  for (const major of [61, 50, 49]) CASES[`${name}, version ${major}`] = () => assemble(code, { ...options, major });
}
for (const [name, change] of Object.entries(CLASSES)) {
  for (const major of [61, 48]) {
    CASES[`${name}, version ${major}`] = () => {
      const builder = Object.assign(new ClassBuilder(), { major });
      change(builder);
      return builder.build();
    };
  }
}
