import { assemble, formatDiagnostic } from '../../src/dotnet/index.ts';
import { type Shape, times } from './shape.ts';

const OBJECT = '[System.Runtime]System.Object';
const INVALID = '[System.Runtime]System.InvalidOperationException';
const ALLOCATE = 'ldc.i4.1 newarr [System.Runtime]System.Int32 pop';
const RETURN = 'ldarg.0 ret';

function lines(count: number, line: (i: number) => string): string {
  return times(count, line).join('\n');
}

function assembly(name: string, text: string, references = ''): Uint8Array {
  const head = `.assembly extern System.Runtime { .publickeytoken = (B0 3F 5F 7F 11 D5 0A 3A) .ver 10:0:0:0 }`;
  const { module, diagnostics } = assemble(`${head} ${references} .assembly ${name} {}\n${text}`, {
    fileName: `${name}.dll`,
  });
  if (module === undefined) throw new Error(formatDiagnostic(diagnostics[0]));
  return module.bytes;
}

function method(name: string, body: string): string {
  return `.method public static int32 ${name}(int32 a) { .maxstack 8 ${body} }`;
}

function subject(run: string, members = ''): string {
  const main = '.method public static void Main() { .entrypoint ldc.i4.1 call int32 Subject::Run(int32) pop ret }';
  return `.class public Subject extends ${OBJECT} { ${main} ${method('Run', run)}\n${members} }`;
}

/** A class with a constructor and a virtual method `Get`, which every other such class overrides. */
function overrider(name: string, base: string, members = '', interfaces = ''): string {
  return `.class public ${name} extends ${base} ${interfaces && `implements ${interfaces}`} { ${members}
    .method public specialname rtspecialname void .ctor() { ldarg.0 call instance void ${base}::.ctor() ret }
    .method public virtual int32 Get() { ldc.i4.1 ret } }`;
}

function get(made: string, declared: string): string {
  return `newobj instance void ${made}::.ctor() callvirt instance int32 ${declared}::Get() ret`;
}

function oneAssembly(what: string, size: number, text: (count: number) => string): Shape {
  return { what, size, files: (count) => ({ 'Subject.dll': assembly('Subject', text(count)) }) };
}

function member(i: number): string {
  const obsolete = `.custom instance void [System.Runtime]System.ObsoleteAttribute::.ctor(string) = { string('m${i}') }`;
  const read = `ldsfld int32 Subject::F${i}`;
  return `.field public static int32 F${i}
    ${method(`M${i}`, `${obsolete} ${ALLOCATE} ldstr "s${i}" pop ${read} ret`)}
    .method public static specialname int32 get_P${i}() { ${read} ret }
    .property int32 P${i}() { .get int32 Subject::get_P${i}() }`;
}

export const DOTNET_SHAPES = {
  members: oneAssembly('members of one type', 60_000, (count) =>
    subject('ldarg.0 call int32 Subject::M0(int32) ret', lines(count / 4, member)),
  ),
  overloads: oneAssembly('overloads of one name', 20_000, (count) => {
    const overload = (i: number): string => `void Subject::Take(class T${i})`;
    const run = `${lines(count, (i) => `ldnull call ${overload(i)}`)} ${RETURN}`;
    const overloads = lines(count, (i) => `.method public static void Take(class T${i} a) { ret }`);
    return subject(run, overloads) + lines(count, (i) => `.class public T${i} extends ${OBJECT} {}`);
  }),
  instructions: oneAssembly('instructions in one method', 100_000, (count) =>
    subject(`${lines(count / 8, (i) => `ldarg.0 brfalse L${i} ${ALLOCATE} L${i}: ldarg.0 neg starg 0`)} ${RETURN}`),
  ),
  locals: oneAssembly('locals in one method', 10_000, (count) => {
    const locals = `.locals init (${times(count, (i) => `object v${i}`).join(',')})`;
    const store = (i: number): string =>
      `ldarg.0 brfalse L${i} newobj instance void ${OBJECT}::.ctor() stloc ${i} L${i}:`;
    return subject(`${locals} ${lines(count, store)} ${lines(count, (i) => `ldloc ${i} pop`)} ${RETURN}`);
  }),
  handlers: oneAssembly('handlers in one method', 10_000, (count) => {
    const raise = (i: number): string => `ldarg.0 brtrue K${i} newobj instance void ${INVALID}::.ctor() throw K${i}:`;
    const guarded = (i: number): string =>
      `.try { ${raise(i)} leave L${i} } catch ${INVALID} { pop leave L${i} } L${i}:`;
    return subject(`${lines(count, guarded)} ${RETURN}`);
  }),
  cases: oneAssembly('cases of one switch', 20_000, (count) => {
    const cases = lines(count, (i) => `L${i}: ${ALLOCATE} br End`);
    return subject(`ldarg.0 switch (${times(count, (i) => `L${i}`).join(',')}) ${cases} End: ${RETURN}`);
  }),
  calls: oneAssembly('calls in a chain', 10_000, (count) => {
    const call = (i: number): string => `ldarg.0 call int32 Subject::M${i}(int32) ret`;
    const link = (i: number): string => method(`M${i}`, i + 1 < count ? call(i + 1) : `${ALLOCATE} ${RETURN}`);
    return subject(call(0), lines(count, link));
  }),
  // The limit on base types is 256.
  ancestors: oneAssembly('classes that extend one another', 250, (count) => {
    const own = (i: number): string => lines(40, (m) => `.method public virtual void M${i}_${m}() { ret }`);
    const level = (i: number): string => overrider(`T${i}`, i > 0 ? `T${i - 1}` : OBJECT, own(i));
    return subject(get(`T${count - 1}`, 'T0')) + lines(count, level);
  }),
  overrides: oneAssembly(
    'overrides of one method',
    100_000,
    (count) => subject(get('T1', 'T0')) + lines(count, (i) => overrider(`T${i}`, i > 0 ? 'T0' : OBJECT)),
  ),
  callers: oneAssembly('overrides, each with a call of any of them', 50_000, (count) => {
    const ask = '.method public static int32 Ask(class T0 a) { ldarg.0 callvirt instance int32 T0::Get() ret }';
    return subject(get('T1', 'T0')) + lines(count, (i) => overrider(`T${i}`, i > 0 ? 'T0' : OBJECT, ask));
  }),
  interfaces: oneAssembly('interfaces of one class', 10_000, (count) => {
    const contract = (i: number): string =>
      `.class public interface abstract I${i} { .method public abstract virtual newslot int32 Get() {} }`;
    const all = times(count, (i) => `I${i}`).join(',');
    return subject(get('T0', 'I0')) + overrider('T0', OBJECT, '', all) + lines(count, contract);
  }),
  assemblies: {
    what: 'small assemblies',
    size: 3000,
    files(count) {
      const call = (i: number): string => `ldarg.0 call int32 [A${i}]N${i}.T::M(int32) ret`;
      const extern = (i: number): string => (i < count ? `.assembly extern A${i} {}` : '');
      const library = (i: number): [string, Uint8Array] => {
        const body = i + 1 < count ? call(i + 1) : `${ALLOCATE} ${RETURN}`;
        const text = `.class public N${i}.T extends ${OBJECT} { ${method('M', body)} }`;
        return [`A${i}.dll`, assembly(`A${i}`, text, extern(i + 1))];
      };
      const main = assembly('Subject', subject(call(0)), extern(0));
      return { 'Subject.dll': main, ...Object.fromEntries(times(count, library)) };
    },
  },
} satisfies Record<string, Shape>;
