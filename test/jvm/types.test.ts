import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as jvm from '../../src/jvm/index.ts';
import { faultOf } from '../fault.ts';
import { FIXTURES } from './fixtures.ts';
import { classPathOf, declare, PLATFORM } from './flow-assembler.ts';

const folder = join(FIXTURES, 'hierarchy/classes');
const family = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.class'))
  .map((path) => new jvm.ClassFile(readFileSync(join(folder, path))));
const HANDLE = 'java/lang/invoke/MethodHandle';
const handle = declare(HANDLE, 0x421, 'java/lang/Object', [0x191, 'invoke', '([Ljava/lang/Object;)Ljava/lang/Object;']);
const classPath = classPathOf([...PLATFORM, ...family, handle, declare('a/Orphan', 0x21, 'a/Gone')]);
const LEAF = 'two/Leaf';
const one = (name: string) => `one/Family$${name}`;
const reference = (owner: string, name: string, descriptor = '()V') => ({ owner, name, descriptor });
const method = (owner: string, name: string) => classPath.find(owner).declaredMethod(name, '()V');
const outcome = (result) => (result instanceof jvm.Unresolved ? result.reason : result.owner.name);

test.each([
  [reference(LEAF, 'greet'), one('Left')],
  [reference(one('Middle'), 'plain'), one('Top')],
  [reference(one('Middle'), 'hidden'), one('Base')],
  [reference(LEAF, 'helper'), 'no-such-member'],
  [reference(one('Top'), 'greet'), 'incompatible'],
  [reference('[[I', 'hashCode', '()I'), 'java/lang/Object'],
  [reference('[La/Gone;', 'hashCode', '()I'), 'missing-class'],
  [reference(HANDLE, 'invoke', '(JJ)I'), HANDLE],
])('method %o resolves to %s', (wanted, expected) => {
  expect(outcome(jvm.resolveMethod(classPath, wanted))).toBe(expected);
});

test("an interface has Object's public methods and no others", () => {
  const through = (name: string, descriptor: string) =>
    outcome(jvm.resolveInterfaceMethod(classPath, reference(one('Right'), name, descriptor)));
  expect(through('hashCode', '()I')).toBe('java/lang/Object');
  expect(through('clone', '()Ljava/lang/Object;')).toBe('no-such-member');
});

test('a field is sought in interfaces before the superclass', () => {
  expect(outcome(jvm.resolveField(classPath, reference(LEAF, 'SHARED', 'I')))).toBe(one('Top'));
  expect(outcome(jvm.resolveField(classPath, reference(one('Middle'), 'SHARED', 'I')))).toBe(one('Base'));
});

test('a package-private method is overridden from outside only through a wider one', () => {
  expect(outcome(jvm.selectMethod(classPath, LEAF, method(one('Base'), 'hidden')))).toBe(one('Base'));
  expect(outcome(jvm.selectMethod(classPath, LEAF, method(one('Base'), 'widened')))).toBe(LEAF);
  expect(outcome(jvm.selectMethod(classPath, LEAF, method(one('Top'), 'greet')))).toBe(one('Left'));
  expect(outcome(jvm.selectMethod(classPath, one('Middle'), method(one('Top'), 'plain')))).toBe('abstract');
});

test('a super call starts at the direct superclass', () => {
  const selected = jvm.selectSpecialMethod(
    classPath,
    classPath.find(LEAF),
    one('Base'),
    method(one('Base'), 'widened'),
  );
  expect(outcome(selected)).toBe(one('Middle'));
});

test('private members are open to nestmates only', () => {
  const secret = classPath.find(one('Base')).declaredField('secret', 'I');
  expect(jvm.checkAccess(classPath, classPath.find(one('Point')), one('Base'), secret)).toBeUndefined();
  expect(jvm.checkAccess(classPath, classPath.find(LEAF), one('Base'), secret).reason).toBe('inaccessible');
});

test('subtypes and common superclasses, of arrays too', () => {
  expect(jvm.isSubtype(classPath, `[[L${LEAF};`, `[[L${one('Top')};`)).toBe(true);
  expect(jvm.isSubtype(classPath, '[I', '[Ljava/lang/Object;')).toBe(false);
  expect(jvm.commonSuperclass(classPath, '[Ljava/lang/Long;', '[Ljava/lang/Integer;')).toBe('[Ljava/lang/Number;');
  expect(jvm.commonSuperclass(classPath, '[[I', '[[J')).toBe('[Ljava/lang/Object;');
});

test('a missing class makes the answer unknown, and is named', () => {
  const answers = [
    jvm.commonSuperclass(classPath, 'a/Orphan', LEAF),
    jvm.isSubtype(classPath, 'a/Orphan', one('Top')),
    jvm.resolveMethod(classPath, reference('a/Orphan', 'hashCode', '()I')),
  ];
  for (const answer of answers) expect(answer).toMatchObject({ reason: 'missing-class', missingClass: 'a/Gone' });
});

test('the supertypes that pass a test are those of the full walk, and a long chain is climbed once', () => {
  const isInterface = (type) => type.isInterface;
  for (const { name } of family) {
    const type = classPath.find(name);
    const wanted = classPath.ancestry(type).filter((each) => each instanceof jvm.Unresolved || each.isInterface);
    expect(classPath.supertypesWhere(type, isInterface)).toEqual(wanted.filter((each) => each !== type));
  }
  expect(classPath.supertypesWhere(classPath.find('a/Orphan'), isInterface)).toMatchObject([
    { missingClass: 'a/Gone' },
  ]);

  const chain = Array.from({ length: 1000 }, (_, i) => declare(`C${i}`, 0x21, `C${i + 1}`));
  const deep = classPathOf(chain);
  let asked = 0;
  const none = () => ++asked < 0;
  for (const { name } of chain) expect(deep.supertypesWhere(deep.find(name), none)).toHaveLength(1);
  expect(asked).toBe(chain.length - 1);
});

test('a cycle is an error in the file that closes it', () => {
  const cyclic = classPathOf([declare('A', 0x21, 'B'), declare('B', 0x21, 'A')]);
  expect(faultOf(() => cyclic.interfaces(cyclic.find('A')))).toMatchObject({
    file: 'B.class',
    structure: 'super_class',
  });
  expect(faultOf(() => cyclic.supertypesWhere(cyclic.find('A'), Boolean)).expected).toContain('cycle');
  expect(faultOf(() => cyclic.superclasses(cyclic.find('A'))).expected).toContain('cycle');
});

test('inherited members leave out what is private, overridden or of another package', () => {
  const leaf = classPath.find(LEAF);
  const names = ({ found }) => found.map(({ owner, member }) => `${owner.name}.${member.name}`);
  expect(names(jvm.allFields(classPath, leaf))).toEqual([`${one('Top')}.SHARED`]);
  expect(names(jvm.allMethods(classPath, leaf)).filter((name) => name.startsWith('one'))).toEqual([
    `${one('Left')}.greet`,
  ]);
});

test('annotations are inherited, repeated and filled with defaults', () => {
  const inherited = jvm.classAnnotations(classPath, classPath.find(LEAF)).found;
  expect(inherited.map(jvm.formatAnnotation)).toEqual(['@one.Family$Mark(value="base", level=3)']);
  const { found } = jvm.findAnnotated(classPath, classPath.find(one('Point')), one('Mark'));
  expect(found.map(({ kind }) => kind)).toEqual(['component', 'field', 'parameter', 'method']);
  expect(found[0].annotations.map(jvm.formatAnnotation)).toEqual([
    '@one.Family$Mark(value="a", level=3)',
    '@one.Family$Mark(level=1, value="none")',
  ]);
});
