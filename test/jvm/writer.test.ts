import { describe, expect, test } from 'vitest';
import {
  Access,
  ClassBuilder,
  ClassFile,
  ClassPath,
  compactPool,
  disassemble,
  FormatError,
  Label,
  Renaming,
  renameClass,
  stripDebug,
  verifyClass,
  WriteError,
} from '../../src/jvm/index.ts';
import { allClasses, sample } from './fixtures.ts';
import { classWith, SAMPLES, STATIC } from './writer-samples.ts';

const written = (builder, options?) => new ClassFile(builder.toBytes(options));
const mnemonics = (classFile) => [...classFile.method('run').code.instructions()].map(({ mnemonic }) => mnemonic);
const texts = (classFile) => [...classFile.pool].filter(({ tag }) => tag === 'Utf8').map(({ text }) => text);
const built = (name) => written(classWith(SAMPLES[name][1], SAMPLES[name][2]));

test('every fixture is the same bytes, whether it is copied or decoded and encoded', () => {
  for (const bytes of allClasses()) {
    for (const decodeAll of [false, true]) {
      expect(Buffer.from(new ClassBuilder(bytes).toBytes({ decodeAll })).equals(bytes)).toBe(true);
    }
  }
});

test('a mutated class is written back, or refused with a located error', () => {
  const { bytes } = sample('Targets');
  const renaming = new Renaming([{ from: 'sample', to: 'a/b' }]);
  const jobs = [
    (classFile) => new ClassBuilder(classFile).toBytes({ decodeAll: true, recomputeFrames: true }),
    (classFile) => renameClass(classFile, renaming),
    stripDebug,
  ];
  for (let at = 8; at < bytes.length; at += 41) {
    for (const job of jobs) {
      try {
        job(new ClassFile(Uint8Array.from(bytes).fill(bytes[at] ^ (1 << (at % 8)), at, at + 1)));
      } catch (error) {
        expect(error instanceof FormatError || error instanceof WriteError, `${at}: ${error.stack}`).toBe(true);
      }
    }
  }
});

describe('building', () => {
  test.each(Object.keys(SAMPLES))('%s verifies', (name) => {
    expect(verifyClass(built(name)).errors).toEqual([]);
  });

  test('a test that cannot reach its target is reversed around a long goto', () => {
    expect(mnemonics(built('FarLoop')).filter((each) => /^(if|goto)|_w$/.test(each))).toEqual(
      'istore_w ifgt goto_w iload_w istore_w goto_w iload_w'.split(' '),
    );
  });

  test.each([
    [32_764, 'ifeq'],
    [32_765, 'ifne'],
  ])('over %i bytes a jump is %s', (size, expected) => {
    const far = new Label();
    const builder = classWith((emit) => {
      emit.int(0).ifeq(far);
      for (let i = 0; i < size; i++) emit.nop();
      emit.label(far).int(0).ireturn();
    });
    expect(mnemonics(written(builder))[1]).toBe(expected);
  });

  test('ldc takes the form that its constant needs', () => {
    expect(new Set(mnemonics(built('ManyConstants')).filter((each) => each.startsWith('ldc')))).toEqual(
      new Set(['ldc2_w', 'ldc', 'ldc_w']),
    );
  });

  test('the limits count long values twice', () => {
    expect(built('Catches').method('run').code).toMatchObject({ maxStack: 2, maxLocals: 2 });
  });

  test('code that nothing reaches goes, with its handlers and lines', () => {
    const classFile = built('DeadCode');
    const { exceptionTable, lineNumbers } = classFile.method('run').code;
    expect(mnemonics(classFile)).toEqual('iconst_1 ifeq iconst_1 ireturn iconst_2 ireturn'.split(' '));
    expect([exceptionTable, lineNumbers.map(Object.values)]).toEqual([
      [],
      [
        [0, 1],
        [6, 3],
      ],
    ]);
  });

  test('annotations, constant values and signatures read back as they were given', () => {
    const builder = new ClassBuilder('a/B');
    const annotations = allClasses().flatMap((bytes) => new ClassFile(bytes).annotations);
    for (const annotation of annotations) builder.addAnnotation(annotation);
    const field = builder.addField(STATIC, 'big', 'J');
    field.constantValue = -5;
    builder.signature = '<T:Ljava/lang/Object;>Ljava/lang/Object;';
    const classFile = written(builder);
    expect(annotations.flatMap(({ elements }) => elements).length).toBeGreaterThan(5);
    expect(classFile.annotations).toEqual(annotations.toSorted((a, b) => b.isVisible - a.isVisible));
    expect([classFile.field('big').constantValue, classFile.signature]).toEqual([-5n, builder.signature]);
  });

  test.each([
    [
      'iadd at offset 2: expected [int, int] on top of the stack, found [int, float]',
      (e) => e.int(1).fconst_0().iadd().ireturn(),
    ],
    ['a label that is not placed', (e) => e.goto(new Label())],
    ['before the end of the code', (e) => e.nop()],
    ['expected a class name such as java/lang/String, found "java.util.List"', (e) => e.new('java.util.List')],
    ['expected an int', (e) => e.ldc(1.5)],
    ['limit of 65,535 bytes in a string', (e) => e.ldc('é'.repeat(32_768))],
    ['limit of 65,535 bytes of code', (e) => Array.from({ length: 65_536 }, () => e.nop())],
    ['jsr needs a class version up to 50', SAMPLES.Subroutine[1]],
  ])('refuses: %s', (message, write) => {
    const attempt = () => classWith(write).toBytes();
    expect(attempt).toThrow(message);
    expect(attempt).toThrow(/^Sample\.run:\(\)I: /);
  });

  test('a full pool, a method without code and a member declared twice are errors', () => {
    const builder = new ClassBuilder('A');
    builder.addMethod(STATIC, 'm', '()V');
    expect(() => builder.toBytes()).toThrow('it needs code');
    builder.addMethod(Access.native, 'm', '()V');
    expect(() => builder.toBytes()).toThrow('declared twice');
    expect(() => Array.from({ length: 65_535 }, (_, i) => builder.pool.utf8(`${i}`))).toThrow('limit of 65,534 slots');
  });
});

describe('common superclasses', () => {
  const merging = (use) =>
    classWith((emit) => {
      const [other, join] = [new Label(), new Label()];
      emit.int(0).ifeq(other).getstatic('Z', 'cat', 'Lzoo/Cat;').astore(0).goto(join);
      use(emit.label(other).getstatic('Z', 'dog', 'Lzoo/Dog;').astore(0).label(join))
        .int(0)
        .ireturn();
    });
  const reading = merging((emit) => emit.aload(0).pop());

  test('come from the class path', () => {
    const find = (name) =>
      /Cat|Dog/.test(name)
        ? { path: name, classFile: written(new ClassBuilder(name, { superName: 'zoo/Pet' })) }
        : undefined;
    const classFile = written(reading, { classPath: new ClassPath({ find }) });
    expect(disassemble(classFile, { verbose: true })).toContain('locals = [ class zoo/Pet ]');
  });

  test('are an error that names the class when it is unknown', () => {
    expect(() => reading.toBytes()).toThrow('zoo.Cat and zoo.Dog, but class zoo.Cat was not found');
  });

  test('are not needed for a local that is never read again', () => {
    expect(verifyClass(written(merging((emit) => emit))).errors).toEqual([]);
  });
});

describe('changing', () => {
  test('handlers, lines, variables and type annotations follow their instructions', () => {
    const original = sample('Targets');
    const builder = new ClassBuilder(original);
    for (const { code } of builder.methods) code?.prepend((emit) => emit.nop().nop().nop().nop());
    const changed = written(builder);
    const tables = ({ code }, shift) =>
      JSON.stringify(
        [code?.exceptionTable, code?.lineNumbers, code?.attribute('LocalVariableTable'), code?.typeAnnotations],
        (key, value) => (/_pc$|^offset$/.test(key) ? value + shift : typeof value === 'bigint' ? `${value}` : value),
      );
    const expected = original.methods.map((method) => tables(method, 4));
    expect(expected.join()).toMatch(/handler_pc.*"offset"/);
    expect(changed.methods.map((method) => tables(method, 0))).toEqual(expected);
    expect(verifyClass(changed).errors).toEqual([]);
  });

  test('pool indexes and untouched methods stay as they were', () => {
    const original = sample('Shapes');
    const builder = new ClassBuilder(original);
    builder.addField(0, 'added', 'Lnew/Type;');
    const changed = written(builder);
    expect([...changed.pool].slice(0, -2)).toEqual([...original.pool]);
    const bytesOf = ({ methods, bytes }) =>
      methods.map(({ offset, size }) => [...bytes.subarray(offset, offset + size)]);
    expect(bytesOf(changed)).toEqual(bytesOf(original));
  });

  test('a jump to an instruction runs what was inserted before it', () => {
    const builder = new ClassBuilder(built('DeadCode'));
    const { code } = builder.method('run');
    const slot = code.newLocal('I');
    expect(code.insertBefore('iconst_2', (emit) => emit.int(7).istore(slot))).toBe(1);
    code.replace('iconst_2', (emit) => emit.iload(slot));
    const instructions = [...written(builder).method('run').code.instructions()];
    expect(instructions.find(({ offset }) => offset === instructions[1].target)).toMatchObject({ value: 7 });
  });

  test('an entry that an unknown attribute may name keeps its index when the pool is compacted', () => {
    const builder = new ClassBuilder('A');
    builder.pool.add({ kind: 'Long', value: 1n });
    builder.pool.utf8('unused');
    const index = builder.pool.utf8('wanted');
    builder.pool.utf8('unused too');
    builder.attributes.setBytes('Own', Uint8Array.of(0, index));
    const classFile = new ClassFile(compactPool(written(builder)));
    expect(classFile.pool.utf8(index)).toBe('wanted');
    expect(texts(classFile).join()).not.toContain('unused');
    expect(classFile.name).toBe('A');
  });
});

describe('renaming', () => {
  const renaming = new Renaming([
    { from: 'a', to: 'x/y' },
    { from: 'a/Outer$In', to: 'x/y/Outer$Out' },
    { from: 'T', to: 'Top' },
  ]);

  test.each([
    [
      '<La:La/B;T::La/C;>(TT;LT;[La/B<+La/C;*>;)V^La/E;',
      '<La:Lx/y/B;T::Lx/y/C;>(TT;LTop;[Lx/y/B<+Lx/y/C;*>;)V^Lx/y/E;',
    ],
    ['La/Outer<TT;>.In<La/B;>.Deep;', 'Lx/y/Outer<TT;>.Out<Lx/y/B;>.Deep;'],
    ['Lab/C<Lb/a/D;>;', 'Lab/C<Lb/a/D;>;'],
  ])('the signature %s', (signature, expected) => {
    expect(renaming.signature(signature)).toBe(expected);
  });

  test('a literal and a member name stay, though they share the entry of the class name', () => {
    const builder = classWith((emit) => emit.ldc('T').pop().int(0).ireturn(), {}, 'T');
    builder.addField(0, 'T', 'LT;');
    const renamed = new ClassFile(renameClass(written(builder), renaming));
    const [{ poolIndex }] = renamed.method('run').code.instructions();
    expect([renamed.name, renamed.pool.string(poolIndex), renamed.field('T').descriptor]).toEqual([
      'Top',
      'T',
      'LTop;',
    ]);
  });
});
