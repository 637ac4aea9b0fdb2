/** Edits and new programs with what each must print. The unit tests run them on the engine, and the peer tests on .NET. */
import { Label, ModuleEditor, methodParameter, readModule, typeParameter } from '../../../src/dotnet/index.ts';
import { fixture } from '../fixture-files.ts';

export const LEDGER = fixture('editing/Ledger.dll');
export const LEDGER_OUTPUT = 'refused\nledger5000000600\nmany\n';

function printer(module: ModuleEditor, type: 'string' | 'int32' | 'object' = 'string') {
  return module.referenceClass('System.Console').referenceMethod('WriteLine', { isStatic: true, parameters: [type] });
}

function edited(change: (module: ModuleEditor) => unknown): () => Uint8Array {
  return () => {
    const module = new ModuleEditor(LEDGER);
    change(module);
    return module.write().bytes;
  };
}

function program(write: (emit, module: ModuleEditor, body) => unknown): () => Uint8Array {
  return () => {
    const module = new ModuleEditor('Built');
    const type = module.addType('Program', { kind: 'static class' });
    module.entryPoint = type.addMethod('Main', { isStatic: true }, (emit, body) => write(emit, module, body));
    return module.write().bytes;
  };
}

function addConstructor(type) {
  const base = type.baseType.referenceMethod('.ctor');
  return type.addMethod('.ctor', {}, (emit) => emit.ldarg(0).call(base).ret());
}

/** Makes the writer encode each body again. */
export function touchEveryBody(module: ModuleEditor): void {
  for (const method of module.types.flatMap((type) => type.methods)) method.body?.prepend((emit) => emit.nop());
}

/** Adds members to the first types, so that every later field, method and parameter gets another token. */
export function shiftTokens(module: ModuleEditor): void {
  module.globalType.addField('shift', 'int32', { isStatic: true, access: 'internal' });
  const options = { isStatic: true, access: 'internal', parameters: { x: 'int32' }, genericParameters: ['T'] } as const;
  module.globalType.addMethod('Shift', options, (emit) => emit.ret());
}

export const SCENARIOS: Record<string, [build: () => Uint8Array, output: string]> = {
  'no change': [edited(() => {}), LEDGER_OUTPUT],
  'every body encoded again': [edited(touchEveryBody), LEDGER_OUTPUT],
  'members added before all others': [edited(shiftTokens), LEDGER_OUTPUT],
  'a type removed': [edited((module) => module.findType('Books.Unused').remove()), LEDGER_OUTPUT],

  'members of a generic type renamed': [
    edited((module) => {
      const box = module.findType('Books.Box`1');
      box.findField('content').name = 'inside';
      box.findMethod('Show').name = 'Join';
      box.name = 'Crate`1';
    }),
    LEDGER_OUTPUT,
  ],

  'code around calls, and on every way out': [
    edited((module) => {
      const ledger = module.findType('Books.Ledger');
      const say = (text) => (emit) => emit.ldstr(text).call(printer(module));
      ledger.findMethod('Post').body.addFinally(say('out'));
      ledger.findMethod('Rank').body.addFinally(say('ranked'));
      const show = module.findType('Books.Box`1').findMethod('Show').body;
      show.insertBefore('callvirt', say('text'));
      ledger.findMethod('get_Title').body.replace('ldstr', (emit, { operand }) => emit.ldstr(operand.toUpperCase()));
    }),
    `${'out\n'.repeat(5)}refused\ntext\ntext\nLEDGER5000000600\nranked\nmany\n`,
  ],

  'short branches and clauses that must grow': [
    edited((module) => {
      const { body } = module.entryPoint;
      body.insertAfter('ldloc', (emit) => Array.from({ length: 200 }, () => emit.nop()));
    }),
    LEDGER_OUTPUT,
  ],

  'a loop, a switch and a catch': [
    program((emit, module, body) => {
      const i = body.newLocal('int32');
      const [top, next, zero, one] = Array.from({ length: 4 }, () => new Label());
      emit.label(top).ldloc(i).switch([zero, one]).ldc_i4(-70_000).call(printer(module, 'int32')).br(next);
      emit.label(zero).tryCatch(
        () => emit.ldc_i4(1).ldloc(i).div().pop(),
        module.referenceClass('System.DivideByZeroException'),
        () =>
          emit.pop().tryFinally(
            () => {},
            () => emit.ldstr('caught').call(printer(module)),
          ),
      );
      emit
        .br(next)
        .label(one)
        .ldc_i8(2n ** 40n)
        .box('int64')
        .call(printer(module, 'object'));
      emit.label(next).ldloc(i).ldc_i4(1).add().dup().stloc(i).ldc_i4(3).blt(top).ret();
    }),
    'caught\n1099511627776\n-70000\n',
  ],

  'generics, an interface, a property, an enum and data': [
    program((emit, module) => {
      const named = module.addType('Shapes.INamed', { kind: 'interface' });
      const name = named.addMethod('Name', { returns: 'string' });
      const cell = module.addType('Shapes.Cell`1', { genericParameters: ['T'], interfaces: [named] });
      const create = addConstructor(cell);
      const value = cell.addField('value', typeParameter(0), { access: 'private' });
      const getter = cell.addMethod('get_Value', { returns: typeParameter(0) }, (il) => il.ldarg(0).ldfld(value).ret());
      const setter = cell.addMethod('set_Value', { parameters: { value: typeParameter(0) } }, (il) =>
        il.ldarg(0).ldarg(1).stfld(value).ret(),
      );
      cell.addProperty('Value', { getter, setter });
      cell
        .addMethod('Other', { returns: 'string', dispatch: 'virtual' }, (il) => il.ldstr('cell').ret())
        .addOverride(name);
      const first = methodParameter(0);
      const same = named.addMethod(
        'Same',
        { isStatic: true, genericParameters: ['U'], parameters: [first], returns: first },
        (il) => il.ldarg(0).ret(),
      );
      const colour = module.addType('Shapes.Colour', { kind: 'enum', underlying: 'uint8' });
      colour.addField('Red', colour, { constant: 200 });
      const data = module.globalType.addField('data', 'int32', { isReadonly: true, data: Uint8Array.of(200, 0, 0, 0) });

      const instance = cell.of(colour);
      emit.newobj(create.on(instance)).dup().dup().ldsfld(data).callvirt(setter.on(instance));
      emit.callvirt(getter.on(instance)).call(same.of(colour)).box(colour).call(printer(module, 'object'));
      emit.callvirt(name).call(printer(module)).ret();
    }),
    'Red\ncell\n',
  ],
};

/** For the importing of members, which needs the other assembly beside the program. */
export function callerOfLedger(): Uint8Array {
  const main = readModule(LEDGER).findType('Books.Ledger').methodsNamed('Main')[0];
  return program((emit, module) => emit.call(module.import(main)).ret())();
}

/** Takes the tables and all heaps past the sizes at which their indexes grow to four bytes. */
export function pastSixteenBits(methodCount: number): Uint8Array {
  const module = new ModuleEditor(LEDGER);
  const { tables } = module.builder;
  const owner = module.findType('Books.Unused');
  const model = owner.addMethod('Model', { isStatic: true, parameters: ['int32'] }, (emit) => emit.ret());
  const field = owner.addField('model', 'int32', { constant: 0 });
  const body = { code: Uint8Array.of(0x2a), clauses: [], maxStack: 0, initLocals: false, localSignature: 0 };
  const copy = (table, { token }, Name) =>
    table.add({ Flags: table.get(token, 'Flags'), Signature: table.get(token, 'Signature'), Name }, owner.token);
  // A type may have only so many methods, and is loaded only if it is used.
  for (let i = 0; tables.MethodDef.count < methodCount; i++) {
    const method = copy(tables.MethodDef, model, `m${i}`);
    module.builder.setBody(method, body);
    tables.Param.add({ Sequence: 1, Name: 'x' }, method);
    tables.Constant.add({
      Type: 8,
      Parent: copy(tables.Field, field, `f${i}`),
      Value: new Uint8Array(Uint32Array.of(i).buffer),
    });
  }
  // Its empty list of methods starts after the last row.
  module.addType('Last');
  module.builder.userString('-'.repeat(40_000));
  return module.write().bytes;
}
