/** Writes a program of random arithmetic, conversion and control-flow methods in IL, which prints what each gives. */

const TYPES = ['int32', 'int64', 'native int', 'float32', 'float64'] as const;
type NumberType = (typeof TYPES)[number];

const INTEGERS = [0n, 1n, 2n, 3n, 10n, 31n, 32n, 63n, 127n, 128n, 255n, 256n, 32767n, 65535n, 1000000007n].concat(
  [24n, 31n, 32n, 53n, 62n, 63n].flatMap((bits) => [(1n << bits) - 1n, 1n << bits, (1n << bits) + 1n]),
  [(1n << 60n) + (1n << 36n) + 1n, (1n << 63n) + (1n << 39n) + 1n],
);
const FLOATS = [
  0,
  0.5,
  0.999,
  1.5,
  255.9,
  256,
  65535.5,
  2 ** 31 - 0.5,
  2 ** 32 - 0.5,
  1e30,
  1e300,
  5e-324,
  1 / 0,
  0 / 0,
];
const FLOAT_OPERATIONS = ['add', 'sub', 'mul', 'div', 'rem'];
const INTEGER_OPERATIONS = [...FLOAT_OPERATIONS, 'add', 'sub', 'mul', 'and', 'or', 'xor', 'div.un', 'rem.un'];
const CHECKED_OPERATIONS = ['add', 'sub', 'mul'].flatMap((name) => [`${name}.ovf`, `${name}.ovf.un`]);
const BRANCHES = ['beq', 'bge', 'bgt', 'ble', 'blt', 'bne.un', 'bge.un', 'bgt.un', 'ble.un', 'blt.un'];
const TARGETS = { int32: ['i1', 'u1', 'i2', 'u2', 'i4', 'u4'], int64: ['i8', 'u8'], 'native int': ['i', 'u'] };
/** One local of each type, then these. */
const FUEL = TYPES.length;
const RESULT = FUEL + 1;
const CALLS_PER_METHOD = 6;

class Generator {
  #state: number;
  #labels = 0;

  constructor(seed: number) {
    this.#state = seed;
  }

  below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  constant(type: NumberType): string {
    const random = (BigInt(this.below(2 ** 32)) << 32n) | BigInt(this.below(2 ** 32));
    const integer =
      (this.below(3) === 0 ? random >> BigInt(this.below(64)) : this.pick(INTEGERS)) * this.pick([1n, 1n, -1n]);
    if (type === 'int32') return `ldc.i4 ${BigInt.asIntN(32, integer)}`;
    if (!type.startsWith('float'))
      return `ldc.i8 0x${BigInt.asUintN(64, integer).toString(16)}${type === 'int64' ? '' : ' conv.i'}`;
    const float = this.below(2) === 0 ? Number(integer) : this.pick(FLOATS) * this.pick([1, -1]);
    const bytes = Buffer.from(Float64Array.of(float).buffer).toString('hex').replace(/../g, '$& ');
    return `ldc.r8 (${bytes})${type === 'float32' ? ' conv.r4' : ''}`;
  }

  conversion(type: NumberType, depth: number): string {
    const from = this.pick(TYPES);
    const isFromFloat = from.startsWith('float');
    const value = this.expression(from, depth);
    if (type === 'float32' || type === 'float64') {
      return `${value} ${!isFromFloat && this.below(2) === 0 ? 'conv.r.un ' : ''}conv.r${type === 'float32' ? 4 : 8}`;
    }
    const target = this.pick(TARGETS[type]);
    return `${value} conv.${this.below(6) > 0 ? target : `ovf.${target}${this.pick(['', '.un'])}`}`;
  }

  operands(depth: number): string {
    const type = this.pick(TYPES);
    return `${this.expression(type, depth)} ${this.expression(type, depth)}`;
  }

  expression(type: NumberType, depth: number): string {
    const local = TYPES.indexOf(type);
    if (depth === 0) return this.below(3) === 0 ? this.constant(type) : `${this.pick(['ldarg', 'ldloc'])} ${local}`;
    const part = (of = type) => this.expression(of, this.below(depth));
    const isFloat = type.startsWith('float');
    const choice = this.below(14);
    if (choice < 3) return this.conversion(type, depth - 1);
    if (choice === 3) return `${part()} ${isFloat ? 'neg' : this.pick(['neg', 'not'])}`;
    if (choice === 4) return `${part()} dup stloc ${local}`;
    if (choice === 5) {
      const label = `c${this.#labels++}`;
      return `${this.operands(depth - 1)} ${this.pick(BRANCHES)} ${label} ${part()} br ${label}e ${label}: ${part()} ${label}e:`;
    }
    if (isFloat) return `${part()} ${part()} ${this.pick(FLOAT_OPERATIONS)}`;
    if (choice === 6)
      return `${part()} ${part('int32')} ldc.i4 ${type === 'int32' ? 31 : 63} and ${this.pick(['shl', 'shr', 'shr.un'])}`;
    if (choice === 7)
      return `${part()} ldc.i4 ${this.below(type === 'int32' ? 32 : 64)} ${this.pick(['shl', 'shr', 'shr.un'])}`;
    if (choice === 10 && type === 'int64')
      return `${part()} ldc.i8 ${2 ** this.below(33)} ${this.pick(['div', 'rem', 'div.un', 'rem.un'])}`;
    if (choice === 8 && type === 'int32')
      return `${this.operands(depth - 1)} ${this.pick(['ceq', 'cgt', 'cgt.un', 'clt', 'clt.un'])}`;
    return `${part()} ${part()} ${this.pick(choice === 9 ? CHECKED_OPERATIONS : INTEGER_OPERATIONS)}`;
  }

  /** Blocks jump anywhere, so most graphs are irreducible. Each spends fuel, which ends the loops. */
  method(name: string): string {
    const count = 1 + this.below(7);
    const target = () => `b${this.below(count + 1)}`;
    const blocks = Array.from({ length: count }, (_, i) => {
      const type = this.pick(TYPES);
      const assignment = `${this.expression(type, 1 + this.below(3))} stloc ${TYPES.indexOf(type)}`;
      const handler = `catch [System.Runtime]System.ArithmeticException { call int32 Kind(object) ldloc 0 add stloc 0 leave ${target()} }`;
      const guarded = `.try { ${assignment} leave g${i} } ${this.below(3) > 0 ? handler : 'finally { ldloc 0 not stloc 0 endfinally }'} g${i}:`;
      const exit = this.pick([
        () => '',
        () => `${this.operands(1)} ${this.pick(BRANCHES)} ${target()}`,
        () =>
          `${this.expression(this.pick(['int32', 'int64'] as const), 1)} ${this.pick(['brtrue', 'brfalse'])} ${target()}`,
        () => `${this.expression('int32', 1)} ldc.i4.3 and switch (${target()}, ${target()}, ${target()})`,
      ])();
      return `b${i}: ldloc ${FUEL} ldc.i4.1 add dup stloc ${FUEL} ldc.i4 20 bgt b${count}\n${this.below(3) === 0 ? guarded : assignment}\n${exit}`;
    });
    const digest = ['conv.i8', '', 'conv.i8', 'conv.r8 call int64 Bits(float64)', 'call int64 Bits(float64)'].map(
      (toLong, i) => `ldloc ${RESULT} ldc.i8 1000003 mul ldloc ${i} ${toLong} add stloc ${RESULT}`,
    );
    return `.method static int64 ${name}(${TYPES}) noinlining { .maxstack 32 .locals init (${TYPES}, int32, int64)
      ${TYPES.map((_, i) => `ldarg ${i} stloc ${i}`).join(' ')}
      ${blocks.join('\n')}
      b${count}: ${digest.join(' ')} ldloc ${RESULT} ret }`;
  }
}

const PRELUDE = `
.assembly extern System.Runtime { .publickeytoken = (B0 3F 5F 7F 11 D5 0A 3A) .ver 10:0:0:0 }
.assembly extern System.Console { .publickeytoken = (B0 3F 5F 7F 11 D5 0A 3A) .ver 10:0:0:0 }
.assembly Generated {}
.method static int32 Kind(object) { ldarg.0 isinst [System.Runtime]System.OverflowException ldnull ceq ldc.i4.1 add ret }
// The bits of a NaN are not specified.
.method static int64 Bits(float64) { ldarg.0 ldarg.0 beq number ldc.i8 1 ret number: ldarga 0 ldind.i8 ret }
.method static void Show(string, native int, ${TYPES}) {
  .locals init (int64)
  .try { ${TYPES.map((_, i) => `ldarg ${i + 2}`).join(' ')} ldarg.1 calli int64(${TYPES}) stloc.0 leave done }
  catch [System.Runtime]System.ArithmeticException { call int32 Kind(object) conv.i8 stloc.0 leave done }
  done: ldarg.0 call void [System.Console]System.Console::Write(string)
  ldloc.0 call void [System.Console]System.Console::WriteLine(int64) ret
}`;

export function generateProgram(seed: number, methodCount: number): string {
  const generator = new Generator(seed);
  const names = Array.from({ length: methodCount }, (_, i) => `M${i}`);
  const callers = names.map((name) => {
    const calls = Array.from({ length: CALLS_PER_METHOD }, () => {
      const values = TYPES.map((type) => generator.constant(type)).join(' ');
      return `ldstr "${name} " ldftn int64 ${name}(${TYPES}) ${values} call void Show(string, native int, ${TYPES})`;
    });
    return `${generator.method(name)}\n.method static void Call${name}() { ${calls.join('\n')} ret }`;
  });
  const main = `.method static void Main() { .entrypoint ${names.map((name) => `call void Call${name}()`).join('\n')} ret }`;
  return [PRELUDE, ...callers, main].join('\n');
}
