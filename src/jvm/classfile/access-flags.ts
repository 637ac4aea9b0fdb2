/** Every flag bit by a plain name. Some bits mean different things on a class, a field and a method. */
export const Access = {
  public: 0x0001,
  private: 0x0002,
  protected: 0x0004,
  static: 0x0008,
  final: 0x0010,
  super: 0x0020,
  synchronized: 0x0020,
  open: 0x0020,
  transitive: 0x0020,
  volatile: 0x0040,
  bridge: 0x0040,
  staticPhase: 0x0040,
  transient: 0x0080,
  varargs: 0x0080,
  native: 0x0100,
  interface: 0x0200,
  abstract: 0x0400,
  strict: 0x0800,
  synthetic: 0x1000,
  annotation: 0x2000,
  enum: 0x4000,
  module: 0x8000,
  mandated: 0x8000,
} as const;

/** A method with either of these neither overrides nor is overridden. */
export const NOT_VIRTUAL = Access.private | Access.static;
export const VISIBLE_OUTSIDE = Access.public | Access.protected;

type AccessTable = Readonly<Record<string, number>>;

function table(...names: (keyof typeof Access)[]): AccessTable {
  const spell = (name: string): string => `ACC_${name === 'staticPhase' ? 'STATIC_PHASE' : name.toUpperCase()}`;
  return Object.fromEntries(names.map((name) => [spell(name), Access[name]]));
}

const MEMBER = ['public', 'private', 'protected', 'static', 'final'] as const;
const KINDS = ['interface', 'abstract', 'synthetic', 'annotation', 'enum'] as const;

/** The specification's flag names in each context, in the order in which `javap` lists them. */
export const ACCESS_FLAGS = {
  class: table('public', 'final', 'super', ...KINDS, 'module'),
  innerClass: table(...MEMBER, ...KINDS),
  field: table(...MEMBER, 'volatile', 'transient', 'synthetic', 'enum'),
  method: table(...MEMBER, 'synchronized', 'bridge', 'varargs', 'native', 'abstract', 'strict', 'synthetic'),
  parameter: table('final', 'mandated', 'synthetic'),
  module: table('open', 'mandated', 'synthetic'),
  requires: table('transitive', 'staticPhase', 'synthetic', 'mandated'),
  exports: table('mandated', 'synthetic'),
} as const;

const MODIFIERS = {
  class: ['public', 'final', 'abstract'],
  innerClass: [...MEMBER, 'abstract'],
  field: [...MEMBER, 'volatile', 'transient'],
  method: [...MEMBER, 'synchronized', 'native', 'abstract', 'strict'],
} as const;

/** By context, then by flags. Few combinations occur. */
const MODIFIER_TEXTS = { class: new Map(), innerClass: new Map(), field: new Map(), method: new Map() };

/** The Java keywords that the flags stand for, each followed by a space. An interface is not called abstract. */
export function modifiers(flags: number, context: keyof typeof MODIFIERS): string {
  const known: Map<number, string> = MODIFIER_TEXTS[context];
  let text = known.get(flags);
  if (text === undefined) {
    const isInterface = (context === 'class' || context === 'innerClass') && flags & Access.interface;
    const shown = isInterface ? flags & ~Access.abstract : flags;
    const names = MODIFIERS[context].filter((name) => shown & Access[name]);
    text = names.map((name) => (name === 'strict' ? 'strictfp ' : `${name} `)).join('');
    known.set(flags, text);
  }
  return text;
}
