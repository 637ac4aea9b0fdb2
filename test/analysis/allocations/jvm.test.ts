/** With no JDK: `openBytes` sees only the files that it is given. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { allocs, openBytes } from '../../../src/index.ts';
import { Access, ClassBuilder } from '../../../src/jvm/index.ts';
import { lineWith } from '../../files.ts';
import { FIXTURE, RECORDED, score } from './jvm-score.ts';

const open = (jar) => openBytes({ [jar]: readFileSync(`${FIXTURE}/${jar}`) });
const patterns = open('patterns.jar');
const judge = (method, options = {}) => [...allocs(patterns, { from: [method], ...options }).methods][0];
const listed = (workspace, method) =>
  [...allocs(workspace, { methods: [method] }).methods].flatMap(({ sites }) => sites);
const brief = (sites) => sites.map(({ kind, allocated, when }) => `${kind} ${allocated} ${when}`);

const lineOf = (file, text) => lineWith(`${FIXTURE}/${file}`, text);

describe('against what HotSpot was measured to allocate', () => {
  test('the patterns of the language get the right verdicts and sizes', () => {
    const measured = new Map([...RECORDED].filter(([name]) => name.startsWith('patterns.Language::')));
    const result = score(patterns, measured);
    expect(result).toMatchObject({ judged: measured.size, missed: [], falseAlarms: [], wrongSizes: [] });
    expect(result.free).toBeGreaterThan(30);
    expect(result.sized).toBeGreaterThan(35);
  });

  test('without a JDK, no pattern that allocates gets none', () => {
    expect(score(patterns, RECORDED)).toMatchObject({ judged: RECORDED.size, missed: [] });
  });
});

describe('sites', () => {
  test.each([
    ['boxInt', ['box java.lang.Integer sometimes']],
    ['boxJustPastCache', ['box java.lang.Integer always']],
    ['boxCachedInt', []],
    ['matrix', ['array int[][] always']],
    ['emptyVarargs', ['varargs array int[] always']],
    ['enumValues', ['array patterns.Language$Suit[] always']],
    ['lambdaWithoutCapture', ['lambda java.lang.Runnable once']],
    ['concatenate', ['string java.lang.String always']],
    ['lazyField', ['object patterns.Language$Empty once']],
    ['lazyFieldThatIsDropped', ['object patterns.Language$Empty sometimes']],
    ['Stack::push', ['array int[] growth']],
    ['guardWithHelper', ['string java.lang.String throw']],
    ['listIterator', ['iterator java.util.Iterator always']],
  ])('of %s', (method, expected) => {
    expect(brief(listed(patterns, method))).toEqual(expected);
  });

  test('have their line, and say whether they are in a loop', () => {
    const file = 'patterns/Language.java';
    const source = { file, line: lineOf(`src/${file}`, 'void boxLargeCounter') };
    expect(listed(patterns, 'boxLargeCounter')).toMatchObject([{ source, inLoop: true }]);
    expect(listed(patterns, 'boxInt')).toMatchObject([{ inLoop: false }]);
  });

  test('of a lambda in a type initialiser are under it, and run at each call of the lambda', () => {
    const site = listed(patterns, 'Language::<clinit>').find(({ body }) => body.includes('lambda$'));
    expect(site).toMatchObject({ kind: 'box', when: 'sometimes', method: 'patterns.Language::<clinit>()' });
  });
});

describe('following calls', () => {
  test('gives the chain to a site', () => {
    const [site] = judge('noisyImplementation').sites;
    expect(site).toMatchObject({ method: 'patterns.Language$Noisy::run()', when: 'sometimes', inLoop: true });
    expect(site.chain.map(({ method }) => method)).toEqual(['patterns.Language::noisyImplementation()']);
  });

  test('growth counts unless it is allowed', () => {
    expect(judge('growingStack').verdict).toBe('allocates');
    expect(judge('growingStack', { allowGrowth: true }).verdict).toBe('none');
  });

  test('a call into a missing JDK is unknown, by name and with a hint', () => {
    expect(judge('listGet')).toMatchObject({
      verdict: 'unknown',
      unknownCalls: [{ callee: 'java.util.List::get(int)', reason: expect.stringContaining('JAVA_HOME') }],
    });
  });

  test('an abstract method is judged by its implementations', () => {
    expect([judge('Shape::area').verdict, judge('Language.Task::run').verdict]).toEqual(['none', 'allocates']);
  });

  test.each([
    ['none', -1],
    ['allocates', 39],
  ])('a call with 40 overrides is %s, whoever makes it', (verdict, noisy) => {
    const classes = Array.from({ length: 40 }, (_, i) => {
      const builder = new ClassBuilder(`T${i}`, { superName: i > 0 ? 'T0' : 'java/lang/Object' });
      builder.addMethod(Access.public, 'get', '()Ljava/lang/Object;', (emit) =>
        (i === noisy ? emit.int(1).anewarray('T0') : emit.aload(0)).areturn(),
      );
      builder.addMethod(Access.static, 'ask', '(LT0;)Ljava/lang/Object;', (emit) =>
        emit.aload(0).invokevirtual('T0', 'get', '()Ljava/lang/Object;').areturn(),
      );
      return [`T${i}.class`, builder.toBytes()];
    });
    const { methods } = allocs(openBytes(Object.fromEntries(classes)), { from: ['ask'] });
    expect([...methods].map((method) => method.verdict)).toEqual(Array(40).fill(verdict));
  });

  test('a verdict does not depend on what was judged before it', () => {
    const together = [...allocs(patterns, { from: ['Language::*'] }).methods];
    for (const { method, verdict } of together.filter((_, at) => at % 5 === 0))
      expect(judge(method).verdict, method).toBe(verdict);
  });
});

describe('Kotlin', () => {
  const idioms = open('idioms.jar');

  test('a lambda is under its function, and a changed variable is a closure', () => {
    expect(brief(listed(idioms, 'boxInLambda'))).toEqual([
      'lambda kotlin.jvm.functions.Function0 once',
      'box java.lang.Integer sometimes',
    ]);
    expect(listed(idioms, 'capturedVariable').map(({ kind }) => kind)).toEqual(['closure', 'lambda']);
  });

  test('a site in an inline function is on the line of the call', () => {
    const line = lineOf('kotlin/Idioms.kt', 'fun inlinedAllocation');
    expect(listed(idioms, 'inlinedAllocation')).toMatchObject([{ source: { file: 'patterns/Idioms.kt', line } }]);
  });
});
