import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TextSink } from '../../src/binary/text-sink.ts';
import { doubleText, floatText } from '../../src/jvm/classfile/number-text.ts';
import { ClassFile, disassemble } from '../../src/jvm/index.ts';
import { printClass } from '../../src/jvm/javap/print-class.ts';
import { faultOf } from '../fault.ts';
import { ClassBuilder, u2 } from './class-builder.ts';
import { FIXTURES, sample } from './fixtures.ts';

const withoutDates = (text) => text.replace(/Last modified [^;]*/g, '');

test.each(['language', 'modular'])('the %s fixture prints as javap printed it', (name) => {
  const read = (path) => readFileSync(join(FIXTURES, name, path));
  for (const { run, stdout } of JSON.parse(read('recipe.json')).filter((step) => step.stdout)) {
    const texts = run
      .filter((word) => word.endsWith('.class'))
      .map((location) =>
        disassemble(new ClassFile(read(location)), { verbose: run.includes('-v'), location, modified: 0 }),
      );
    expect(withoutDates(texts.join(''))).toBe(withoutDates(read(stdout).toString()));
  }
});

test('the date is in UTC', () => {
  const text = disassemble(sample('Tag'), { verbose: true, modified: Date.UTC(2024, 8, 3, 23, 59) });
  expect(text).toContain('  Last modified Sep 3, 2024; size');
});

test('a method filter leaves out fields and other methods', () => {
  const text = disassemble(sample('Shapes'), { methodFilter: (method) => method.name === 'local' });
  expect(text.match(/^ {2}\S.*/gm)).toEqual(['  java.lang.Object local(long);']);
});

test.each([false, true])('control characters in names are escaped (verbose: %s)', (verbose) => {
  const builder = new ClassBuilder();
  const odd = 'a\x1b[2J\n\u009b';
  builder.thisClass = builder.class(odd);
  builder.fields.push(builder.member(0, odd, `L${odd};`));
  builder.code([0xbb, ...u2(builder.thisClass)]);
  builder.attributes.push(builder.attribute('SourceFile', u2(builder.utf8(odd))), builder.attribute(odd));
  builder.attributes.push(builder.attribute('SourceDebugExtension', [0x1b]));
  const text = disassemble(new ClassFile(builder.build()), { verbose, location: odd });
  expect(text).toContain('class a\\u001b[2J\\u000a\\u009b');
  expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test("a parenthesis in a constructor's last parameter leaves the list open, as in javap", () => {
  const builder = new ClassBuilder();
  builder.methods.push(builder.member(0x100, '<init>', '(La$()$b;)V'));
  expect(disassemble(new ClassFile(builder.build()))).toContain('Sample(a$()$b;\n');
});

test('a parenthesis in a class name does not end the parameters', () => {
  const builder = new ClassBuilder();
  builder.methods.push(builder.member(0x400, 'm', '(La()b;I)V'));
  expect(disassemble(new ClassFile(builder.build()))).toContain('abstract void m(a()b, int);');
});

test('a damaged class adds nothing to the sink', () => {
  const out = new TextSink().text('before\n');
  faultOf(() => printClass(out, new ClassFile(new ClassBuilder().code([0xff]).build())));
  expect(out.toString()).toBe('before\n');
});

test('a small class whose text would be gigabytes is refused', () => {
  const builder = new ClassBuilder();
  const long = builder.entry(8, u2(builder.utf8('x'.repeat(65535))));
  const classFile = new ClassFile(builder.code(Array(32000).fill([0x12, long]).flat()).build());
  expect(faultOf(() => disassemble(classFile)).expected).toContain('256 MiB of text');
});

// As Float.toString and Double.toString are specified since Java 19.
test('numbers have the digits that Java gives them', () => {
  const floats = [2 ** -149, 2 ** -126, 3.4028235e38, 0.001, 1e7, 100, -0, Number.NaN];
  expect(floats.map((value) => floatText(Math.fround(value))).join(' ')).toBe(
    '1.4E-45 1.1754944E-38 3.4028235E38 0.001 1.0E7 100.0 -0.0 NaN',
  );
  expect([Number.MIN_VALUE, Number.MAX_VALUE, 1e-4, 1234567.5, -Infinity].map(doubleText).join(' ')).toBe(
    '4.9E-324 1.7976931348623157E308 1.0E-4 1234567.5 -Infinity',
  );
});

test('the text is the same wherever the sink has to grow', () => {
  const builder = new ClassBuilder();
  const locals = [u2(3000), ...Array.from({ length: 1500 }, () => [1, 7, ...u2(builder.thisClass)])];
  builder.code([0xb1], builder.attribute('StackMapTable', u2(1), [255], u2(0), ...locals, u2(0)));
  for (const classFile of [sample('Shapes'), new ClassFile(builder.build())]) {
    const whole = disassemble(classFile, { verbose: true });
    for (let capacity = 0; capacity < 16_000; capacity += 251) {
      const out = new TextSink(capacity);
      printClass(out, classFile, { verbose: true });
      expect(out.toString()).toBe(whole);
    }
  }
});

test('a character is escaped wherever it stands in a word of four bytes', () => {
  const spellings = {
    '"': '\\"',
    "'": "\\'",
    '\\': '\\\\',
    '\t': '\\t',
    '\x1f': '\\u001f',
    '\x7f': '\\u007f',
    é: 'é',
    '~': '~',
  };
  const builder = new ClassBuilder();
  const expected = Object.entries(spellings).flatMap(([character, spelling]) =>
    Array.from({ length: 45 }, (_, n) => {
      const [before, after] = ['a'.repeat(n % 9), 'b'.repeat(n % 5)];
      builder.utf8(before + character + after);
      return before + spelling + after;
    }),
  );
  const lines = disassemble(new ClassFile(builder.build()), { verbose: true }).matchAll(/ = Utf8 +(.*)/g);
  expect([...lines].slice(2).map((match) => match[1])).toEqual(expected);
});
