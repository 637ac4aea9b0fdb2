import { ClassFile } from '../jvm/classfile/class-file.ts';
import type { Container } from './container.ts';
import type { DotnetModuleView } from './dotnet-view.ts';
import type { InputFault } from './input-error.ts';
import type { Root } from './input-path.ts';
import { JvmModuleView } from './jvm-view.ts';
import { type CodeFile, recognise, sniff, wrongKind } from './opener.ts';
import type { References } from './references.ts';
import { attempt, guarded, report, type Watcher } from './watcher.ts';

/** An assembly, a `.netmodule` or a class file. `platform` tells which. */
export type Module = DotnetModuleView | JvmModuleView;

type RootSource = (watcher: Watcher) => Iterable<Root>;

/** Some files to work on. Each walk reads them anew. */
export class Inputs {
  readonly references: References;
  readonly #roots: RootSource;
  readonly #isPassing: boolean;

  constructor(roots: RootSource, references: References, isPassing = false) {
    this.references = references;
    this.#roots = roots;
    this.#isPassing = isPassing;
  }

  /** The same references, for other files. */
  over(roots: RootSource): Inputs {
    return new Inputs(roots, this.references, this.#isPassing);
  }

  /** The same files, for work that is done with each module before it takes the next. Each is then freed at once. */
  inPassing(): Inputs {
    return new Inputs(this.#roots, this.references, true);
  }

  /** The same files as they are now, for several walks that should not each list the folders again. */
  listed(): Inputs {
    const found: (Root | InputFault)[] = [];
    for (const root of this.roots({ onFault: (fault) => found.push(fault) })) found.push(root);
    return this.over(function* (watcher) {
      for (const item of found) {
        if (item instanceof Error) report(watcher, item, '');
        else yield item;
      }
    });
  }

  /** What a container holds. Of a multi-release jar that is every version, unless the workspace has a release. */
  inside(container: Container): Inputs {
    const { release } = this.references.options;
    return this.over(function* (watcher) {
      for (const entry of guarded(watcher, container.path, container.entries())) {
        const isVisible =
          release === undefined || attempt(watcher, container.path, () => container.isVisibleAt(entry, release));
        if (isVisible) yield { entry, isNamed: false };
      }
    });
  }

  roots(watcher: Watcher = {}): Iterable<Root> {
    return this.#roots(watcher);
  }

  /** The managed files and the containers, none of them read yet. A PDB is among them only if the user named it. */
  *files(watcher: Watcher = {}): Generator<CodeFile | Container> {
    for (const { entry, isNamed } of this.roots(watcher)) {
      watcher.signal?.throwIfAborted();
      let file: CodeFile | Container | undefined;
      try {
        file = isNamed ? recognise(entry) : sniff(entry);
      } catch (error) {
        report(watcher, error, entry.path);
      }
      if (file !== undefined && (isNamed || file.kind !== 'pdb')) yield file;
    }
  }

  /** `files`, with what each container holds in its place. */
  *codeFiles(watcher: Watcher = {}): Generator<CodeFile> {
    for (const file of this.files(watcher)) {
      if (file.kind === 'container') yield* this.inside(file).codeFiles(watcher);
      else yield file;
    }
  }

  /** Every assembly and class file, through all folders and containers. */
  *modules(watcher: Watcher = {}): Generator<Module> {
    for (const file of this.codeFiles(watcher)) {
      const module = this.open(file, watcher);
      if (module !== undefined) yield module;
    }
  }

  /** `undefined` once the watcher has taken the file's fault. */
  open(file: CodeFile, watcher: Watcher = {}): Module | undefined {
    const { path } = file.entry;
    const module = attempt(watcher, path, () => {
      if (file.kind === 'pdb') throw wrongKind('a Portable PDB: name the assembly beside it, which uses it');
      if (file.kind === 'assembly') return this.references.dotnetModule(file, this.#isPassing);
      return new JvmModuleView(file.entry, new ClassFile(file.read()), this.references);
    });
    if (module !== undefined) watcher.onProgress?.(path, file.entry.size);
    return module;
  }

  /** What `work` yields for each module. A fault ends the work on that module alone. */
  *flatMap<Result>(watcher: Watcher, work: (module: Module) => Iterable<Result>): Generator<Result> {
    for (const module of this.modules(watcher)) {
      try {
        yield* work(module);
      } catch (error) {
        report(watcher, error, module.path);
      }
    }
  }
}
