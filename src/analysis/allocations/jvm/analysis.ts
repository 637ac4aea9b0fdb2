import type { Declaration, Method } from '../../../jvm/classfile/members.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import type { Inputs } from '../../../workspace/inputs.ts';
import type { JvmModuleView } from '../../../workspace/jvm-view.ts';
import { classText, methodText } from '../../source/jvm/descriptors.ts';
import { isCompilerMade, placesIn } from '../../source/jvm/source-places.ts';
import {
  type Callbacks,
  type CallGraph,
  isMarker,
  type ModuleAnalysis,
  type Noter,
  type Root,
  type Scan,
} from '../platform.ts';
import { CallbackFinder } from './callbacks.ts';
import { InputClasses } from './input-classes.ts';
import { OwnSites } from './own-sites.ts';
import { type Node, Program } from './program.ts';
import { scanBody } from './scan.ts';

const SIZES_NOTE = "JVM: sizes are HotSpot's defaults, with compressed references and 12-byte headers.";
const FIELDS_NOTE = 'JVM: a field holds only the classes that the inputs put in it, and assertions are off.';

function isMarked({ annotations }: Declaration): boolean {
  return annotations.some(({ type }) => isMarker(type));
}

/** The allocation analysis of the class files among the inputs, which all share one call graph. */
export class JvmAllocations implements CallGraph<Node> {
  readonly #inputs: Inputs;
  readonly #note: Noter;
  /** For each class that another of its name hides, as in a multi-release jar: a view in which it is found. */
  readonly #hidden = new WeakMap<ClassDefinition, ClassPath>();
  #whole: Program | undefined;
  #callbacks: CallbackFinder | undefined;

  constructor(inputs: Inputs, note: Noter) {
    this.#inputs = inputs;
    this.#note = note;
    note(SIZES_NOTE);
  }

  get #program(): Program {
    const library = this.#inputs.references.classPath;
    const classPathOf = (user: ClassDefinition): ClassPath => this.#hidden.get(user) ?? library;
    this.#whole ??= new Program({ classPathOf, library, inputs: new InputClasses(this.#inputs) });
    return this.#whole;
  }

  scan(node: Node): Scan<Node> {
    const { name, path, classFile } = node.method.owner;
    this.#note(FIELDS_NOTE);
    if (path !== undefined && !this.isInput(node)) {
      const end = path.includes('!/')
        ? path.lastIndexOf('!/')
        : path.replaceAll('\\', '/').lastIndexOf(`/${name}.class`);
      const place = end < 0 ? path : path.slice(0, end);
      const release = name.startsWith('java/') ? ` (Java ${classFile.version.release})` : '';
      if (release !== '' || !/^(jdk|sun|javax|com\/sun)\//.test(name))
        this.#note(`JVM: calls were followed into ${place}${release}.`);
    }
    return scanBody(this.#program, node, this.#note);
  }

  callbacks(node: Node, offsets: ReadonlySet<number>): Callbacks<Node>[] {
    this.#callbacks ??= new CallbackFinder(this.#program, this.#program.scope.inputs as InputClasses);
    return this.#callbacks.at(node, offsets);
  }

  isInput({ method, targets }: Node): boolean {
    return targets !== undefined || this.#program.scope.inputs?.has(method.owner.name) === true;
  }

  of(module: JvmModuleView): ModuleAnalysis<Node> {
    const { classFile } = module;
    let type: ClassDefinition | undefined;
    const definitionOf = ({ name, descriptor }: Method): MethodDefinition => {
      type ??= this.#classOf(module);
      return type.declaredMethod(name, descriptor) as MethodDefinition;
    };
    const marked = (): Root<Node>[] => {
      const isAll = isMarked(classFile);
      const methods = classFile.methods.filter(
        (method) => !method.isBridge && (isMarked(method) || (isAll && method.name[0] !== '<')),
      );
      const written = methods.map(definitionOf).filter((method) => isMarked(method.member) || !isCompilerMade(method));
      return written.map((method) => this.#root(method));
    };
    return {
      graph: this,
      list: (selected) => {
        const methods = selected?.[0].methods;
        return new OwnSites(module).methods(methods && new Set(methods.map(({ definition }) => definition)));
      },
      root: ({ definition }) => this.#root(definitionOf(definition as Method)),
      marked,
    };
  }

  #classOf(module: JvmModuleView): ClassDefinition {
    const { name } = module.classFile;
    const found = this.#inputs.references.classPath.find(name);
    if (found?.path === module.path) return found;
    const { classPath } = module;
    const own = classPath.find(name) as ClassDefinition;
    this.#hidden.set(own, classPath);
    return own;
  }

  #root(definition: MethodDefinition): Root<Node> {
    const { owner, member } = definition;
    const { name, descriptor } = member;
    const { source } = placesIn(definition)(0);
    return {
      type: classText(owner.name),
      name,
      method: methodText(owner.name, name, descriptor),
      source,
      node: this.#program.node(definition),
    };
  }
}
