/* Classes made with the writer. The unit tests verify them, and the peer tests run them on a JVM. */
import { Access, ClassBuilder, Label, methodHandle } from '../../src/jvm/index.ts';

export const STATIC = Access.public | Access.static;
const STRING = 'Ljava/lang/String;';
const LOOKUP = `Ljava/lang/invoke/MethodHandles$Lookup;${STRING}`;

/** A class whose `static int run()` has this code. */
export function classWith(write, options = {}, name = 'Sample') {
  const builder = new ClassBuilder(name, options);
  builder.addMethod(STATIC, 'run', '()I', write);
  return builder;
}

function pad(emit, count) {
  for (let i = 0; i < count; i++) emit.nop();
}

/** What `run` returns, and its code. */
export const SAMPLES = {
  FarLoop: [
    55,
    (emit) => {
      const [top, done] = [new Label(), new Label()];
      emit.int(0).istore(300).int(10).istore(0).label(top).iload(0).ifle(done);
      pad(emit, 33_000);
      emit.iload(300).iload(0).iadd().istore(300).iinc(0, -1).goto(top).label(done).iload(300).ireturn();
    },
  ],
  FarNullTest: [
    2,
    (emit) => {
      const far = new Label();
      emit.ldc('text').ifnonnull(far);
      pad(emit, 33_000);
      emit.int(1).ireturn().label(far).int(2).ireturn();
    },
  ],
  ManyConstants: [
    300 * 100_000 + (299 * 300) / 2 + 7,
    (emit) => {
      emit
        .ldc(2n ** 40n + 5n)
        .l2i()
        .ldc({ kind: 'Double', value: 2.5 })
        .d2i()
        .iadd();
      for (let i = 0; i < 300; i++) emit.int(100_000 + i).iadd();
      emit.ireturn();
    },
  ],
  Switches: [
    -200,
    (emit) => {
      const [gap, wrong, right] = [new Label(), new Label(), new Label()];
      emit.int(2).switch(
        [3, 1].map((value) => ({ value, target: wrong })),
        gap,
      );
      emit.label(gap).int(2 ** 31 - 1);
      emit.switch(
        [
          { value: 2 ** 31 - 1, target: right },
          { value: -(2 ** 31), target: wrong },
        ],
        wrong,
      );
      emit.label(wrong).int(0).ireturn().label(right).int(-200).ireturn();
    },
  ],
  Catches: [
    9,
    (emit) => {
      const [start, end, handler] = [new Label(), new Label(), new Label()];
      emit.tryCatch(start, end, handler, 'java/lang/ArithmeticException').ldc(9n).lstore(0);
      emit.label(start).int(1).int(0).idiv().ireturn().label(end).label(handler).pop().lload(0).l2i().ireturn();
    },
  ],
  DeadCode: [
    1,
    (emit) => {
      const [other, start, end, handler, last] = Array.from({ length: 5 }, () => new Label());
      emit.line(1).int(1).ifeq(other).int(1).ireturn().tryCatch(start, end, handler);
      emit.line(2).label(start).iadd().goto(last).label(end).label(handler).athrow();
      emit.line(3).label(other).int(2).ireturn().label(last);
    },
  ],
  UninitializedAcrossJump: [
    3,
    (emit) => {
      const [other, join] = [new Label(), new Label()];
      emit.new('java/lang/StringBuilder').dup().int(1).ifeq(other).ldc('a\0\ud800').goto(join).label(other).ldc('');
      emit.label(join).invokespecial('java/lang/StringBuilder', '<init>', `(${STRING})V`);
      emit.invokeinterface('java/lang/CharSequence', 'length', '()I').ireturn();
    },
  ],
  Dynamic: [
    'n=2147483647'.length,
    (emit) => {
      const field = `(${LOOKUP}Ljava/lang/Class;)Ljava/lang/Object;`;
      const concat = `(${LOOKUP}Ljava/lang/invoke/MethodType;${STRING}[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;`;
      const bootstrap = methodHandle(
        'REF_invokeStatic',
        'java/lang/invoke/ConstantBootstraps',
        'getStaticFinal',
        field,
      );
      emit.ldc({ kind: 'Dynamic', name: 'MAX_VALUE', descriptor: 'I', bootstrap, bootstrapArguments: [] });
      const factory = methodHandle(
        'REF_invokeStatic',
        'java/lang/invoke/StringConcatFactory',
        'makeConcatWithConstants',
        concat,
      );
      emit.invokedynamic('concat', `(I)${STRING}`, factory, 'n=\u0001');
      emit.invokevirtual('java/lang/String', 'length', '()I').ireturn();
    },
  ],
  Subroutine: [
    5,
    (emit) => {
      const subroutine = new Label();
      emit.int(4).istore(0).jsr(subroutine).iload(0).ireturn();
      pad(emit, 33_000);
      emit.label(subroutine).astore(1).iinc(0, 1).ret(1);
    },
    { majorVersion: 49 },
  ],
};
