import { describe, expect, test } from 'vitest';
import { DotnetModule, Label, ModuleEditor, readModule, verifyModule, WriteError } from '../../../src/dotnet/index.ts';
import { readDebugDirectory } from '../../../src/dotnet/pe/debug-directory.ts';
import { load } from '../../../src/engine/index.ts';
import { fixture } from '../fixture-files.ts';
import { openFirst } from '../types/searches.ts';
import { callerOfLedger, LEDGER, SCENARIOS, shiftTokens } from './scenarios.ts';

function edit(change, bytes = LEDGER) {
  const module = new ModuleEditor(bytes);
  change(module, module.findType('Books.Ledger'));
  const written = module.write();
  return { ...written, module: readModule(written.bytes) };
}

function problemOf(change) {
  try {
    edit(change);
  } catch (error) {
    if (error instanceof WriteError) return error.message;
    throw error;
  }
}

const holds = (bytes, text, encoding = 'utf8') => Buffer.from(bytes).includes(Buffer.from(text, encoding));
const mnemonics = (method) => [...method.body.instructions()].map(({ opcode }) => opcode.mnemonic);
const noteOf = (module, type) => module.findType(type).attributes.find(({ typeName }) => typeName.startsWith('Books'));

test.each(Object.entries(SCENARIOS))('%s: verifies and runs', (_name, [build, output]) => {
  const bytes = build();
  expect(verifyModule(readModule(bytes)).errors).toEqual([]);
  let printed = '';
  load(bytes, { stdout: (text) => (printed += text) }).run([]);
  expect(printed).toBe(output);
});

describe('removing', () => {
  test('a type takes along its members, nested types, strings and the instances that mention it', () => {
    const { bytes, module } = edit((editor) => {
      editor.findType('Books.Unused').remove();
      expect(editor.types.map(({ name }) => name)).not.toContain('Inner');
    });
    expect([holds(LEDGER, 'hunter2', 'utf16le'), holds(LEDGER, 'get_Hidden')]).toEqual([true, true]);
    expect([holds(bytes, 'hunter2', 'utf16le'), holds(bytes, 'get_Hidden'), holds(bytes, 'Unused')]).toEqual([
      false,
      false,
      false,
    ]);
    expect(module.tables.TypeSpec.count).toBe(readModule(LEDGER).tables.TypeSpec.count - 1);
  });

  test('a replaced string does not stay in the file', () => {
    const { bytes } = edit((module) =>
      module
        .findType('Books.Unused')
        .findMethod('Secret')
        .setBody((emit) => emit.ldnull().ret()),
    );
    expect(holds(bytes, 'hunter2', 'utf16le')).toBe(false);
  });

  test.each([
    [
      (_, ledger) => ledger.findMethod('Rank').remove(),
      'Books.Ledger::Main: still uses Books.Ledger::Rank, which was removed',
    ],
    [
      (module) => module.findType('Books.Box`1').findMethod('Get').remove(),
      /Books.Unused::Secret: still uses Books.Box`1::Get, which/,
    ],
    [(module) => module.findType('Books.Tone').remove(), /Books.Ledger: an attribute still names Books.Tone/],
    [(_, ledger) => ledger.findMethod('Main').remove(), 'the entry point: still uses Books.Ledger::Main'],
    [(module) => module.globalType.remove(), '<Module> cannot be removed'],
  ])('what is still used is an error that names the user: %#', (change, message) => {
    expect(problemOf(change)).toMatch(message);
  });

  test('an interface leaves the others', () => {
    const both = edit((editor) => {
      const interfaces = ['Books.IFirst', 'Books.ISecond'].map((name) => editor.addType(name, { kind: 'interface' }));
      editor.addType('Books.Both', { interfaces });
    });
    const { module } = edit(
      (editor) => editor.findType('Books.Both').removeInterface(editor.findType('Books.IFirst')),
      both.bytes,
    );
    expect(module.findType('Books.Both').interfaces.map(({ fullName }) => fullName)).toEqual(['Books.ISecond']);
  });

  test('a property goes with its accessors', () => {
    const { module } = edit((editor) => editor.findType('Books.Unused+Inner').findProperty('Hidden').remove());
    expect(module.findType('Books.Unused+Inner').members.map(({ name }) => name)).toEqual([
      '<Hidden>k__BackingField',
      '.ctor',
    ]);
  });
});

describe('renaming', () => {
  test('follows into attribute arguments', () => {
    const { module } = edit((editor, ledger) => {
      Object.assign(ledger, { name: 'Journal', namespace: 'Old,Books' });
      ledger.nestedTypes[0].name = 'Entry';
      editor.findType('Books.Tone').name = 'Volume';
      editor.findType('Books.NoteAttribute').findProperty('Tone').name = 'Volume';
    });
    const note = noteOf(module, 'Old,Books.Journal');
    expect(note.values[0]).toMatch(/^System.Collections.Generic.List`1\[\[Old\\,Books.Journal\+Entry\[\]/);
    expect([...note.namedValues]).toEqual([
      ['Volume', 300],
      ['Extra', ['Old\\,Books.Journal', 300]],
    ]);
    expect(note.arguments.named[0].type.reference).toBe('Books.Volume');
    const iterator = module.findAttributes('System.Runtime.CompilerServices.IteratorStateMachineAttribute')[0];
    expect(iterator.values[0]).toMatch(/^Old\\,Books.Journal\+<Amounts>/);
    expect(module.findType('Books.NoteAttribute').methodsNamed('set_Volume')).toHaveLength(1);
  });

  test('reaches attributes that are added between renamings, and can be written twice', () => {
    const { module } = edit((editor, ledger) => {
      const tone = editor.findType('Books.Tone');
      const note = editor.findType('Books.NoteAttribute');
      ledger.name = 'Second';
      tone.name = 'Ledger';
      note.attributes.add(note.findMethod('.ctor'), [tone], { fields: { Extra: ledger } });
      editor.write();
      ledger.name = 'Third';
      tone.name = 'Second';
      note.findField('Extra').name = 'More';
    });
    const added = noteOf(module, 'Books.NoteAttribute');
    expect([added.values, [...added.namedValues]]).toEqual([['Books.Second'], [['More', 'Books.Third']]]);
    expect(noteOf(module, 'Books.Third').namedValues.get('More')).toEqual(['Books.Third', 300]);
  });

  test('two types can swap names', () => {
    const { module } = edit((editor, ledger) => {
      const unused = editor.findType('Books.Unused');
      ledger.name = 'Temporary';
      unused.name = 'Ledger';
      ledger.name = 'Unused';
      expect(editor.findType('Books.Ledger')).toBe(unused);
    });
    expect(noteOf(module, 'Books.Unused').namedValues.get('Extra')[0]).toBe('Books.Unused');
  });
});

test('attributes take constants, types, enums and arrays', () => {
  const { module } = edit((editor, ledger) => {
    const tone = editor.findType('Books.Tone');
    const note = editor.findType('Books.NoteAttribute').findMethod('.ctor');
    const Extra = {
      type: editor.type('object').array(),
      value: [1.5, 2n, null, { type: tone, value: 300 }, ledger.array(2)],
    };
    const [cents] = ledger.findMethod('Post').parameters;
    const added = cents.attributes.add(note, [editor.type('int32')], {
      properties: { Tone: { type: tone, value: 1 } },
      fields: { Extra },
    });
    expect(added.namedValues.get('Tone')).toBe(1);
    ledger.findMethod('Rank').returnParameter.attributes.add(note, [null]);
    expect(ledger.attributes.remove('Books.NoteAttribute')).toBe(1);
  });
  const [onParameter, onResult] = module.findAttributes('Books.NoteAttribute');
  expect(onParameter.owner.name).toBe('cents');
  expect(onParameter.values[0]).toMatch(/^System.Int32, System.Runtime, Version=10/);
  expect(onParameter.namedValues.get('Extra')).toEqual([1.5, 2n, null, 300, 'Books.Ledger[,]']);
  expect([onResult.owner.index, onResult.values]).toEqual([-1, [null]]);
});

test('resources are added, replaced and removed', () => {
  const { module } = edit((editor) => {
    editor.addResource('gone', Uint8Array.of(9)).remove();
    editor.addResource('new', Uint8Array.of(1, 2, 3));
    editor.findResource('terms.txt').bytes = new Uint8Array(5000).fill(7);
  });
  expect(module.resources.map(({ name, bytes }) => [name, bytes.length, bytes.at(-1)])).toEqual([
    ['terms.txt', 5000, 7],
    ['new', 3, 3],
  ]);
});

test('an imported member resolves to its definition, and is referenced once', () => {
  const caller = openFirst({ 'Built.dll': callerOfLedger(), 'Ledger.dll': LEDGER });
  expect(caller.memberReferences.map((member) => member.resolve().name)).toEqual(['Main']);

  const cart = readModule(fixture('../../../examples/dotnet/Shop.dll')).findType('Shop.Cart');
  const module = new ModuleEditor(LEDGER);
  const { TypeRef } = module.builder.tables;
  const before = TypeRef.count;
  expect(module.import(cart.fields[0])).toBe(module.import(cart.fields[0]));
  expect(module.import(cart.fields[0]).signature.type.arguments[0].isValueType).toBe(true);
  // Cart and Item are new, and List`1 is not.
  expect(TypeRef.count - before).toBe(2);
});

describe('bodies', () => {
  const encoded = (write) => {
    const { module } = edit((_, ledger) => ledger.addMethod('New', { isStatic: true, parameters: ['int32'] }, write));
    return module.findType('Books.Ledger').methodsNamed('New')[0];
  };

  test('the shortest form of each instruction is written', () => {
    const method = encoded((emit, body) => {
      for (let i = 0; i < 257; i++) body.newLocal('int32');
      emit.ldc_i4(-1).stloc(3).ldc_i4(9).stloc(255).ldc_i4(128).stloc(256).ldarg(0).starg(0).ret();
    });
    expect(mnemonics(method)).toEqual([
      'ldc.i4.m1',
      'stloc.3',
      'ldc.i4.s',
      'stloc.s',
      'ldc.i4',
      'stloc',
      'ldarg.0',
      'starg.s',
      'ret',
    ]);
  });

  test.each([
    [127, 'br.s', 'br'],
    [128, 'br', 'br'],
    [126, 'br.s', 'br.s'],
  ])('branches over %i bytes are %s forwards and %s backwards', (size, forwards, backwards) => {
    const [start, end] = [new Label(), new Label()];
    const gap = (emit) => Array.from({ length: size }, () => emit.nop());
    const method = encoded((emit) => [
      emit.br(end),
      gap(emit),
      emit.label(end).label(start),
      gap(emit),
      emit.br(start),
    ]);
    expect(mnemonics(method).filter((name) => name !== 'nop')).toEqual([forwards, backwards]);
  });

  test('a tail call stays one only while ret follows it', () => {
    const tailCall = (emit, body) => emit.ldarg(0).tail().call(body.method).ret();
    expect(mnemonics(encoded(tailCall))).toContain('tail.');
    const changed = encoded((emit, body) => [tailCall(emit, body), body.insertBefore('ret', (il) => il.nop())]);
    expect(mnemonics(changed)).toEqual(['ldarg.0', 'call', 'nop', 'ret']);
  });

  test.each([
    [(emit) => emit.ldarg(0).add().ret(), 'Books.Ledger::New.IL_0001: add needs 2 on the stack, which has 1'],
    [(emit) => emit.ldarg(0).ret(), 'ret needs 0 on the stack, which has 1'],
    [(emit) => emit.nop(), 'control leaves the code'],
    [(emit) => emit.br(new Label()), 'br: its label is not among the instructions'],
    [(emit) => emit.ldloc(0), 'ldloc 0: the method has 0 locals'],
    [(emit) => emit.ldc_i4(2 ** 32), 'ldc.i4: expected a whole number'],
    [(emit) => emit.box('int'), 'box: expected one of void, bool'],
    [(emit) => emit.call(undefined), 'call: expected a type or a member, found undefined'],
    [(emit, { method }) => emit.ldsfld(method), 'ldsfld: expected a field, found Books.Ledger::New'],
    [(emit) => emit.call(new ModuleEditor(LEDGER).entryPoint), 'belongs to another module'],
    [(emit, { method }) => emit.call(method.module.findType('Books.Box`1').findMethod('Get')), 'is in a generic type'],
  ])('a mistake is an error that says where: %#', (write, message) => {
    expect(() => encoded(write)).toThrow(message);
  });
});

test.each([
  [(module) => module.addType('Books.Ledger'), 'there is already a type Books.Ledger'],
  [(module) => module.addType('Other', { access: 'private' }), 'Other: cannot be private'],
  [(_, ledger) => ledger.addMethod('Main', { isStatic: true }, (emit) => emit.ret()), 'Main: is defined twice'],
  [(_, ledger) => ledger.addField('a\0b', 'int32'), 'Field.Name: a name cannot hold the character U+0000'],
  [(_, ledger) => ledger.addField('small', 'uint8', { constant: 256 }), 'expected a whole number that fits uint8'],
  [
    (module) => (module.assembly.version = [65_536, 0, 0, 0]),
    'Assembly.MajorVersion: expected a whole number from 0 to 65535',
  ],
  [(module) => module.addResource('terms.txt', LEDGER), 'there is already a resource terms.txt'],
])('a declaration that the format cannot hold is refused: %#', (change, message) => {
  expect(problemOf(change)).toContain(message);
});

describe('the PDB', () => {
  const hasPdb = ({ bytes }) => readDebugDirectory(new DotnetModule(bytes).image).embeddedPdb !== undefined;

  test('is kept when bodies are only read and names change', () => {
    const result = edit((module, ledger) => [
      module.entryPoint.body.instructions,
      Object.assign(ledger.findMethod('Post'), { name: 'Book' }),
    ]);
    expect([hasPdb(result), result.notices]).toEqual([true, []]);
  });

  test.each([shiftTokens, (module) => module.entryPoint.body.prepend((emit) => emit.nop())])(
    'is dropped with a notice when it no longer fits: %#',
    (change) => {
      const result = edit(change);
      expect([hasPdb(result), result.notices.map(({ kind }) => kind)]).toEqual([false, ['pdb']]);
    },
  );
});

test('the same edit gives the same bytes, and another edit another MVID', () => {
  const mvid = ({ tables, token }) => tables.Module.Mvid(token);
  const module = new ModuleEditor(LEDGER);
  expect(mvid(readModule(module.write().bytes))).toBe(mvid(readModule(LEDGER)));
  shiftTokens(module);
  const { bytes } = module.write();
  expect(Buffer.compare(bytes, module.write().bytes)).toBe(0);
  expect(Buffer.compare(bytes, edit(shiftTokens).bytes)).toBe(0);
  const others = [edit((_, ledger) => (ledger.name = 'A')).module, edit((_, ledger) => (ledger.name = 'B')).module];
  expect(new Set([readModule(LEDGER), readModule(bytes), ...others].map(mvid)).size).toBe(4);
});
