/** `find`, `refs` and `deps` on test/fixtures/references/uses. What is expected is what its sources say. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dependencyGraph, deps, find, jdkModules, openBytes, refs } from '../../src/index.ts';
import { buildZip } from '../archive/zip-builder.ts';
import { lineWith } from '../files.ts';
import { callChain } from './call-chain.ts';

const FOLDER = 'test/fixtures/references/uses';
/** In memory, and so with no runtime at hand. */
const open = (...names) =>
  openBytes(Object.fromEntries(names.map((name) => [name, readFileSync(`${FOLDER}/${name}`)])));
const short = ({ type, name }) => name ?? type.replace(/.*\./, '');

function rows(workspace, request) {
  return [...refs(workspace, request)].flatMap(({ references }) =>
    Array.from(references, ({ kind, from, to, through, depth, isRepeat }) => {
      const via = through ? ` via ${through.type.replace(/.*\./, '')}` : '';
      return `${'  '.repeat(depth - 1)}${kind} ${short(request.callees ? to : from)}${via}${isRepeat ? ' again' : ''}`;
    }),
  );
}

const lineOf = (file, text) => lineWith(`${FOLDER}/${file}`, text);

describe.each(['store8.jar', 'store17.jar'])('refs in %s', (jar) => {
  const store = open(jar);

  test('callers come through subclasses, base methods, lambdas and method references, but not through siblings', () => {
    expect(rows(store, { methods: ['Cart::total'] })).toEqual([
      'call compareTo',
      'call compareTo',
      'call direct',
      'call inherited',
      'call throughBase via Basket',
      'call throughInterface via Priced',
      'call inLambda',
      'reference byReference',
    ]);
  });

  test('a use in a lambda has the line, the compiled body and the offset', () => {
    const [{ references }] = refs(store, { methods: ['Cart::total'] });
    expect([...references].find(({ from }) => from.name === 'inLambda')).toMatchObject({
      from: {
        type: 'store.Store',
        descriptor: '(Lstore/Cart;)Ljava/util/function/IntSupplier;',
        path: `${jar}!/store/Store.class`,
      },
      body: { name: 'lambda$inLambda$0' },
      offset: 1,
      source: { file: 'store/Store.java', line: lineOf('Store.java', 'inLambda') },
    });
  });

  test('a call through a bridge and an interface that was not found reaches the method', () => {
    expect(rows(store, { methods: ['Cart::compareTo'] })).toEqual(['call compare via Comparable']);
  });

  test('an interface method has implementers, lambdas among them', () => {
    expect(rows(store, { methods: ['Priced::total'] })).toEqual([
      'overrides total',
      'call throughInterface',
      'lambda free',
    ]);
  });

  test('reads and writes are told apart, and an accessor counts for its caller', () => {
    expect(rows(store, { fields: ['count'] })).toEqual(['read total', 'write clear']);
    expect(rows(store, { fields: ['count'], kinds: ['write'] })).toEqual(['write clear']);
    expect(rows(store, { fields: ['Cart::secret'] })).toEqual(['read peek']);
    expect(rows(store, { methods: ['peek'], callees: true })).toEqual(['read this$0', 'read secret']);
  });

  test('a type has subtypes, instantiations, casts and annotation values', () => {
    expect(rows(store, { types: ['Basket'], kinds: ['extends'] }).sort()).toEqual([
      'extends Bag',
      'extends Cart',
      'extends GiftCart via Cart',
    ]);
    expect(rows(store, { types: ['Cart'], kinds: ['new', 'cast', 'attribute'] })).toEqual([
      'new carts',
      'cast isCart',
      'attribute greet',
    ]);
  });

  test('a tree stops at a cycle, and at its depth', () => {
    expect(rows(store, { methods: ['direct'], depth: 9 })).toEqual(['call ping', '  call pong', '    call ping again']);
    expect(rows(store, { methods: ['direct'], depth: 2 })).toEqual(['call ping', '  call pong']);
  });

  test('a member can be named by a type that inherits it, or by one that was not found', () => {
    expect([...refs(store, { methods: ['GiftCart::total'] })].map(({ subject }) => subject.text)).toEqual([
      'store.Cart::total()',
    ]);
    expect(rows(store, { methods: ['java.util.List::add(Object)'] })).toEqual(['call carts']);
  });
});

describe('refs in an assembly', () => {
  const store = open('Store.dll');

  test('a use in a lambda, a local function, an iterator or an async method belongs to the method around it', () => {
    const [{ references }] = refs(store, { methods: ['Clear'] });
    const names = ['Direct', 'InLambda', 'InLocalFunction', 'ByReference', 'InIterator', 'InAsync'];
    expect(Array.from(references, ({ from, source }) => [from.text, source?.line])).toEqual(
      names.map((name) => [`Store.Shop::${name}(Cart)`, lineOf('Store.cs', ` ${name}(Cart`)]),
    );
  });

  test('virtual calls of the base method count for an override, and calls through base do not', () => {
    expect(rows(store, { methods: ['Cart::Total'] }).slice(2)).toEqual([
      'call ThroughBase via Basket',
      'call ThroughInterface via IPriced',
    ]);
    expect(rows(store, { methods: ['Basket::Total'] })).toEqual(
      expect.arrayContaining(['overrides Total', 'call Total', 'call Reset']),
    );
  });

  test('an explicit implementation is reached through its interface', () => {
    expect(rows(store, { methods: ['Cart::CompareTo'] })).toEqual(['call Compare via IComparable`1']);
  });

  test('a constrained call counts only for its own type', () => {
    expect(rows(store, { methods: ['Price::ToString'] })).toEqual(['call Priced via Object']);
  });

  test('generic members, properties, structs and attributes are found', () => {
    expect(rows(store, { methods: ['Box::Map'] })).toEqual(['call Mapped']);
    expect(rows(store, { fields: ['Box<T>::Value'] })).toEqual(['read Map']);
    expect(rows(store, { fields: ['Owner'] })).toEqual(['call Carts']);
    expect(rows(store, { methods: ['Price::new', 'RouteAttribute::new'] })).toEqual(['new Priced', 'attribute Greet']);
    expect(rows(store, { types: ['Cart'], kinds: ['new', 'cast', 'attribute'] })).toEqual([
      'new Carts',
      'cast IsCart',
      'attribute Greet',
    ]);
  });

  test('callees include those of a state machine, of the right overload', () => {
    expect(rows(store, { methods: ['InAsync(Cart)'], callees: true })).toContain('call Clear');
    expect(rows(store, { methods: ['InAsync(GiftCart)'], callees: true })).not.toContain('call Clear');
  });

  test("an iterator's interfaces are not those of the type around it", () => {
    expect(rows(store, { types: ['IDisposable'], kinds: ['implements'] })).toEqual([]);
  });

  test('a constant says that its uses leave no trace', () => {
    expect([...refs(store, { fields: ['Currency'] })][0].isConstant).toBe(true);
  });

  test('a declaration from one result is a subject for the next', () => {
    const [{ references }] = refs(store, { methods: ['Pong'] });
    const [{ from }] = references;
    expect(rows(store, { subjects: [from] })).toEqual(['call Pong']);
  });

  test('a selector that matches nothing suggests names, or the right flag', () => {
    expect(() => rows(store, { methods: ['Basket::Clean'] })).toThrow(/Nearest: Store.Basket::Clear\(\)/);
    expect(() => rows(store, { methods: ['Basket::Owner'] })).toThrow(/use --field/);
    expect(() => rows(store, { fields: ['cuont'] })).toThrow(/Nearest: Store.Basket::count/);
  });
});

test('a reference through a type forwarder counts for the method that it reaches', () => {
  const names = ['App', 'Lib', 'Moved'].map((name) => `../linking/dotnet/${name}.dll`);
  const workspace = openBytes(
    Object.fromEntries(names.map((name) => [name.replace(/.*\//, ''), readFileSync(`${FOLDER}/${name}`)])),
  );
  const [{ subject, references }] = refs(workspace, { methods: ['Lib.Forwarded::Run'] });
  expect([subject.path, ...Array.from(references, ({ from }) => from.type)]).toEqual([
    'Moved.dll',
    'Cases.FineForwarded',
  ]);
});

test("Visual Basic's lambdas and state machines belong to the methods around them too", () => {
  const callers = ['InLambda', 'InClosure', 'InIterator', 'InAsync'].map((name) => `call ${name}`);
  expect(rows(open('Basic.dll'), { methods: ['Target'] })).toEqual(callers);
  expect(rows(open('Basic.dll'), { methods: ['InClosure'], callees: true })).toContain('call Target');
});

test('a chain of 10,000 calls is followed both ways', () => {
  const chain = openBytes({ 'Chain.class': callChain(10_000) });
  for (const request of [{ methods: ['m10000'] }, { methods: ['m0'], callees: true }]) {
    const [{ references }] = refs(chain, { ...request, depth: Number.POSITIVE_INFINITY });
    expect([...references].at(-1)?.depth).toBe(10_000);
  }
});

test.each(['store8.jar', 'Store.dll'])(
  'the uses of a type in %s are the same from the index as from a scan',
  (file) => {
    const workspace = open(file);
    const [scanned, indexed] = [1, 2].map(() => rows(workspace, { types: ['Cart'] }).sort());
    expect(scanned.length).toBeGreaterThan(15);
    expect(indexed).toEqual(scanned);
  },
);

test('a second query reads no file again, and still reports the damaged ones', () => {
  const jar = buildZip({ 'Chain.class': callChain(2), 'Cut.class': callChain(2).subarray(0, 40) });
  const workspace = openBytes({ 'app.jar': jar });
  const events = [1, 2].map(() => {
    const seen = [];
    const watcher = { onProgress: (path) => seen.push(path), onFault: ({ file }) => seen.push(`fault in ${file}`) };
    expect([...refs(workspace, { methods: ['m1'] }, watcher)]).toHaveLength(1);
    return seen;
  });
  expect(events).toEqual([['app.jar!/Chain.class', 'fault in app.jar!/Cut.class'], ['fault in app.jar!/Cut.class']]);
});

describe.each(['store8.jar', 'store17.jar', 'Store.dll'])('find in %s', (file) => {
  const found = (pattern, request = {}) =>
    Array.from(find(open(file), { pattern, ...request }), ({ kind, text, from }) =>
      `${kind} ${text} ${short(from)}`.toLowerCase(),
    );

  test('plain text is found anywhere in a simple name, and a glob must match all of it', () => {
    expect(found('Cart', { kinds: ['type'] })).toEqual(['type store.cart cart', 'type store.giftcart giftcart']);
    expect(found('Cart*', { kinds: ['type'] })).toEqual(['type store.cart cart']);
    expect(found('tore', { kinds: ['type'] })).not.toContain('type store.cart cart');
    expect(found('?tore.Gift*')).toEqual(['type store.giftcart giftcart']);
  });

  test('members are found by their own name or with their type, and lambdas are not', () => {
    expect(found('basket::CLEAR', { ignoreCase: true })).toEqual(['method clear clear']);
    expect(found('^[iI]nLambda$', { regex: true })).toEqual(['method inlambda inlambda']);
    expect(found('nLambda')).toHaveLength(1);
  });

  test('strings are found in concatenations, constants and attributes', () => {
    expect(found('Hello*')).toEqual(['string hello,  greet']);
    expect(found('euro')).toEqual(['string euro currency']);
    expect(found('/api/*')).toEqual(['string /api/carts greet']);
    expect(found('Hello', { types: ['Cart'] })).toEqual([]);
  });

  test('attributes are found by their type', () => {
    expect(found('Route', { kinds: ['attribute'] })).toEqual([
      expect.stringMatching(/route\(.*"\/api\/carts".* greet$/),
    ]);
  });

  test('a malformed regular expression is an error of usage', () => {
    expect(() => found('(', { regex: true })).toThrow(expect.objectContaining({ name: 'InputError' }));
  });
});

describe('deps', () => {
  const edges = (workspace, request) => deps(workspace, request).map(({ from, to }) => `${from} ${to}`);

  test('an assembly needs what it names, found or not', () => {
    const all = deps(open('Store.dll'));
    expect(all.map(({ to }) => to)).toEqual([
      'System.Collections',
      'System.Console',
      'System.Runtime',
      'System.Runtime.InteropServices',
    ]);
    expect(all[0].toLibrary).toEqual({ name: 'System.Collections', path: null });
  });

  test('what a closure needs counts for the type around it', () => {
    const byType = edges(open('Store.dll'), { by: 'type' });
    expect(byType).toContain('Store.Shop System.Threading.Tasks.Task');
    expect(byType.filter((edge) => /\+</.test(edge))).toEqual([]);
  });

  test('why keeps the edges that lead to a package, with their references', () => {
    const [edge, ...others] = deps(open('store17.jar'), { by: 'package', why: 'java.util.function' });
    expect([edge.from, edge.to, others]).toEqual(['store', 'java.util.function', []]);
    expect(new Set(edge.uses?.map(({ from }) => from.name))).toEqual(new Set(['inLambda', 'byReference']));
    expect(() => deps(open('store17.jar'), { why: 'java.sql' })).toThrow(/matches no library, package or type/);
  });

  test.each(['store8.jar', 'Store.dll'])('every edge of %s has a reason', (file) => {
    const explained = deps(open(file), { by: 'type', why: '*' });
    expect(explained.map(({ from, to }) => `${from} ${to}`)).toEqual(edges(open(file), { by: 'type' }));
    expect(explained.filter(({ uses }) => uses?.length === 0)).toEqual([]);
  });

  test('a jar does not need another copy of itself', () => {
    expect(edges(open('store8.jar', 'store17.jar'), {})).toEqual(['store17.jar not found', 'store8.jar not found']);
  });

  test('with no JDK its modules are unknown', () => {
    expect(() => jdkModules(open('store8.jar'))).toThrow(/No JDK 9 or later was found/);
  });

  test('a name in a graph stays text', () => {
    const library = { name: 'lib', path: 'lib' };
    const edge = [{ from: 'a"]; x -> y\n\\N&lt;', fromLibrary: library, to: '<b>`*end*`', toLibrary: library }];
    expect(dependencyGraph(edge, 'dot')).toContain(String.raw`n0 [label="a\"]; x -> y\\u000a\\N&amp;lt;"];`);
    expect(dependencyGraph(edge, 'mermaid')).toContain('n1["#60;b#62;#96;#42;end#42;#96;"]');
  });
});
