import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  ClassFile,
  formatAnnotation,
  formatAnnotationValue,
  formatClass,
  formatField,
  formatMethod,
} from '../../src/jvm/index.ts';
import { faultOf } from '../fault.ts';
import { ClassBuilder, u2, u4 } from './class-builder.ts';
import { FIXTURES, sample } from './fixtures.ts';

describe('versions', () => {
  test.each([
    [45, 3, '45.3 (Java 1.1)'],
    [48, 0, '48.0 (Java 1.4)'],
    [52, 0, '52.0 (Java 8)'],
    [69, 65535, '69.65535 (Java 25 with preview features)'],
    [75, 0, '75.0 (Java 31, newer than the newest known version, 69)'],
  ])('%i.%i is read and named', (major, minor, text) => {
    const classFile = new ClassFile(Object.assign(new ClassBuilder(), { major, minor }).build());
    expect([classFile.name, classFile.version.text]).toEqual(['Sample', text]);
  });
});

describe('the constant pool', () => {
  test('modified UTF-8 gives NUL, surrogate pairs and lone surrogates', () => {
    expect(sample('Shapes').field('ODD').constantValue).toBe('nul\0 pair😀 lone\ud800 "quoted" ');
  });

  test.each([[[0xf0, 0x9f, 0x98, 0x80]], [[0x80]], [[0xc3]], [[0xe2, 0x82, 0x41]]])(
    '%j is not modified UTF-8',
    (bytes) => {
      const builder = new ClassBuilder();
      const index = builder.utf8(bytes);
      const fault = faultOf(() => new ClassFile(builder.build()).pool.utf8(index));
      expect([fault.structure, fault.expected]).toEqual([`constant_pool[${index}].bytes`, 'modified UTF-8']);
    },
  );

  test('Long and Double take two slots', () => {
    const builder = new ClassBuilder();
    const long = builder.entry(5, u4(-1), u4(-2));
    const double = builder.entry(6, u4(0x3ff80000), u4(0));
    const { pool } = new ClassFile(builder.build());
    expect([pool.long(long), pool.double(double)]).toEqual([-2n, 1.5]);
    expect([...pool.indexes()]).toEqual([1, 2, 3, 4, 5, 7]);
    expect(faultOf(() => pool.text(long + 1)).found).toBe('index 6, the second slot of a Long or Double');
    builder.count--;
    expect(faultOf(() => new ClassFile(builder.build())).structure).toBe('constant_pool_count');
  });

  test('an entry is described by the names of the specification', () => {
    const builder = new ClassBuilder();
    const nameAndType = builder.entry(12, u2(builder.utf8('answer')), u2(builder.utf8('I')));
    const dynamic = builder.entry(17, u2(3), u2(nameAndType));
    expect(new ClassFile(builder.build()).pool.entry(dynamic)).toMatchObject({
      tag: 'Dynamic',
      size: 5,
      text: '#3:answer:I',
      fields: [
        { name: 'bootstrap_method_attr_index', value: 3, isIndex: false },
        { name: 'name_and_type_index', value: nameAndType, isIndex: true },
      ],
    });
  });

  test('it may hold 65,534 entries', () => {
    const builder = new ClassBuilder();
    while (builder.count < 65535) builder.entry(3, u4(builder.count));
    expect(new ClassFile(builder.build()).pool.integer(65534)).toBe(65534);
  });

  test('an index of the wrong kind is reported where it stands', () => {
    const builder = new ClassBuilder();
    builder.thisClass = builder.entry(7, u2(builder.superClass));
    expect(faultOf(() => new ClassFile(builder.build()).name).message).toBe(
      'offset 0x2d, constant_pool[5].name_index: expected a Utf8 entry, found Class',
    );
  });
});

describe('index 0', () => {
  test('is no superclass, no parameter name and no module version', () => {
    const builder = Object.assign(new ClassBuilder(), { superClass: 0 });
    builder.methods.push(
      builder.member(0x401, 'm', '(I)V', builder.attribute('MethodParameters', [1], u2(0), u2(0x10))),
    );
    builder.attributes.push(
      builder.attribute('Module', u2(builder.entry(19, u2(builder.utf8('m')))), Array(14).fill(0)),
    );
    const classFile = new ClassFile(builder.build());
    expect(classFile.superName).toBeUndefined();
    expect(classFile.methods[0].parameters).toMatchObject([{ name: undefined, accessFlags: 0x10 }]);
    expect(classFile.module).toMatchObject({ name: 'm', version: undefined });
  });

  test('is the name of an anonymous class', () => {
    const anonymous = sample('Shapes').innerClasses.find(({ name }) => name === 'sample/Shapes$1');
    expect(anonymous).toMatchObject({ simpleName: undefined, outerName: undefined });
  });
});

describe('declarations', () => {
  test('read as their source does', () => {
    const shapes = sample('Shapes');
    expect(formatClass(shapes)).toBe(
      'public class sample.Shapes<T extends java.lang.Comparable<T>> implements java.util.function.Supplier<java.lang.String>, java.lang.Cloneable',
    );
    expect(formatField(shapes.field('größe'))).toBe('protected volatile java.util.List<? super T>[] größe');
    expect(formatMethod(shapes.method('choose'))).toBe(
      'static <E extends java.lang.Exception> int choose(int, java.lang.String...) throws E, java.io.IOException',
    );
  });

  test('have a kind', () => {
    const kinds = ['Shapes', 'Shapes$Shape', 'Shapes$Color', 'Shapes$Circle', 'Tag'].map((name) => sample(name).kind);
    expect(kinds).toEqual(['class', 'interface', 'enum', 'record', 'annotation']);
    expect(sample('Shapes$Circle').recordComponents.map(({ name }) => name)).toEqual(['radius', 'labels']);
  });

  test('a bridge that differs only in its return type is found by its descriptor', () => {
    const shapes = sample('Shapes');
    expect(shapes.method('get').descriptor).toBe('()Ljava/lang/String;');
    expect(shapes.method('get', '()Ljava/lang/Object;')).toMatchObject({ isBridge: true, isSynthetic: true });
  });

  test('the Synthetic attribute of old compilers counts as the flag', () => {
    const builder = new ClassBuilder();
    builder.fields.push(builder.member(0, 'a', 'I', builder.attribute('Synthetic')), builder.member(0, 'b', 'I'));
    expect(new ClassFile(builder.build()).fields.map((field) => field.isSynthetic)).toEqual([true, false]);
  });

  test('a malformed generic signature gives way to the descriptor', () => {
    const builder = new ClassBuilder();
    builder.fields.push(builder.member(0, 'a', '[J', builder.attribute('Signature', u2(builder.utf8('Lx<')))));
    expect(formatField(new ClassFile(builder.build()).fields[0])).toBe('long[] a');
  });

  test('members lie end to end', () => {
    const { methods, attributesOffset } = sample('Shapes');
    const ends = methods.map(({ offset, size }) => offset + size);
    expect(ends).toEqual([...methods.slice(1).map(({ offset }) => offset), attributesOffset]);
  });

  test('a module descriptor gives every directive', () => {
    const { module } = new ClassFile(readFileSync(`${FIXTURES}/modular/classes/sample.app/module-info.class`));
    expect(module).toMatchObject({
      name: 'sample.app',
      version: '1.2',
      requires: [{ module: 'java.base' }, { module: 'java.logging', isTransitive: true }, { isStatic: true }],
      exports: [{ package: 'sample/app/spi', to: [] }, { to: ['java.logging', 'java.sql'] }],
      opens: [{ package: 'sample/app/internal' }],
      uses: ['sample/app/spi/Service'],
      provides: [{ service: 'sample/app/spi/Service', with: ['sample/app/internal/Provider'] }],
    });
  });
});

describe('annotations', () => {
  test('every kind of value is decoded', () => {
    expect(sample('Tag').methods.map((method) => formatAnnotationValue(method.annotationDefault))).toEqual([
      ...['-1', '300', "'é'", '7', '-9223372036854775808L', '0.1f', '2.0E23', 'true', '"tab\\there"'],
      ...['java.lang.annotation.ElementType.FIELD', 'int[].class', '@java.lang.Deprecated(since="9")', '{1, 2}'],
    ]);
    expect(sample('Shapes').annotations.map(formatAnnotation)).toEqual([
      '@sample.Tag(number=42, text="shapes", numbers={})',
    ]);
  });

  test.each([
    ['Shapes$Color', [0, 0, 1]],
    ['Shapes$Member', [0, 1]],
    ['Shapes$1Local', [0, 1, 0]],
  ])('in %s they pass over the parameters that the compiler added', (name, counts) => {
    expect(
      sample(name)
        .method('<init>')
        .parameters.map(({ annotations }) => annotations.length),
    ).toEqual(counts);
  });

  test('all 22 type annotation targets are read', () => {
    const targets = sample('Targets');
    const owners = [targets, ...targets.fields, ...targets.methods, ...targets.methods.map((method) => method.code)];
    expect(new Set(owners.flatMap((owner) => owner.typeAnnotations.map(({ target }) => target))).size).toBe(22);
  });

  test('nesting stops at the limit', () => {
    const builder = new ClassBuilder();
    const nested = Array(5000).fill([0x5b, 0, 1]).flat();
    builder.methods.push(builder.member(0x401, 'm', '()I', builder.attribute('AnnotationDefault', nested)));
    expect(faultOf(() => new ClassFile(builder.build()).methods[0].annotationDefault).expected).toContain('256 levels');
  });
});

describe('attributes', () => {
  test('an unknown one, and a known one out of its place, are kept byte for byte', () => {
    const builder = new ClassBuilder();
    builder.attributes.push(builder.attribute('ScalaSig', [5, 0, 0]), builder.attribute('Code', [1]));
    const found = new ClassFile(builder.build()).attributes.map((item) => [item.name, [...item.bytes], item.decode()]);
    expect(found).toEqual([
      ['ScalaSig', [5, 0, 0], undefined],
      ['Code', [1], undefined],
    ]);
  });

  test('one that is longer than its content is damaged', () => {
    const builder = new ClassBuilder();
    builder.attributes.push(builder.attribute('SourceFile', u2(1), [0]));
    const fault = faultOf(() => new ClassFile(builder.build()).sourceFile);
    expect([fault.structure, fault.found]).toEqual(['attributes[0]', '1 more byte']);
  });
});

describe('opening', () => {
  const { bytes } = sample('Shapes');

  test('fails wherever the file is cut', () => {
    for (let size = 0; size < bytes.length; size++) {
      const fault = faultOf(() => new ClassFile(bytes.subarray(0, size)));
      expect(fault.offset <= size && fault.structure !== '', fault.message).toBe(true);
    }
  });

  test('fails on bytes after the end, and on another magic number', () => {
    expect(faultOf(() => new ClassFile(Uint8Array.from([...bytes, 0]))).offset).toBe(bytes.length);
    expect(faultOf(() => new ClassFile(new Uint8Array(20))).structure).toBe('magic');
  });
});
