/** The allocation analysis of assemblies. */

import { cached } from '../../../binary/maps.ts';
import { buildConfiguration } from '../../../dotnet/types/build-configuration.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Runtime } from '../../../dotnet/types/system/layout.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import { TypeSystem } from '../../../dotnet/types/system/type-system.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import { type DotnetModuleView, selectedTokens } from '../../../workspace/dotnet-view.ts';
import type { Inputs } from '../../../workspace/inputs.ts';
import { folderKey } from '../../../workspace/places.ts';
import type { Selected } from '../../../workspace/selection.ts';
import type { MemberView } from '../../../workspace/view.ts';
import { QUIET } from '../../../workspace/watcher.ts';
import { isMarker, type MethodSites, type ModuleAnalysis, type Noter, type Root } from '../platform.ts';
import type { Site } from '../site.ts';
import type { Use } from './effects.ts';
import { isMonoLibrary, Libraries } from './libraries.ts';
import { Lister } from './lister.ts';
import { Program } from './program.ts';
import { Scanner } from './scanner.ts';
import { typeNamed } from './type-arguments.ts';

type Views = ReadonlyMap<ModuleDefinition, DotnetModuleView>;

/** What a call graph has learnt is given up between two assemblies once it has served this many roots, to free its memory. */
const MOST_SHARING_ROOTS = 10_000;

/** One call graph for the assemblies of an application, so that a long chain of them is not scanned again from each. */
interface SharedGraph {
  readonly application: string;
  readonly scanner: Scanner;
  roots: number;
}

type GraphSource = (application: string, make: (views: Views) => Scanner) => SharedGraph;

function defaultRuntime(module: ModuleDefinition): Runtime {
  const names = module.assemblyReferences.map(({ name }) => name.name);
  if (names.some((name) => /^Unity(Engine|Editor)(\.|$)/.test(name))) return 'mono';
  const isClassic = names.length === 0 || names.includes('mscorlib');
  return isClassic && isMonoLibrary(module.coreLibrary.definition?.module) ? 'mono' : 'coreclr';
}

function markedIn(type: TypeDefinition): MethodDefinition[] {
  return [type, ...type.nestedTypes.filter(({ name }) => name[0] !== '<')].flatMap((one) =>
    one === type
      ? one.methods.filter(({ name, isAbstract }) => name[0] !== '<' && name !== '.cctor' && !isAbstract)
      : markedIn(one),
  );
}

class AssemblyAnalysis implements ModuleAnalysis<Use> {
  readonly #view: DotnetModuleView;
  readonly #runtime: Runtime;
  readonly #note: Noter;
  readonly #graphFor: GraphSource;
  #graph: SharedGraph | undefined;
  #lister: Lister | undefined;

  constructor(view: DotnetModuleView, runtime: Runtime | undefined, note: Noter, graphFor: GraphSource) {
    this.#view = view;
    this.#runtime = runtime ?? defaultRuntime(view.definition);
    this.#note = note;
    this.#graphFor = graphFor;
    if (this.#runtime === 'mono') note('Sizes and removed boxes are those of Mono on x64.');
    if (buildConfiguration(view.definition) === 'Debug') {
      note(`${view.path} is a Debug build, which allocates more than a Release build: check the one that you ship.`);
    }
  }

  get graph(): Scanner {
    return this.#shared.scanner;
  }

  get #shared(): SharedGraph {
    const view = this.#view;
    const { definition, entry } = view;
    this.#graph ??= this.#graphFor(
      `${this.#runtime}\0${folderKey(entry)}\0${definition.coreLibrary.definition?.module.path}`,
      (views) => this.#scanner(new Map([...views, [definition, view]]), true),
    );
    return this.#graph;
  }

  get lister(): Lister {
    this.#lister ??= new Lister(
      this.#scanner(new Map([[this.#view.definition, this.#view]]), false),
      this.#view.definition,
    );
    return this.#lister;
  }

  *list(selected: readonly Selected[] | undefined): Generator<MethodSites> {
    const { definition: module } = this.#view;
    const { lister } = this;
    const doubt = lister.scanner.program.libraries.doubtAbout(module);
    if (doubt?.includes('reference assembly')) this.#note(`${module.path} is a reference assembly, which has no code.`);
    yield* lister.list(selected && selectedTokens(selected).methods);
  }

  root({ definition }: MemberView, typeArguments: ReadonlyMap<string, string>): Root<Use> {
    const { program } = this.graph;
    const { system } = program;
    const open = system.method(definition as MethodDefinition);
    const closed = (parameter: Type): Type => {
      const typed = typeArguments.get(`${parameter}`) ?? '';
      return ['', '*', '?', `${parameter}`].includes(typed)
        ? parameter
        : typeNamed(typed, this.#view.definition, program);
    };
    const { declaringType } = definition as MethodDefinition;
    const owner = system.defined(declaringType, system.defined(declaringType).typeArguments.map(closed));
    return this.#rootOf(owner.method(definition as MethodDefinition).instantiate(open.methodArguments.map(closed)));
  }

  *marked(): Generator<Root<Use>> {
    const methods = this.#view.definition
      .findAttributes(({ typeName }) => isMarker(typeName))
      .flatMap(({ owner }) => {
        if (owner?.kind === 'property' || owner?.kind === 'event') return owner.accessors;
        return owner?.kind === 'type' ? markedIn(owner) : owner?.kind === 'method' ? [owner] : [];
      });
    for (const method of methods.sort((a, b) => a.token - b.token))
      yield this.#rootOf(this.graph.program.system.method(method));
  }

  #rootOf(method: Method): Root<Use> {
    this.#shared.roots++;
    return { ...this.graph.nameOf(method), node: this.graph.program.use(method) };
  }

  #scanner(views: Views, follows: boolean): Scanner {
    const libraries = new Libraries([...views.keys()], this.#runtime, follows ? this.#note : () => {});
    const program = new Program(new TypeSystem(this.#view.definition), libraries, follows);
    return new Scanner(program, (module) => views.get(module)?.pdb);
  }
}

export class DotnetAllocations {
  readonly #inputs: Inputs;
  readonly #runtime: Runtime | undefined;
  readonly #note: Noter;
  readonly #analyses = new WeakMap<DotnetModuleView, AssemblyAnalysis>();
  #views: Views | undefined;
  #latest: SharedGraph | undefined;

  constructor(inputs: Inputs, runtime: Runtime | undefined, note: Noter) {
    this.#inputs = inputs;
    this.#runtime = runtime;
    this.#note = note;
  }

  of(view: DotnetModuleView): ModuleAnalysis<Use> {
    return this.#analysisOf(view);
  }

  /** Those of this very body, in the order of their offsets. No call is followed. */
  sitesIn(view: DotnetModuleView, method: MethodDefinition): readonly Site[] {
    return this.#analysisOf(view).lister.sitesIn(method);
  }

  #analysisOf(view: DotnetModuleView): AssemblyAnalysis {
    return cached(this.#analyses, view, () => new AssemblyAnalysis(view, this.#runtime, this.#note, this.#graphFor));
  }

  readonly #graphFor: GraphSource = (application, make) => {
    if (this.#latest?.application !== application || this.#latest.roots >= MOST_SHARING_ROOTS)
      this.#latest = { application, scanner: make(this.#allViews()), roots: 0 };
    return this.#latest;
  };

  /** A damaged input is reported when its own turn comes. */
  #allViews(): Views {
    this.#views ??= new Map(
      this.#inputs.flatMap(QUIET, (module) =>
        module.platform === 'dotnet' ? [[module.definition, module] as const] : [],
      ),
    );
    return this.#views;
  }
}
