import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GuestException, Handle, InputError, load, RunStopped, ValueError, Word } from '../../src/engine/index.ts';
import { open } from '../../src/node/index.ts';
import { fixture } from './machines.ts';

const host = readFileSync(fixture('host/Host.dll'));
const odd = readFileSync(fixture('host/Odd.dll'));
const program = load(host);

function failureOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('it did not fail');
}

describe('values', () => {
  test.each([
    ['int', -(2 ** 31)],
    ['uint', 2 ** 32 - 1],
    ['sbyte', -128],
    ['ushort', 65535],
    ['long', -(2n ** 63n)],
    ['ulong', 2n ** 64n - 1n],
    ['double', -0],
    ['float', 0.5],
    ['bool', true],
    ['char', '\ud800'],
    ['string', 'caf\u00e9'],
    ['string', null],
    ['int?', null],
    ['long?', 5n],
    ['Access', 3],
    ['byte[]', Uint8Array.of(0, 255)],
    ['short[]', [-1, 2]],
    ['string[][]', [['a', null], []]],
  ])('%s carries %s both ways', (type, value) => {
    expect(program.call(`Same<${type}>`, value)).toEqual(value);
  });

  test.each([
    ['int', 2 ** 31, /-2147483648 to 2147483647.*found 2147483648/],
    ['int', 1.5, /whole number/],
    ['int', '1', /found "1"/],
    ['int', null, /found null/],
    ['int', undefined, /found undefined/],
    ['uint', -1, /from 0 to/],
    ['long', 2 ** 53, /a bigint/],
    ['long', 2n ** 63n, /whole number/],
    ['float', 1e39, /3.4e38/],
    ['bool', 1, /true or false/],
    ['char', 'ab', /one UTF-16/],
    ['string', 1, /expected string/],
    ['Access', 'Execute', /None, Read, Write/],
    ['byte[]', [1, 256], /element 1: expected byte/],
    ['byte[]', Int8Array.of(-1), /element 0/],
    ['Point', { X: 1 }, /expected Api.Point/],
    ['Dog', { Wings: 2 }, /expected Api.Dog \(\{\} or \{name\}, and any of its fields/],
    ['Dog', { Tricks: 'many' }, /Tricks: expected int/],
    ['Animal', {}, /expected Api.Animal/],
    ['decimal', 'much', /expected decimal/],
    ['int[,]', [[1, 2], [3]], /of one length at each level/],
    ['System.DateTime', new Date(Number.NaN), /expected System.DateTime/],
    ['System.Int128', 1.5, /expected System.Int128/],
    ['System.Collections.Generic.Dictionary<int, int>', { one: 1 }, /key one: expected int/],
  ])('%s refuses %s', (type, value, message) => {
    const error = failureOf(() => program.call(`Same<${type}>`, value));
    expect(error).toBeInstanceOf(ValueError);
    expect(error.message).toMatch(message);
  });

  test('enums take names, structs take objects, and a decimal takes text', () => {
    expect(program.call('Same<Access>', 'Read | Write')).toBe(3);
    expect(`${program.call('Same<Point>', { X: 1, Y: 2 })}`).toBe('Point { X = 1, Y = 2 }');
    expect(`${program.call('Same<decimal>', '1.50')}`).toBe('1.50');
  });

  test("a class takes a constructor's arguments and its fields by name, and a list takes items", () => {
    const dog = program.call('Same<Dog>', new Word('{"name": "Bo", "Tricks": 3}'));
    expect([`${dog}`, dog.get('Tricks')]).toEqual(['Bo says woof', 3]);
    expect(`${program.call('Same<Dog>', {})}`).toBe('Rex says woof');
    const list = program.call('Same<System.Collections.Generic.List<long>>', new Word('4,5'));
    expect(list.call('ToArray')).toEqual([4n, 5n]);
  });

  test.each([
    ['decimal', 1e-7, '0.0000001'],
    ['System.Int128', 5, '5'],
    ['System.Int128', 2n ** 100n, '1267650600228229401496703205376'],
    ['System.Index', 3, '3'],
    ['System.ReadOnlyMemory<char>', ['h', 'i'], 'hi'],
    ['System.DateTimeOffset', new Date('2024-02-29T10:30:00Z'), '02/29/2024 10:30:00 +00:00'],
  ])('%s is converted from %s', (type, value, text) => {
    expect(`${program.call(`Same<${type}>`, value)}`).toBe(text);
  });

  test('collections take arrays, maps and objects, and their handles can be iterated', () => {
    const same = (type, value) => [...program.call(`Same<System.Collections.Generic.${type}>`, value)];
    expect(same('SortedSet<int>', [3, 1, 3])).toEqual([1, 3]);
    expect(same('ISet<string>', ['a', 'a'])).toEqual(['a']);
    expect(same('SortedDictionary<int, string>', { 2: 'b', '-1': 'a' }).map(String)).toEqual(['[-1, a]', '[2, b]']);
    expect(same('IReadOnlyDictionary<long, bool>', new Map([[1n, true]])).map(String)).toEqual(['[1, True]']);
    expect(program.call('Same<object>', { constructor: [1] }).call('get_Item', 'constructor')).toEqual([1]);
  });

  test('arrays within an array stand for a rectangular one, and get its changes', () => {
    const grid = [[1, 2, 3], Int32Array.of(4, 5, 6)];
    expect(program.call('Same<int[,]>', grid).call('GetValue', 1, 0)).toBe(4);
    program.call('Negate', grid);
    expect(grid).toEqual([[-1, -2, -3], Int32Array.of(-4, -5, -6)]);
  });

  test('where the parameter is object, the value decides', () => {
    const values = [1, 1.5, 1n, true, 'a', null, Uint8Array.of(1), [1]];
    const names = ['Int32', 'Double', 'Int64', 'Boolean', 'String', 'null', 'Byte[]', 'Object[]'];
    expect(values.map((value) => program.call('TypeOf', value))).toEqual(names);
  });

  test('what a method changes in an array or by reference comes back', () => {
    const [bytes, longs, half, a, b] = [Uint8Array.of(1, 2, 3), [0, 2n ** 40n], {}, { value: 'a' }, { value: 'b' }];
    program.call('Reverse', bytes);
    program.call('Double', longs);
    program.call('Values::Swap', a, b);
    expect(program.call('Halve', 7, half)).toBe(false);
    expect([bytes, longs, half, a, b]).toEqual([
      Uint8Array.of(3, 2, 1),
      [0, 2n ** 41n],
      { value: 3 },
      { value: 'b' },
      { value: 'a' },
    ]);
  });

  test('an array that holds itself is copied once', () => {
    const items = program.call('Cycle');
    expect(items[0]).toBe(items);
  });

  test('a task is run to its end', () => {
    expect(program.call('Later', 5)).toBe(5);
  });

  test('a function stands for a delegate', () => {
    expect(program.call('Twice', (x) => x * 3, 2)).toBe(18);
  });
});

describe('choosing a method', () => {
  test('the arguments pick an overload, unless the selector does', () => {
    const values = [1, 2 ** 40, 1n, 0.5, 'a', Uint8Array.of(1), [1], true, new Word('1'), new Word('x')];
    const kinds = ['int', 'long', 'long', 'double', 'string', 'bytes', 'ints', 'object', 'int', 'string'];
    expect(values.map((value) => program.call('Kind', value))).toEqual(kinds);
    expect(program.call('Values::Kind(double)', 1)).toBe('double');
  });

  test('type arguments are inferred from the values', () => {
    expect(program.call('Same', 5n)).toBe(5n);
    expect(program.call('Enumerable::ToList', [1, 2.5]).type).toBe('System.Collections.Generic.List<double>');
    expect(program.call('Enumerable::ToArray', program.call('Enumerable::Distinct', ['a', 'a']))).toEqual(['a']);
  });

  test('a public overload comes before a private one that fits better', () => {
    expect([program.call('Guarded', 1), program.call('Guarded(int)', 1)]).toEqual(['public', 'private']);
  });

  test('defaults, params, type arguments and the class library', () => {
    expect(program.call('Greet', 'you')).toBe('Hello, you!');
    expect(`${program.call('Price')}`).toBe('1.50');
    expect([program.call('Sum'), program.call('Sum', 1, 2), program.call('Sum', [1, 2, 3])]).toEqual([0, 3, 6]);
    expect(program.call('Box<Dog>::Describe')).toBe('Dog');
    expect(program.call('Math::Max', 1.5, 2)).toBe(2);
  });

  test.each([
    [() => program.call('Values::Ad', 1, 2), /matches no method. Nearest: Api.Values::Add\(int, int\)/],
    [() => program.call('Add', 1, 2), /several methods fit. Name one: Steps::Add.*Values::Add/],
    [() => program.call('Values::Add', 1), /expected 2 arguments, found 1/],
    [() => program.call('Same', null), /name its type arguments/],
    [() => program.call('Dog::Sound'), /needs an object/],
    [() => program.create('Animal'), /abstract/],
    [() => program.create('Dgo'), /Nearest: Dog/],
    [() => program.create('Dog').get('Nam'), /Nearest: Name/],
    [() => program.call('TypeOf', load(host).create('Dog')), /belongs to another program/],
    [() => load(odd).run(), /no entry point/],
    [() => load(host, { bodies: { reed: () => 0 } }), /Nearest: Api.Native::read/],
    [() => load(host, { budgets: { step: 5 } }), /budgets.step is none of/],
    [() => load('Host.dll'), /open\(path\)/],
  ])('a mistake is named: %s', (action, message) => {
    const error = failureOf(action);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe('objects', () => {
  test('a handle calls virtually, has fields and properties, and keeps its identity', () => {
    const dog = program.create('Dog', 'Fido');
    dog.set('Tricks', 2);
    dog.set('Name', `${dog.get('Name')} II`);
    expect([dog.type, dog.get('Tricks'), `${dog}`]).toEqual(['Api.Dog', 2, 'Fido II says woof']);
    expect([dog.is('Animal'), dog.is('Exception')]).toEqual([true, false]);
    expect(program.call('Same<Animal>', dog)).toBe(dog);
  });

  test('a struct is changed in its handle, and copied when passed', () => {
    const point = program.create('Point', 1, 2);
    const copy = program.call('Same<Point>', point);
    point.call('Move', 10);
    expect([point.get('X'), copy.get('X')]).toEqual([11, 1]);
  });

  test('a generic object has its own type arguments', () => {
    const box = program.create('Box<long>', 1);
    expect([box.call('Swap', 2), box.call('Swap', 3)]).toEqual([1n, 2n]);
  });

  test('static state lasts, and belongs to one program', () => {
    const own = load(host);
    own.set('Values::Calls', 10);
    expect([own.call('Values::Next'), own.get('Values.Calls'), load(host).call('Values::Next')]).toEqual([11, 11, 1]);
    expect([own.get('Values::Title'), own.get('Values::Answer')]).toEqual(['untitled', 42]);
  });

  test('an exception is typed, and comes after the finally blocks', () => {
    const own = load(open(fixture('host/Host.dll')));
    const error = failureOf(() => own.call('Fail', 'no luck'));
    expect(error).toBeInstanceOf(GuestException);
    expect(error).toMatchObject({
      type: 'Api.CodedException',
      message: 'no luck',
      cause: { type: 'System.FormatException' },
    });
    expect(error.stackTrace).toMatch(/^ {3}at Api.Values.Fail\(String message\) in .*Api.cs:line \d+$/);
    expect([error.handle.get('Code'), error.handle.is('InvalidOperationException')]).toEqual([7, true]);
    expect(own.get('Values::Calls')).toBe(-1);
  });
});

describe('the outside', () => {
  const withRead = (read) => load(host, { bodies: { read } }).call('Read');

  test('a body stands for a P/Invoke, with its buffer and its out parameter', () => {
    const read = (buffer, position) => {
      buffer.set([4, 5]);
      position.value = 2n ** 33n;
      return 2;
    };
    expect(withRead(read)).toBe('2:45@8589934592');
  });

  test('a body throws a guest exception on purpose, and any other error passes the guest by', () => {
    const throwing = (error) => () => {
      throw error;
    };
    expect(withRead(throwing(new GuestException('ArgumentNullException', 'gone')))).toBe('caught gone');
    const own = new TypeError('a bug of the host');
    expect(failureOf(() => withRead(throwing(own)))).toBe(own);
    expect(() => withRead(() => 'two')).toThrow(/the body of Api.Native::read.*expected int/);
    expect(() => withRead(async () => 2)).toThrow(/promise/);
  });

  test('a body replaces a method that has code, and one that is not found', () => {
    const sound = (dog) => (dog instanceof Handle ? 'yip' : 'no object');
    expect(`${load(host, { bodies: { 'Dog::Sound': sound } }).create('Dog')}`).toBe('Rex says yip');
    expect(load(odd, { bodies: { 'Table::Find(int)': (key) => key * 2 } }).call('Lookup', true)).toBe(10);
  });

  test('streams, the clock and the seed come from the host', () => {
    const printed = (seed) => {
      let text = '';
      const stdout = (piece) => {
        text += piece;
      };
      const bodies = { poke: (dog) => dog.set('Tricks', 3), read: () => 0 };
      load(host, { bodies, stdin: 'typed\n', stdout, now: () => Date.UTC(1999, 5), seed }).call('Everything');
      return text;
    };
    expect(printed(1)).toMatch(/^typed\n0:00@0\n3\n\d+\n1999\n$/);
    expect(printed(1)).toBe(printed(1));
    expect(printed(1)).not.toBe(printed(2));
  });

  test('allocations are counted by site and type, without those made for the host', () => {
    const own = load(host, { profile: true, files: { 'Host.pdb': readFileSync(fixture('host/Host.pdb')) } });
    own.call('Values::Next');
    own.call('Same<string[]>', ['not', 'counted']);
    own.call('Boxes', 10);
    const site = { method: 'Api.Values::Boxes(int)', file: expect.stringMatching(/Api.cs$/) };
    expect(own.allocations).toMatchObject([
      { type: 'int', count: 10, bytes: 240, isEstimate: false, site },
      { type: 'object[]', count: 1, bytes: 104, isEstimate: false, site },
    ]);
    expect(own.allocatedBytes).toBe(344);
  });
});

describe('safety', () => {
  function stopOf(name, budgets) {
    const lines = [];
    const own = load(host, { budgets, stdout: (text) => lines.push(text.trim()) });
    const error = failureOf(() => own.run([name]));
    expect(error).toBeInstanceOf(RunStopped);
    expect(lines.filter((line) => /filter|catch|finally/.test(line))).toEqual([]);
    expect(own.call('Depth', 3)).toBe(3);
    return error;
  }

  test.each([
    ['spin', { steps: 100_000 }, { kind: 'budget', budget: 'steps' }],
    ['spin', { milliseconds: 200 }, { kind: 'budget', budget: 'time' }],
    ['recurse', {}, { kind: 'stackOverflow' }],
    ['shell', {}, { kind: 'missing', what: expect.stringContaining('Runaways::system(string)') }],
  ])('%s under %o is stopped past every handler, and the program can be called again', (name, budgets, reason) => {
    expect(stopOf(name, budgets).reason).toEqual(reason);
  });

  test('code is metered with no option', () => {
    const own = load(host);
    own.call('Depth', 100);
    expect(own.steps).toBeGreaterThan(500);
  });

  test('Environment.Exit gives the status', () => {
    expect(load(host).run(['exit'])).toBe(124);
  });

  test('what is missing matters only when it is reached', () => {
    expect(load(odd).call('Lookup', false)).toBe(0);
    const error = failureOf(() => load(odd).call('Lookup', true));
    expect(error.message).toMatch(/Far.Table::Find\(int\).*Absent/);
    expect(error.calls).toMatchObject([{ method: 'Odd::Lookup(bool)', offset: 6 }]);
  });

  test('invalid IL is an InvalidProgramException', () => {
    expect(failureOf(() => load(odd).call('Invalid')).type).toBe('System.InvalidProgramException');
  });
});
