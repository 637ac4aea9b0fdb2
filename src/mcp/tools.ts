/** One row for each tool. The parameters go to the report of that command, as the flags of the same names do. */
import * as z from 'zod';
import { FIND_KINDS, USE_KINDS } from '../analysis/references/results.ts';
import type { GuestOptions } from '../reports/guest/options.ts';
import type { ReportName } from '../reports/report.ts';
import { budget, flag, INPUTS, list, numeral, type Parameters, REF, RELEASE, SELECTORS, text } from './parameters.ts';

export interface Tool {
  readonly description: string;
  readonly parameters: Parameters;
  /** For a parameter, those that mean nothing beside it. */
  readonly conflicts?: Readonly<Record<string, readonly string[]>>;
}

const MANY_FILES = { ...INPUTS, ...SELECTORS, ...REF, ...RELEASE };
const ONE_FILE = {
  file: z.string().describe('An assembly, a Portable PDB or a class file, also as app.jar!/com/acme/Cart.class'),
  type: list('Picks the file that has this type, when file is a jar or a folder'),
};

export const READING_TOOLS: Readonly<Record<Exclude<ReportName, 'asm' | 'edit'>, Tool>> = {
  info: {
    description:
      'What a compiled file is: name, versions, target framework or Java release, Debug or Release, and references. On a folder, each file in it.',
    parameters: { ...MANY_FILES, brief: flag('One line for each file: to see what a folder holds') },
  },
  list: {
    description:
      'Types and members, with source-like signatures, attributes and annotations. Give public for the API of a library, type for one type, or typesOnly for an overview.',
    parameters: {
      ...MANY_FILES,
      public: flag('Only what is public or protected'),
      typesOnly: flag('Leave the members out'),
    },
  },
  find: {
    description:
      'Search the names of types and members, string literals, and attributes or annotations. Use it when you do not know the exact name or which file has it. For the users of a member, use refs.',
    parameters: {
      pattern: z
        .string()
        .describe('Plain text is found anywhere. A glob with * or ? must match all of a name or string'),
      ...MANY_FILES,
      kind: list('Only these kinds', z.enum(FIND_KINDS)),
      regex: flag('The pattern is a JavaScript regular expression'),
      ignoreCase: flag('Letter case does not matter'),
    },
  },
  refs: {
    description:
      'Who uses a method, field or type, with source lines: callers, reads and writes, instantiations, subtypes, overrides. With callees, what it uses. Give method, field or type. Uses are found in the inputs; the thing itself may be defined elsewhere.',
    parameters: {
      ...MANY_FILES,
      type: list('The types to look for, or with method or field, their types'),
      method: list('The methods to look for: Cart::Add, Cart::Add(string, int)'),
      field: list('The fields, properties or events to look for: Cart::count'),
      kind: list(
        'Only these uses. Subtypes are extends and implements; reference is a method reference',
        z.enum(USE_KINDS),
      ),
      callers: flag('Only calls, method references and instantiations'),
      callees: flag('What it uses, instead of what uses it'),
      depth: z
        .union([z.int().min(1), z.literal('all').transform(() => Number.MAX_SAFE_INTEGER)])
        .optional()
        .describe('Follow calls this many levels, or all (default 1)'),
    },
    conflicts: { callers: ['callees', 'kind'] },
  },
  disasm: {
    description:
      "The bytecode of methods: ILAsm text for .NET, javap's for the JVM. Give method or type, as a whole library is very long.",
    parameters: {
      ...MANY_FILES,
      stack: flag('Show the types on the stack after each instruction, and mark allocations'),
      verbose: flag('JVM: as javap -v, with the constant pool and all attributes'),
      pdb: flag('.NET: false leaves out source lines and local names'),
    },
  },
  allocs: {
    description:
      'Where code allocates on the heap (boxing, closures, arrays, strings), without running it. With from, follows calls and gives each method a verdict: none, allocates or unknown. Without it, lists the sites in the selected methods alone.',
    parameters: {
      ...MANY_FILES,
      from: list('Follow calls from these methods: Cart::Total'),
      allowGrowth: flag('Allow allocations that only grow a collection, a buffer or a pool'),
      runtime: z.enum(['coreclr', 'mono']).optional().describe('.NET: whose sizes (default: mono for Unity)'),
      verbose: flag('With from, also the sites that run once or before a throw'),
    },
    conflicts: { from: ['method'] },
  },
  deps: {
    description:
      'What the inputs depend on, and why. With missing, what would fail to link at run time (NoSuchMethodError, MissingMethodException) and types defined twice.',
    parameters: {
      ...INPUTS,
      by: z.enum(['library', 'package', 'type']).optional().describe('Default library. A namespace is a package'),
      why: text('Show the references that lead to this library, package or type'),
      type: list('Only what these types need'),
      format: z.enum(['dot', 'mermaid']).optional().describe('Give a graph'),
      missing: flag('List what would fail to link'),
      verbose: flag('With missing, list every place'),
      printModuleDeps: flag('JVM: list the JDK modules that are needed, for jlink'),
      ...REF,
      ...RELEASE,
    },
    conflicts: { missing: ['by', 'why', 'format'], printModuleDeps: ['by', 'why', 'format', 'missing', 'type'] },
  },
  diff: {
    description:
      'How the public API changed between two versions of a library, which changes break compiled clients, and the semantic version step. The worst come first.',
    parameters: {
      old: z
        .string()
        .describe('The earlier version: a .dll, .jar, folder, .nupkg, or one framework of it: x.nupkg!/lib/net45'),
      new: z.string().describe('The later version'),
      ...SELECTORS,
      exclude: list('Leave out these types: *.internal.*'),
      excludeMarked: list('Leave out what has this attribute or annotation'),
      internals: flag('Count what is internal or package-private as API too'),
      strict: flag('Changes that break recompiling or change behaviour call for a major version too'),
      verbose: flag('Also list changes that no client notices'),
      markdown: flag('Give Markdown, for release notes'),
      ...REF,
      ...RELEASE,
      oldRef: list('As ref, for old alone'),
      newRef: list('As ref, for new alone'),
    },
  },
  verify: {
    description:
      'Check that files are valid: structure rules, and the types on the stack in every method. Explains a VerifyError or an InvalidProgramException.',
    parameters: {
      ...MANY_FILES,
      unverifiable: flag('.NET: also list IL that is valid but cannot be proved type-safe'),
      verbose: flag('List every missing reference'),
    },
  },
  stats: {
    description:
      'Counts of types, methods and instructions, what takes the space, the largest methods, and an opcode histogram.',
    parameters: { ...INPUTS, ...SELECTORS, ...RELEASE },
  },
  resources: {
    description:
      "The names and sizes of an assembly's resources, and of the files in a jar or a package that are not classes.",
    parameters: { ...INPUTS, name: list('Only these names: *.properties') },
  },
  tables: {
    description:
      "The raw structures of one file: a .NET metadata table or heap, or a class file's constant pool. With no table and no token, the tables that there are. To learn what a token stands for, give token.",
    parameters: {
      ...ONE_FILE,
      table: text('TypeDef, MethodDef, AssemblyRef, #US, #Strings, constant_pool, or a number'),
      token: numeral('One row and what it points at: a token such as 0x06000001, or a pool index'),
      ...REF,
    },
  },
  explain: {
    description:
      'What each byte of one file is, even a damaged one. Give at for the offset that an error names, as a whole file is very long.',
    parameters: { ...ONE_FILE, at: numeral('Only the structure that holds this file offset: 0x1a4') },
  },
};

function running(steps: number, kilobytes: number): Parameters {
  return {
    file: z.string().describe('An assembly, a single-file application, a folder with one program, or .il source'),
    method: text('Run this method and give its result: Maths::Gcd, Parse<long>(string). Default: the entry point'),
    args: list("The program's arguments, or the method's, as they would be typed: 12, true, some text"),
    stdin: text('All of standard input'),
    allocs: flag('Count the objects and bytes that are allocated, by site and type'),
    seed: z.int().min(0).max(0x7fff_ffff).optional().describe('Make random numbers repeatable'),
    timeout: z.number().positive().max(120).default(10).describe('Budget of time, in seconds'),
    maxSteps: budget("Budget of instructions, the class library's included", steps, 100_000_000_000),
    maxMemory: budget('Budget of live memory, in MB', 256, 2048),
    maxOutput: budget('Budget of output, in KB', kilobytes, 4096),
    ...REF,
  };
}

export const RUNNING_TOOLS: Readonly<Record<GuestOptions['command'], Tool>> = {
  run: {
    description:
      'Run a .NET program or one method in a sandbox with no files and no network, and give its exit status, output and result. Not for the JVM.',
    parameters: {
      ...running(1_000_000_000, 256),
      check: flag('Run nothing: list what the code can reach and the engine lacks'),
    },
    conflicts: { check: ['allocs'] },
  },
  trace: {
    description:
      'As run, but showing each instruction with the stack after it. For anything long, narrow it with method, only or steps. .NET only.',
    parameters: {
      ...running(100_000_000, 256),
      only: list('Show only these methods, and step over all others: Cart::*'),
      steps: z
        .array(z.int().min(0))
        .length(2)
        .refine(([first, last]) => first <= last, 'The first step must not come after the last.')
        .optional()
        .describe('The first and the last step to show, from 0. The run ends after them'),
      library: flag('Step into the class library too'),
    },
  },
};
