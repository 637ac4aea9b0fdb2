/** The commands, their flags and their help. */
import { Command, InvalidArgumentError } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import type { Options, ReportName } from './report.ts';

const INPUTS = 'files, folders, containers, app.jar!/entry, or - for standard input';

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function wholeNumber(text: string): number {
  if (!/^(0x[\da-f]+|#?\d+)$/i.test(text)) throw new InvalidArgumentError('Give a whole number, such as 420 or 0x1a4.');
  return Number(text.replace('#', ''));
}

/** Tools print tokens as eight hexadecimal digits, often with no `0x`. */
function token(text: string): number {
  return wholeNumber(/^[\da-f]{8}$/i.test(text) ? `0x${text}` : text);
}

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  bytelens ${line}`).join('\n')}`;
}

function withSelectors(command: Command): Command {
  return command
    .option('--type <glob>', 'only these types: Cart, com.acme.*, List<T>, Map$Entry (repeatable)', collect)
    .option('--method <glob>', "only these methods: Add, Cart::Add, 'Cache<int>::Get(string)' (repeatable)", collect);
}

export function createProgram(start: (options: Options) => Promise<void>): Command {
  const program = new Command('bytelens')
    .description('Shows what is in .NET assemblies and JVM class files. Needs no .NET and no JDK.')
    .usage('[command] <inputs...> [options]')
    .version(packageJson.version)
    .exitOverride()
    .addHelpText(
      'after',
      `${examples('app.jar', 'list Shop.dll --type Cart', 'disasm Shop.dll --method Cart::Total', 'disasm -v Cart.class')}

Exit status: 0 done; 2 wrong usage, or input that is unreadable or damaged.`,
    );

  function command(name: ReportName, summary: string, help: string): Command {
    const subcommand = program
      .command(name, { isDefault: name === 'info' })
      .description(summary)
      .addHelpText('after', help);
    return subcommand
      .option('--json', 'print one JSON document')
      .option('--ref <path>', 'also look for references in this file, folder or container (repeatable)', collect)
      .option('--release <number>', 'read multi-release jars as this Java release would', wholeNumber)
      .action(() => {
        const { type: types, method: methods, ref: refs, name: names, ...flags } = subcommand.opts();
        const [inputs, table] = subcommand.processedArgs;
        return start({ ...flags, command: name, inputs: [inputs].flat(), table, types, methods, refs, names });
      });
  }

  withSelectors(
    command(
      'info',
      'identity and summary of each file (the default command)',
      examples('info Shop.dll', 'info app.jar', 'info publish/ --json', 'info app.jar --type Cart'),
    ).argument('<inputs...>', INPUTS),
  );
  withSelectors(
    command(
      'list',
      'types and members, with readable signatures, attributes and annotations',
      examples('list Shop.dll', "list app.jar --type 'com.acme.*' --types-only", "list Shop.dll --method 'Get*'"),
    )
      .argument('<inputs...>', INPUTS)
      .option('--types-only', 'leave the members out'),
  );
  withSelectors(
    command(
      'disasm',
      "code: ILAsm text for .NET, and javap's text for the JVM",
      examples(
        'disasm Shop.dll > Shop.il',
        "disasm Shop.dll --method 'Cart::Add(string, int)'",
        'disasm -v app.jar --type Cart',
      ),
    )
      .argument('<inputs...>', INPUTS)
      .option('-v, --verbose', 'JVM: what javap -v -p prints, not javap -c -p')
      .option('--no-pdb', '.NET: leave out source lines and local names'),
  );
  withSelectors(
    command(
      'tables',
      'raw structures: metadata tables, heaps, the constant pool',
      examples(
        'tables Shop.dll',
        'tables Shop.dll MethodDef',
        "tables Shop.dll '#US'",
        'tables Shop.dll --token 0x0a000001',
        'tables Cart.class constant_pool',
      ),
    )
      .argument('<file>', 'an assembly, a Portable PDB or a class file')
      .argument('[name]', 'a name or number: TypeDef, 6, 0x0A, FieldDef, #Strings; without it, every row count')
      .option('--token <token>', 'one row, or one pool entry, and what it points at', token),
  );
  withSelectors(
    command(
      'stats',
      'counts, an opcode histogram, and what takes the space',
      examples('stats app.jar', 'stats bin/ --json', "stats Shop.dll --type 'Shop.Billing.*'"),
    ).argument('<inputs...>', INPUTS),
  );
  withSelectors(
    command(
      'explain',
      'what each byte of a file is',
      examples('explain Cart.class', 'explain Shop.dll --at 0x1a4', "explain 'app.jar!/com/acme/Cart.class' --json"),
    )
      .argument('<file>', 'an assembly, a Portable PDB or a class file, even a damaged one')
      .option('--at <offset>', 'only the structure that holds this offset', wholeNumber),
  );
  command(
    'resources',
    "an assembly's resources and a container's other files: list or extract them",
    examples(
      'resources Shop.dll',
      "resources app.jar --name '*.properties' --extract out",
      'resources single-file-app --extract out',
    ),
  )
    .argument('<inputs...>', INPUTS)
    .option('--name <glob>', 'only resources of this name (repeatable)', collect)
    .option('--extract <folder>', 'write them into this folder');
  return program;
}
