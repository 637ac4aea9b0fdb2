/** Seeded programs full of types, for `drivers/TypeFacts.cs` to question the runtime about. */
import fc from 'fast-check';

class Dice {
  readonly #values: number[];

  constructor(seed: number) {
    this.#values = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 100_000 });
  }

  below(bound: number): number {
    return (this.#values.pop() as number) % bound;
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** C#: structs and classes with every kind of layout, nested in and derived from each other. */
export function layoutProgram(seed: number, count: number, isModern: boolean): string {
  const dice = new Dice(seed);
  const plain = [
    'byte',
    'byte',
    'bool',
    'short',
    'char',
    'int',
    'float',
    'long',
    'double',
    'IntPtr',
    'Small',
    'decimal',
  ];
  if (isModern) plain.push('Int128', 'System.Runtime.Intrinsics.Vector256<int>');
  const structs: string[] = [];
  const classes = { Auto: ['object'], Sequential: ['object'], Explicit: ['object'] };
  const fieldType = (): string => {
    if (dice.oneIn(9)) return dice.pick(['object', 'int[]']);
    if (dice.oneIn(12)) return `Pair<${dice.pick(plain)}, ${dice.pick([...plain, 'string'])}>`;
    return structs.length > 0 && dice.oneIn(5) ? dice.pick(structs) : dice.pick(plain);
  };
  const declarations = times(count, (i) => {
    const name = `T${i}`;
    const kind = dice.pick(['Auto', 'Auto', 'Sequential', 'Sequential', 'Explicit'] as const);
    const pack = dice.oneIn(4) ? `, Pack = ${dice.pick([1, 2, 4, 8, 16])}` : '';
    const size = dice.oneIn(5) ? `, Size = ${1 + dice.below(40)}` : '';
    const isStruct = dice.oneIn(2);
    const isInline = isModern && isStruct && kind !== 'Explicit' && size === '' && dice.oneIn(6);
    const fields = times(isInline ? 1 : dice.below(6), (j) => {
      if (kind !== 'Explicit') return `public ${fieldType()} F${j};`;
      const isReference = j === 0 && dice.oneIn(4);
      return `[FieldOffset(${isReference ? 0 : 8 + dice.below(24)})] public ${isReference ? 'object' : dice.pick(plain)} F${j};`;
    });
    const bases = kind === 'Auto' ? Object.values(classes).flat() : [...classes.Sequential, ...classes.Explicit];
    const head = isStruct ? `struct ${name}` : `class ${name} : ${dice.oneIn(2) ? 'object' : dice.pick(bases)}`;
    (isStruct ? structs : classes[kind]).push(name);
    const inline = isInline ? `[System.Runtime.CompilerServices.InlineArray(${1 + dice.below(4)})]` : '';
    return `${inline}[StructLayout(LayoutKind.${kind}${pack}${size})] ${head} { ${fields.join(' ')} }`;
  });
  return [
    'using System; using System.Runtime.InteropServices;',
    'enum Small : short { } struct Pair<A, B> { public A First; public B Second; }',
    ...declarations,
  ].join('\n');
}

const BODY = `{
  call class [System.Runtime]System.Reflection.MethodBase [System.Runtime]System.Reflection.MethodBase::GetCurrentMethod()
  stsfld object Log::Last ret }`;

/** A family's types all have one type parameter, and take it as an argument or give it a reference type. */
function family(dice: Dice, prefix: string): { text: string[]; probes: string[] } {
  const text: string[] = [];
  const interfaces: { name: string; methods: string[]; supers: Instance[] }[] = [];
  const classes: { name: string; methods: string[]; supers: Instance[] }[] = [];
  type Instance = { type: (typeof interfaces)[number]; argument: string };
  const instance = (type: Instance['type']): Instance => ({
    type,
    argument: dice.pick(['!0', '!0', 'string', 'object']),
  });
  const spell = ({ type, argument }: Instance): string => `class ${type.name}<${argument}>`;
  const closure = (direct: Instance[]): Instance[] =>
    direct.flatMap((one) => [
      one,
      ...closure(
        one.type.supers.map(({ type, argument }) => ({ type, argument: argument.replace('!0', one.argument) })),
      ),
    ]);
  const distinct = (instances: Instance[]): Instance[] => [
    ...new Map(instances.map((one) => [spell(one), one])).values(),
  ];
  const overrides = (supers: Instance[], flags: () => string, odds: number): string[] =>
    distinct(closure(supers)).flatMap((owner, i) =>
      owner.type.methods.flatMap((method, j) => {
        if (!dice.oneIn(odds)) return [];
        const isStatic = method.startsWith('S');
        const own = `Impl${i}_${j}_${text.length}${method.slice(1).replace('!0', owner.argument)}`;
        const target = `.override method ${isStatic ? '' : 'instance '}void ${spell(owner)}::${method}`;
        const head = isStatic ? 'public static' : flags();
        return [
          `.method ${head} void ${own} ${head.includes('abstract') ? `{ ${target} }` : BODY.replace('{', `{ ${target}`)}`,
        ];
      }),
    );

  for (let i = 0; i < 4; i++) {
    const supers = distinct(interfaces.filter(() => dice.oneIn(2)).map(instance));
    const methods = ['A()', 'B(!0)', 'S()'].filter(() => dice.oneIn(2));
    const declared = methods.map((method) => {
      const flags = method.startsWith('S') ? 'static virtual' : 'newslot virtual';
      return dice.oneIn(3)
        ? `.method public abstract ${flags} void ${method} {}`
        : `.method public ${flags} void ${method} ${BODY}`;
    });
    const bodies = overrides(supers, () => `private final virtual${dice.oneIn(8) ? ' abstract' : ''}`, 3);
    const name = `${prefix}I${i}`;
    const list = supers.length === 0 ? '' : `implements ${supers.map(spell)}`;
    text.push(`.class public interface abstract ${name}<-T> ${list} { ${[...declared, ...bodies].join('\n')} }`);
    interfaces.push({ name, methods, supers });
  }
  for (let i = 0; i < 5; i++) {
    const base = i === 0 ? [] : [instance(classes[Math.max(0, i - 1 - dice.below(2))])];
    const own = distinct(times(dice.below(4), () => instance(dice.pick(interfaces))));
    const methods = ['A()', 'B(!0)', 'B(string)', 'B(object)'].filter(() => dice.oneIn(2));
    const declared = methods.map((method) => {
      const flags = dice.oneIn(3) ? `${dice.oneIn(4) ? 'family' : 'public'} newslot` : 'public';
      return `.method ${flags} virtual void ${method} ${BODY}`;
    });
    const bodies = overrides([...base, ...own], () => 'public newslot virtual', 7);
    // An override that stands in for another slot too.
    const inherited = closure(base).filter(({ type }) => classes.includes(type) && type.methods.includes('A()'));
    if (inherited.length > 0 && dice.oneIn(3)) {
      const target = `.override method instance void ${spell(dice.pick(inherited))}::A()`;
      bodies.push(`.method public ${dice.pick(['newslot', ''])} virtual void C() ${BODY.replace('{', `{ ${target}`)}`);
    } else if (dice.oneIn(3)) bodies.push(`.method public virtual void C() ${BODY}`);
    const name = `${prefix}C${i}`;
    const list = own.length === 0 ? '' : `implements ${own.map(spell)}`;
    const parent = base.map(spell)[0] ?? '[System.Runtime]System.Object';
    text.push(`.class public ${name}<T> extends ${parent} ${list} { ${[...declared, ...bodies].join('\n')} }`);
    classes.push({ name, methods, supers: [...base, ...own] });
  }
  const probes = [...interfaces, ...classes].flatMap((type) =>
    ['string', 'object'].map((argument) => spell({ type, argument })),
  );
  return { text, probes };
}

/** IL: small families of interfaces and classes that override each other in every way. The runtime refuses some. */
export function dispatchProgram(seed: number, count: number): string {
  const dice = new Dice(seed);
  const families = times(count, (i) => family(dice, `F${i}`));
  const probes = families.flatMap(({ probes }) => probes).map((type, i) => `.field public static ${type} P${i}`);
  return [
    '.assembly extern System.Runtime { } .assembly Dispatch { }',
    '.class public Log extends [System.Runtime]System.Object { .field public static object Last }',
    ...families.flatMap(({ text }) => text),
    `.class public Probe extends [System.Runtime]System.Object { ${probes.join('\n')} }`,
  ].join('\n');
}
