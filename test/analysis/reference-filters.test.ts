import { describe, expect, test } from 'vitest';
import { assemble } from '../../src/dotnet/index.ts';
import { linkProblems, openBytes, refs } from '../../src/index.ts';
import { readFixture } from '../files.ts';
import { ClassBuilder, u2, u4 } from '../jvm/class-builder.ts';

const built = (text) => assemble(`.assembly extern System.Runtime {}\n${text}`).module.bytes;
const OBJECT = 'extends [System.Runtime]System.Object';

describe('in an assembly', () => {
  const workspace = openBytes({
    'A.dll': built(`.assembly A {}
      .class public Cache\`1<T> ${OBJECT} {
        .field public static int32 count
        .method public static void Get() { ret }
        .method public static void Echo<U>() { ret }
      }
      .class public Texts extends class Cache\`1<string> {}
      .class public App ${OBJECT} {
        .method static specialname int32 get_Size() { ldc.i4.0 ret }
        .method static specialname void set_Size(int32) { ret }
        .property int32 Size() { .get int32 App::get_Size() .set void App::set_Size(int32) }
        .method static void Ints() {
          call void class Cache\`1<int32>::Get() call void class Cache\`1<int32>::Echo<string>()
          ldsfld int32 class Cache\`1<int32>::count call void App::set_Size(int32) ret
        }
        .method static void Strings() {
          call void class Cache\`1<string>::Get() call void class Cache\`1<string>::Echo<int32>()
          call int32 App::get_Size() stsfld int32 class Cache\`1<string>::count ret
        }
        .method static void Open<V>() { call void class Cache\`1<!!V>::Get() ret }
      }`),
  });

  test.each([
    [{ methods: ['Cache<int>::Get'] }, 'Ints Open'],
    [{ methods: ['Cache<System.String>::Get()'] }, 'Strings Open'],
    [{ methods: ['Cache<T>::Get'] }, 'Ints Strings Open'],
    [{ methods: ['Cache<int>::Get', 'Cache<string>::Get'] }, 'Ints Strings Open'],
    [{ methods: ['Echo<int>'] }, 'Strings'],
    [{ types: ['Cache<int>'], methods: ['Echo'] }, 'Ints'],
    [{ fields: ['Cache<string>::count'] }, 'Strings'],
    [{ types: ['Cache<int>'] }, 'Ints Open'],
    [{ types: ['Cache<string>'] }, 'Texts Strings Open'],
    [{ fields: ['Size'], kinds: ['write'] }, 'Ints'],
    [{ fields: ['Size'], kinds: ['read'] }, 'Strings'],
  ])('%j is used by %s', (request, users) => {
    const rows = [...refs(workspace, request)].flatMap(({ references }) => [...references]);
    expect([...new Set(rows.map(({ from }) => from.name ?? from.type))].join(' ')).toBe(users);
  });
});

function memberReference(builder, tag, owner, name, descriptor) {
  return builder.entry(
    tag,
    u2(builder.class(owner)),
    u2(builder.entry(12, u2(builder.utf8(name)), u2(builder.utf8(descriptor)))),
  );
}

test('calls through a base method are not listed in full for each of very many overrides', () => {
  const count = 500;
  const classes = Array.from({ length: count }, (_, at) => {
    const builder = new ClassBuilder();
    builder.thisClass = builder.class(`C${at}`);
    builder.code([0x01, 0xb6, ...u2(memberReference(builder, 10, 'java/lang/Object', 'hashCode', '()I')), 0x57, 0xb1]);
    builder.methods.push(builder.member(0x101, 'hashCode', '()I'));
    return [`C${at}.class`, builder.build()];
  });
  const subjects = [...refs(openBytes(Object.fromEntries(classes)), { methods: ['C*::hashCode'] })];
  const [first, last] = [subjects[0], subjects.at(-1)].map(({ references }) =>
    Array.from(references, ({ omitted }) => omitted),
  );
  expect([subjects.length, first, last]).toEqual([count, Array(count).fill(0), [count - 1]]);
});

test.each([
  ['Till::count', 'Till::count$main(int)'],
  ['Till.reset', 'Till::reset$main()'],
])('a Kotlin function is found as %s', (selector, text) => {
  const workspace = openBytes({
    'Till.class': readFixture('jvm/releases/classes/kotlin-old/Till.class'),
  });
  expect(Array.from(refs(workspace, { methods: [selector] }), ({ subject }) => subject.text)).toEqual([text]);
});

test("a companion object's function is found under the class", () => {
  const companion = new ClassBuilder();
  companion.thisClass = companion.class('Till$Companion');
  const workspace = openBytes({ 'Till$Companion.class': companion.code([0xb1]).build() });
  expect([...refs(workspace, { methods: ['Till::run'] })]).toMatchObject([{ subject: { type: 'Till$Companion' } }]);
});

describe('deps --missing', () => {
  test('shows how a setter that became init differs', () => {
    const library = built(`.assembly L {} .class public IsExternalInit ${OBJECT} {}
      .class public L ${OBJECT} { .method public instance void modreq(IsExternalInit) set_A(int32) { ret } }`);
    const app = built(`.assembly extern L {} .assembly App {}
      .class App ${OBJECT} { .method static void Run() { ldnull ldc.i4.0 callvirt instance void [L]L::set_A(int32) ret } }`);
    expect(linkProblems(openBytes({ 'L.dll': library, 'App.dll': app })).problems).toMatchObject([
      { message: expect.stringMatching(/void set_A\(int\); it has void set_A\(int\) with modreq\(IsExternalInit\)$/) },
    ]);
  });

  test.each([
    ['synthetic', 0x1020, []],
    ['ordinary', 0x20, ['NoSuchFieldError']],
  ])("passes over a lost enum constant only in a compiler's switch map: %s", (_, flags, errors) => {
    const builder = new ClassBuilder();
    builder.flags = flags;
    const code = [0xb2, ...u2(memberReference(builder, 9, 'Sample', 'GONE', 'LSample;')), 0x57, 0xb1];
    const handler = [u2(0), u2(3), u2(3), u2(builder.class('java/lang/NoSuchFieldError'))].flat();
    const body = builder.attribute('Code', u2(1), u2(0), u4(code.length), code, u2(1), handler, u2(0));
    builder.methods.push(builder.member(8, '<clinit>', '()V', body));
    expect(linkProblems(openBytes({ 'Sample.class': builder.build() })).problems.map(({ error }) => error)).toEqual(
      errors,
    );
  });
});
