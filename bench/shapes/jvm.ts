import { Access, ClassBuilder, type Emitter, Label } from '../../src/jvm/index.ts';
import { buildZip } from '../../test/archive/zip-builder.ts';
import { type Shape, times } from './shape.ts';

const OBJECT = 'java/lang/Object';
const INVALID = 'java/lang/IllegalStateException';
const STATIC = Access.public | Access.static;

function boxAndDrop(emit: Emitter): Emitter {
  return emit.iload(0).invokestatic('java/lang/Integer', 'valueOf', '(I)Ljava/lang/Integer;').pop();
}

function construct(emit: Emitter, name: string): Emitter {
  return emit.new(name).dup().invokespecial(name, '<init>', '()V');
}

/** `write` leaves the stack empty, and the method then returns its argument. */
function addStatic(builder: ClassBuilder, name: string, write: (emit: Emitter) => unknown): ClassBuilder {
  builder.addMethod(STATIC, name, '(I)I', (emit) => {
    write(emit);
    emit.iload(0).ireturn();
  });
  return builder;
}

function subject(run: (emit: Emitter) => unknown): ClassBuilder {
  return addStatic(new ClassBuilder('Subject'), 'Run', run);
}

/** A class with a constructor and a virtual method `Get`, which every other such class overrides. */
function overrider(name: string, superName: string): ClassBuilder {
  const builder = new ClassBuilder(name, { superName });
  builder.addMethod(Access.public, '<init>', '()V', (emit) =>
    emit.aload(0).invokespecial(superName, '<init>', '()V').return(),
  );
  builder.addMethod(Access.public, 'Get', '()I', (emit) => emit.int(1).ireturn());
  return builder;
}

/** The object passes through no variable, so writing the class needs no other. */
function getter(made: string): ClassBuilder {
  return subject((emit) => construct(emit, made).invokevirtual(made, 'Get', '()I').pop());
}

function jar(classes: readonly ClassBuilder[]): Uint8Array {
  const entries = classes.map((builder) => ({ name: `${builder.name}.class`, content: builder.toBytes() }));
  return buildZip(entries, { zip64: entries.length > 0xffff });
}

function oneJar(what: string, size: number, classes: (count: number) => ClassBuilder[]): Shape {
  return { what, size, files: (count) => ({ 'subject.jar': jar(classes(count)) }) };
}

/** `Run` is `count` copies of a piece of code. The sizes of these shapes are what fits in 64 KB. */
function repeated(what: string, size: number, write: (emit: Emitter, i: number) => unknown): Shape {
  return oneJar(what, size, (count) => [subject((emit) => times(count, (i) => write(emit, i)))]);
}

export const JVM_SHAPES = {
  members: oneJar('members of one class', 60_000, (count) => {
    const builder = subject((emit) => emit.iload(0).invokestatic('Subject', 'M0', '(I)I').pop());
    for (let i = 0; i < count / 2; i++) addStatic(builder, `M${i}`, boxAndDrop).addField(STATIC, `F${i}`, 'I');
    return [builder];
  }),
  instructions: repeated('tests in one method', 5000, (emit) => {
    const past = new Label();
    boxAndDrop(emit.iload(0).ifeq(past)).label(past).iload(0).ineg().istore(0);
  }),
  locals: repeated('locals in one method', 3000, (emit, i) => {
    const past = new Label();
    construct(emit, OBJECT).astore(i + 1);
    emit
      .iload(0)
      .ifeq(past)
      .aload(i + 1)
      .pop()
      .label(past);
  }),
  handlers: repeated('handlers in one method', 4000, (emit) => {
    const [start, handler, past] = times(3, () => new Label());
    emit.label(start).iload(0).ifne(past);
    construct(emit, INVALID).athrow().label(handler).pop().label(past).tryCatch(start, handler, handler, INVALID);
  }),
  cases: oneJar('cases of one switch', 5000, (count) => [
    subject((emit) => {
      const end = new Label();
      const cases = times(count, (value) => ({ value, target: new Label() }));
      emit.iload(0).tableswitch(cases, end);
      for (const { target } of cases) boxAndDrop(emit.label(target)).goto(end);
      emit.label(end);
    }),
  ]),
  constants: oneJar('fields of one initialiser, as in an enum', 4000, (count) => {
    const field = (i: number): [string, string, string] => ['Subject', `F${i}`, 'LT0;'];
    const read = (emit: Emitter, i: number): Emitter => emit.getstatic(...field(i)).invokevirtual('T0', 'Get', '()I');
    const builder = subject((emit) => times(count, (i) => read(emit, i).pop()));
    for (let i = 0; i < count; i++) builder.addField(STATIC | Access.final, `F${i}`, 'LT0;');
    builder.addMethod(Access.static, '<clinit>', '()V', (emit) => {
      for (let i = 0; i < count; i++) construct(emit, 'T0').putstatic(...field(i));
      emit.return();
    });
    return [builder, overrider('T0', OBJECT)];
  }),
  calls: oneJar('calls in a chain', 10_000, (count) => {
    const call = (emit: Emitter, i: number): Emitter =>
      i < count ? emit.iload(0).invokestatic('Subject', `M${i}`, '(I)I').pop() : boxAndDrop(emit);
    const builder = subject((emit) => call(emit, 0));
    for (let i = 0; i < count; i++) addStatic(builder, `M${i}`, (emit) => call(emit, i + 1));
    return [builder];
  }),
  ancestors: oneJar('classes that extend one another', 5000, (count) => [
    getter(`T${count - 1}`),
    ...times(count, (i) => overrider(`T${i}`, i > 0 ? `T${i - 1}` : OBJECT)),
  ]),
  overrides: oneJar('entries of a jar, each with an override', 100_000, (count) => [
    getter('T0'),
    ...times(count, (i) => overrider(`T${i}`, i > 0 ? 'T0' : OBJECT)),
  ]),
  callers: oneJar('overrides, each with a call of any of them', 50_000, (count) => [
    getter('T0'),
    ...times(count, (i) => {
      const builder = overrider(`T${i}`, i > 0 ? 'T0' : OBJECT);
      builder.addMethod(STATIC, 'Ask', '(LT0;)I', (emit) => emit.aload(0).invokevirtual('T0', 'Get', '()I').ireturn());
      return builder;
    }),
  ]),
  jars: {
    what: 'small jars',
    size: 3000,
    files(count) {
      const call = (emit: Emitter, i: number): Emitter =>
        i < count ? emit.iload(0).invokestatic(`n${i}/T`, 'M', '(I)I').pop() : boxAndDrop(emit);
      const library = (i: number): [string, Uint8Array] => [
        `a${i}.jar`,
        jar([addStatic(new ClassBuilder(`n${i}/T`), 'M', (emit) => call(emit, i + 1))]),
      ];
      return { 'subject.jar': jar([subject((emit) => call(emit, 0))]), ...Object.fromEntries(times(count, library)) };
    },
  },
} satisfies Record<string, Shape>;
