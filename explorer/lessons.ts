/** The built-in examples. Their files are under examples/, and links name them by `id`, which must never change. */
import type { Place } from './place.ts';

export interface Point {
  readonly title: string;
  readonly text: string;
  readonly place: Place;
}

export interface Lesson {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  /** A few lines for its card. */
  readonly glimpse: readonly string[];
  /** From examples/ on. */
  readonly files: readonly string[];
  /** What to look at, in order. The lesson opens at the first. */
  readonly points: readonly Point[];
}

/** The PDB names the locals, and leads from each instruction to its line. */
function withSource(stem: string, language: string): string[] {
  return ['dll', 'pdb', language].map((extension) => `${stem}.${extension}`);
}

function atStep(step: number, title: string, text: string): Point {
  return { title, text, place: { view: 'stepper', step: `${step}` } };
}

function inLibrary(place: Place, title: string, text: string): Point {
  return { title, text, place: { file: 'Library.dll', ...place } };
}

function atByte(at: string, size: number, title: string, text: string): Point {
  return { title, text, place: { view: 'bytes', at, size: `${size}` } };
}

// biome-ignore format: one point a line
export const LESSONS: readonly Lesson[] = [
  {
    id: 'stack',
    title: 'The evaluation stack',
    summary: 'Constants, arguments, locals and ret, with .maxstack and .locals init.',
    glimpse: ['ldarg.0', 'ldarg.1', 'add'],
    files: withSource('lessons/Stack', 'il'),
    points: [
      atStep(0, 'Constants', 'CIL has no registers: each instruction pushes onto a stack or pops from it. ldc pushes a constant. Press → to step.'),
      atStep(3, 'Arguments', 'The call moved both values into a new frame, as its arguments. .locals init has already set the local to zero.'),
      atStep(4, '.maxstack', 'Two values are the most that this method ever has on its stack, which is what .maxstack 2 promises.'),
      atStep(6, 'Locals', 'stloc pops a value into a local, and ldloc pushes a copy of it.'),
      atStep(10, 'ret', "ret takes the one value that is left, and puts it on the caller's stack."),
    ],
  },
  {
    id: 'boxing',
    title: 'Boxing and unboxing',
    summary: 'Watch a struct being copied to the heap, and a pointer going into the copy.',
    glimpse: ['ldloc.0', 'box Point', 'unbox Point'],
    files: withSource('lessons/Boxing', 'il'),
    points: [
      atStep(0, 'A struct', 'A Point lives in the frame itself, and setting its field touches no heap. Press → to step.'),
      atStep(4, 'box', 'box copies the value into a new object: 16 bytes of header, and 8 for X and Y.'),
      atStep(8, 'Two copies', 'The local is now 99, and the box still has 7. They have been separate since the box was made.'),
      atStep(10, 'unbox', 'unbox copies nothing. It gives a managed pointer to the value inside the box, through which ldfld reads.'),
    ],
  },
  {
    id: 'casts',
    title: 'castclass and unbox.any',
    summary: 'One checks a reference and keeps it. The other copies a value out.',
    glimpse: ['castclass IComparable', 'unbox.any int32', 'unbox.any int64'],
    files: withSource('lessons/Casts', 'il'),
    points: [
      atStep(0, 'A boxed int', 'The number 42 is boxed, and kept as an object. Press → to step.'),
      atStep(4, 'castclass', 'castclass only checks the type. Both locals end up pointing at the one box.'),
      atStep(7, 'unbox.any', 'unbox.any checks the type too, and then copies the value onto the stack. No arrow leads from it.'),
      atStep(10, 'No conversion', 'Neither converts: a boxed int is not a long, so this one throws.'),
    ],
  },
  {
    id: 'creating',
    title: 'newobj and initobj',
    summary: 'Three ways to get a fresh value, of which only one allocates.',
    glimpse: ['newobj Crate::.ctor', 'newobj Label::.ctor', 'initobj Label'],
    files: withSource('lessons/Creating', 'il'),
    points: [
      atStep(0, 'Start', 'Crate is a class and Label is a struct, each with one field. Press → to step.'),
      atStep(1, 'A class', 'For a class, newobj allocates a zeroed object and hands it to the constructor as this.'),
      atStep(10, 'A struct', 'For a struct, newobj runs the constructor on a temporary value. The count of bytes does not move.'),
      atStep(17, 'initobj', 'initobj zeroes a value where it already is, through a pointer, and runs no constructor.'),
    ],
  },
  {
    id: 'calls',
    title: 'call and callvirt',
    summary: 'The same operand on the same object, and two different methods run.',
    glimpse: ['ldloc.0', 'call Animal::Speak', 'callvirt Animal::Speak'],
    files: withSource('lessons/Calls', 'il'),
    points: [
      atStep(0, 'A Dog', 'A Dog is made, and kept in a local of type Animal. Dog overrides Speak. Press → to step.'),
      atStep(9, 'call', "call runs exactly the method that it names, so the Animal's Speak runs on a Dog. That is how base.Speak() works."),
      atStep(14, 'callvirt', "callvirt asks the object, and the Dog's override runs."),
      atStep(19, 'null', 'callvirt also checks for null, which is why C# uses it even for methods that are not virtual.'),
    ],
  },
  {
    id: 'manifest',
    title: 'A manifest and its tables',
    summary: 'One assembly in three files, and the tables that hold it together.',
    glimpse: ['.file Fiction.netmodule', '.file hours.txt', '.class extern Novel'],
    files: ['lessons/manifest/Library.dll', 'lessons/manifest/Fiction.netmodule', 'lessons/manifest/hours.txt'],
    points: [
      inLibrary({ view: 'overview' }, 'Manifest', 'An assembly may be several files. One has the manifest, which gives the identity and lists the others.'),
      inLibrary({ view: 'tables', table: 'Assembly' }, 'Assembly', 'The identity is one row. Only the file with the manifest has it.'),
      inLibrary({ view: 'tables', table: 'File' }, 'File', 'Each other file is named with its hash, so that it cannot be swapped unnoticed.'),
      inLibrary({ view: 'tables', table: 'ExportedType' }, 'ExportedType', 'The public types of the other modules are listed here. Implementation leads to their file.'),
      inLibrary({ view: 'tables', table: 'ManifestResource' }, 'Resources', 'A linked resource is a row that points at a File row.'),
      { title: 'The module', text: 'The other module has tables and code of its own, but no manifest.', place: { file: 'Fiction.netmodule', view: 'overview' } },
    ],
  },
  {
    id: 'class-file',
    title: 'A class file, byte by byte',
    summary: 'All of a Java Hello, from the magic number to the last attribute.',
    glimpse: ['ca fe ba be', '00 00 00 3d', '00 1d 0a 00'],
    files: ['lessons/Hello.class'],
    points: [
      atByte('0x0', 4, 'Magic', 'Every class file starts with CAFEBABE. Click any byte to see what it is.'),
      atByte('0x6', 2, 'Version', 'Major version 61 is Java 17. An older JVM refuses the file.'),
      atByte('0xa', 275, 'Constant pool', 'Most of the file is the pool: every name, descriptor and literal. All that follows refers to it by index.'),
      atByte('0x11f', 2, 'The class', 'After the flags, this_class and super_class are each an index into the pool.'),
      atByte('0x16a', 9, 'Code', 'The instructions of main are nine bytes, inside an attribute of the method.'),
    ],
  },
  {
    id: 'csharp',
    title: 'A C# program',
    summary: 'With its PDB and its source, so that each step shows its line.',
    glimpse: ['Gcd(12, 18)', 'object boxed = point;', 'Console.WriteLine(…)'],
    files: withSource('engine/Lessons', 'cs'),
    points: [
      { title: 'Code', text: 'The source lines, the IL that each became, and the types on the stack after each instruction.', place: { view: 'code', file: 'Lessons.dll', type: 'Lessons.Program' } },
      { title: 'Allocations', text: 'What Main allocates, found without running it, and the calls that lead there.', place: { view: 'allocations', file: 'Lessons.dll', type: 'Lessons.Program', member: 'Main' } },
      { title: 'Run a method', text: 'Any method can be stepped, with arguments of your own.', place: { view: 'stepper', file: 'Lessons.dll', type: 'Lessons.Program', member: 'Gcd', args: '["12","18"]' } },
    ],
  },
];

export function lessonNamed(id: string | undefined): Lesson | undefined {
  return LESSONS.find((lesson) => lesson.id === id);
}

/** The file of a lesson that the editor can take, from examples/ on. */
export function assemblyOfLesson(id: string): string | undefined {
  return lessonNamed(id)?.files.find((path) => path.endsWith('.dll'));
}
