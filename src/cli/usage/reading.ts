import { collect, collectPaths, type Define, examples, INPUTS, onePath, wholeNumber, withSelectors } from './flags.ts';

/** Tools print tokens as eight hexadecimal digits, often with no `0x`. */
function token(text: string): number {
  return wholeNumber(/^[\da-f]{8}$/i.test(text) ? `0x${text}` : text);
}

/** The commands that show what is in files. */
export function defineReading(command: Define): void {
  withSelectors(
    command(
      'info',
      'identity and summary of each file (the default command)',
      examples('info Shop.dll', 'info app.jar', 'info publish/ --json', 'info app.jar --type Cart'),
    )
      .argument('<inputs...>', INPUTS, collectPaths)
      .option('--brief', 'one line for each file'),
  );
  withSelectors(
    command(
      'list',
      'types and members, with their attributes or annotations',
      examples('list Shop.dll', "list app.jar --type 'com.acme.*' --types-only", "list Shop.dll --method 'Get*'"),
    )
      .argument('<inputs...>', INPUTS, collectPaths)
      .option('--public', 'only what is public or protected')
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
        'disasm Shop.dll --method Cart::Total --stack',
      ),
    )
      .argument('<inputs...>', INPUTS, collectPaths)
      .option('--stack', 'show the types on the stack after each instruction, and mark allocations')
      .option('-v, --verbose', 'JVM: what javap -v -p prints, not javap -c -p')
      .option('-c', 'as in javap, but always on: code')
      .option('-p', 'as in javap, but always on: private members')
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
      .argument('<file>', 'an assembly, a Portable PDB or a class file', onePath)
      .argument('[name]', 'a name or number: TypeDef, 6, 0x0A, FieldDef, #Strings; without it, every row count')
      .option('--token <token>', 'one row, or one pool entry, and what it points at', token),
  );
  withSelectors(
    command(
      'stats',
      'counts, an opcode histogram, and what takes the space',
      examples('stats app.jar', 'stats bin/ --json', "stats Shop.dll --type 'Shop.Billing.*'"),
    ).argument('<inputs...>', INPUTS, collectPaths),
  );
  withSelectors(
    command(
      'explain',
      'what each byte of a file is',
      examples('explain Cart.class', 'explain Shop.dll --at 0x1a4', "explain 'app.jar!/com/acme/Cart.class' --json"),
    )
      .argument('<file>', 'an assembly, a Portable PDB or a class file, even a damaged one', onePath)
      .option('--at <offset>', 'only the structure that holds this offset', wholeNumber),
  );
  command(
    'resources',
    "list or extract resources, and a container's other files",
    examples(
      'resources Shop.dll',
      "resources app.jar --name '*.properties' --extract out",
      'resources single-file-app --extract out',
    ),
  )
    .argument('<inputs...>', INPUTS, collectPaths)
    .option('--name <glob>', 'only resources of this name (repeatable)', collect)
    .option('--extract <folder>', 'write them into this folder');
}
