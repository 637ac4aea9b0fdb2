import { u16be } from '../../../binary/cursor.ts';
import { OPCODES } from '../../../jvm/bytecode/opcodes.ts';
import type { Annotation, AnnotationValue } from '../../../jvm/classfile/annotations.ts';
import type { ClassFile } from '../../../jvm/classfile/class-file.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import { formatAnnotation, javaName } from '../../../jvm/classfile/java-text.ts';
import type { Method } from '../../../jvm/classfile/members.ts';
import { hasTag, type PoolIndex, Refers, Tag } from '../../../jvm/classfile/pool-tags.ts';
import { holdsCompilerData } from '../../../jvm/compiler-data.ts';
import { isArrayName, OBJECT } from '../../../jvm/types/class-names.ts';
import type { Entry } from '../../../workspace/host.ts';
import type { JvmModuleView } from '../../../workspace/jvm-view.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import {
  type FaultAt,
  type Item,
  type KeyVisitor,
  type MemberItem,
  NO_OFFSET,
  type Role,
  type Site,
  type SiteVisitor,
  type TypeOrigin,
  type Unit,
} from '../model.ts';
import { keyOfText } from '../postings.ts';
import type { Library } from '../results.ts';
import { keyOfUtf8 } from './class-names.ts';
import { scanDeclarations } from './declaration-sites.ts';
import { JvmClass, type JvmMember } from './items.ts';
import { linkFaults } from './linking.ts';
import { CLASS_HOLDER, CodeScanner, holderOf, isAllocation, memberOf } from './sites.ts';
import type { JvmWorld } from './world.ts';

/** For `typeAt`, whose other references are positions in `namedTypes`. */
const OWN_TYPE = -1;
const CONSTRUCTOR_KEY = keyOfText('<init>');
/** The classes that have signature-polymorphic methods. JVMS 2.9.3 */
const POLYMORPHIC_KEYS = ['MethodHandle', 'VarHandle'].map((name) => keyOfText(`java/lang/invoke/${name}`));
/** Where a recipe of `StringConcatFactory` takes a value. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: those are the marks
const RECIPE_MARKS = /[\u0001\u0002]/;

/** By pool index, for the one class whose types are being collected. */
const IS_READ = new Uint8Array(1 << 16);

function isMember(tag: number): boolean {
  return hasTag(Refers.member, tag);
}

function stringsIn(value: AnnotationValue): string[] {
  if (value.kind === 'array') return value.value.flatMap(stringsIn);
  if (value.kind === 'annotation') return value.value.elements.flatMap((element) => stringsIn(element.value));
  return value.kind === 'string' ? [value.value] : [];
}

export class JvmUnit implements Unit {
  readonly world: JvmWorld;
  readonly entry: Entry;
  readonly classFile: ClassFile;
  readonly #name: string;
  #path: string | undefined;
  #type: JvmClass | undefined;
  #scanner: CodeScanner | undefined;
  #needed: JvmClass[] | undefined;
  #named: JvmClass[] | undefined;
  #members: (JvmMember | undefined)[] | undefined;

  constructor(world: JvmWorld, { entry, classFile }: Pick<JvmModuleView, 'entry' | 'classFile'>, name: string) {
    this.world = world;
    this.entry = entry;
    this.classFile = classFile;
    this.#name = name;
  }

  get path(): string {
    this.#path ??= this.entry.path;
    return this.#path;
  }

  get library(): Library {
    return this.world.libraryOf(this.entry, this.#name);
  }

  get type(): JvmClass {
    if (this.#type === undefined) {
      const shared = this.world.names.named(this.#name);
      this.#type = shared.unit === this ? shared : new JvmClass(this.world, this.#name);
      this.#type.unit = this;
    }
    return this.#type;
  }

  get types(): JvmClass[] {
    return [this.type];
  }

  get namedTypes(): JvmClass[] {
    this.#named ??= this.#collectTypes(true);
    return this.#named;
  }

  libraries(): Library[] {
    return this.#dependencies.map((type) => this.#nearest(type).library);
  }

  eachDependency(visit: (from: JvmClass, to: JvmClass) => void): void {
    const { type } = this;
    for (const needed of this.#dependencies) visit(type, this.#nearest(needed));
  }

  eachTypeKey(origin: TypeOrigin, visit: KeyVisitor): void {
    if (origin === 'declared') visit(this.type.key, OWN_TYPE);
    else for (let at = 0, types = this.namedTypes; at < types.length; at++) visit(types[at].key, at);
  }

  eachSupertypeKey(visit: KeyVisitor, visitForeign: (supertype: JvmClass) => void): void {
    for (const supertype of this.type.supertypes) {
      visit(supertype.key, OWN_TYPE);
      visitForeign(supertype);
    }
  }

  typeAt(reference: number): JvmClass {
    return reference === OWN_TYPE ? this.type : this.namedTypes[reference];
  }

  eachMemberKey(visit: KeyVisitor): void {
    const { pool } = this.classFile;
    for (let index = 1 as PoolIndex; index < pool.count; index++) {
      const tag = pool.tag(index);
      if (!isMember(tag) && tag !== Tag.InvokeDynamic) continue;
      const entry = pool.offset(index);
      const nameAndType = pool.offset(pool.follow(entry, 3, Refers.NameAndType));
      const key = keyOfUtf8(pool, pool.follow(nameAndType, 1, Refers.Utf8));
      if (tag === Tag.InvokeDynamic) {
        visit(key, index);
        continue;
      }
      const owner = pool.follow(pool.offset(pool.follow(entry, 1, Refers.Class)), 1, Refers.Utf8);
      const descriptor = pool.follow(nameAndType, 3, Refers.Utf8);
      // Their names have 29 and 26 characters.
      const length = u16be(pool.bytes, pool.offset(owner) + 1);
      const isPolymorphic = (length === 29 || length === 26) && POLYMORPHIC_KEYS.includes(keyOfUtf8(pool, owner));
      visit(isPolymorphic ? key : keyOfUtf8(pool, key === CONSTRUCTOR_KEY ? owner : descriptor, key), index);
    }
  }

  scanCode(visit: SiteVisitor, only?: MemberItem): void {
    // Such a class only resumes a Kotlin `suspend` function, which is not that function calling itself.
    if (
      this.classFile.superName === 'kotlin/coroutines/jvm/internal/ContinuationImpl' &&
      this.type.writer !== this.type
    )
      return;
    const methods = only === undefined ? this.classFile.methods : [(only as JvmMember).definition?.member as Method];
    const visitOthers: SiteVisitor = (reference, kind, holder, offset, detail) => {
      if (!isAllocation({ detail })) visit(reference, kind, holder, offset, detail);
    };
    for (const method of methods) this.code.scan(method, visitOthers);
  }

  scanCodeFor(naming: 'field' | 'method', visit: SiteVisitor): void {
    this.scanCode((reference, kind, holder, offset, detail) => {
      const isOfField = kind === 'read' || kind === 'write';
      if (kind === 'mention' || (kind !== 'cast' && isOfField === (naming === 'field')))
        visit(reference, kind, holder, offset, detail);
    });
  }

  get code(): CodeScanner {
    this.#scanner ??= new CodeScanner(this.classFile);
    return this.#scanner;
  }

  scanDeclarations(visit: SiteVisitor, withHints: boolean): void {
    scanDeclarations(this.classFile, visit, withHints);
  }

  holder(holder: number): JvmClass | JvmMember {
    return holder === CLASS_HOLDER ? this.type : this.type.declared(memberOf(this.classFile, holder));
  }

  /** For a lambda, it is the method that it implements. */
  memberAt(reference: number): JvmMember | undefined {
    this.#members ??= [];
    let member = this.#members[reference];
    if (member === undefined) {
      const named = this.#memberNamedAt(reference as PoolIndex);
      if (named === undefined) return undefined;
      const { type } = this;
      // A file that another version hides still has its own lambdas and accessors.
      const isOwn =
        named.owner === this.#name &&
        type.identity !== type &&
        type.definition?.overloads(named.name)?.has(named.descriptor);
      member = isOwn ? type.expected(named.name, named.descriptor) : this.world.resolve(named);
      this.#members[reference] = member;
    }
    return member;
  }

  eachTypeAt(reference: number, visit: (type: JvmClass, role: Role) => void, withSignatures: boolean): void {
    const { pool } = this.classFile;
    const { names } = this.world;
    const index = reference as PoolIndex;
    const tag = pool.tag(index);
    const entry = pool.offset(index);
    const as =
      (role: Role) =>
      (type: JvmClass): void =>
        visit(type, role);
    if (tag === Tag.Utf8) names.inSignature(pool, index, as('primary'));
    else if (tag === Tag.Class) names.inClassName(pool, pool.follow(entry, 1, Refers.Utf8), as('primary'));
    else if (tag === Tag.MethodType && withSignatures)
      names.inSignature(pool, pool.follow(entry, 1, Refers.Utf8), as('signature'));
    else if (isMember(tag) || tag === Tag.Dynamic || tag === Tag.InvokeDynamic) {
      if (isMember(tag)) this.eachTypeAt(pool.follow(entry, 1, Refers.Class), visit, false);
      else if (this.code.isLambda(index)) visit(names.named(this.#memberNamedAt(index)?.owner ?? OBJECT), 'primary');
      if (!withSignatures) return;
      const nameAndType = pool.offset(pool.follow(entry, 3, Refers.NameAndType));
      names.inSignature(pool, pool.follow(nameAndType, 3, Refers.Utf8), as('signature'));
    }
  }

  receiverAt({ reference, detail }: Site): JvmClass | undefined {
    if (!/^invoke(virtual|interface)$/.test(OPCODES[detail].mnemonic)) return undefined;
    const { owner } = this.classFile.pool.member(reference as PoolIndex);
    return isArrayName(owner) ? undefined : this.world.names.named(owner);
  }

  eachString(test: (text: string) => boolean, visit: (text: string, holder: Item, offset: number) => void): void {
    const { pool, fields, methods } = this.classFile;
    const found = new Map<number, string[]>();
    for (let index = 1 as PoolIndex; index < pool.count; index++) {
      if (pool.tag(index) !== Tag.String) continue;
      const text = pool.string(index);
      const texts = RECIPE_MARKS.test(text)
        ? [text, ...text.split(RECIPE_MARKS).filter((piece) => piece !== '')]
        : [text];
      if (texts.some(test)) found.set(index, texts);
    }
    for (const field of found.size === 0 ? [] : fields) {
      const [text] = found.get(field.attribute('ConstantValue')?.constantvalue_index ?? 0) ?? [];
      if (text !== undefined && test(text)) visit(text, this.type.declared(field), NO_OFFSET);
    }
    for (const method of found.size === 0 ? [] : methods) {
      this.code.scan(method, (reference, _kind, holder, offset, detail) => {
        const texts = found.get(reference) ?? [];
        // Only a bootstrap method's argument can be a recipe.
        const pieces = detail === 0 && texts.length > 1 ? texts.slice(1) : texts.slice(0, 1);
        for (const text of pieces.filter(test)) visit(text, this.holder(holder), offset);
      });
    }
    this.#eachAnnotation((annotation, holder) => {
      if (holdsCompilerData(javaName(annotation.type))) return;
      for (const text of stringsIn({ kind: 'annotation', value: annotation }).filter(test))
        visit(text, this.holder(holder), NO_OFFSET);
    });
  }

  eachAttribute(test: (typeName: string) => boolean, visit: (text: string, holder: Item) => void): void {
    this.#eachAnnotation((annotation, holder) => {
      if (test(javaName(annotation.type))) visit(formatAnnotation(annotation), this.holder(holder));
    });
  }

  linkFaults(): FaultAt[] {
    return this.#isLoadable && this.type.identity === this.type ? linkFaults(this) : [];
  }

  exclusiveTypes(): { scope: string; types: JvmClass[] } {
    return { scope: 'jvm', types: this.#isLoadable && !this.#name.endsWith('/package-info') ? this.types : [] };
  }

  /** Of several classes with one name, a jar needs its own. */
  #nearest(type: JvmClass): JvmClass {
    if (type.twins === undefined || type.library === this.library) return type;
    return type.twins.find(({ library }) => library === this.library)?.type ?? type;
  }

  get #isLoadable(): boolean {
    return this.classFile.kind !== 'module' && this.world.isVisible(this);
  }

  get #dependencies(): JvmClass[] {
    this.#needed ??= this.#name === 'module-info' ? [] : this.#collectTypes(false);
    return this.#needed;
  }

  #collectTypes(withHints: boolean): JvmClass[] {
    const { pool } = this.classFile;
    const { names } = this.world;
    const mark = ++this.world.lastMark;
    const found: JvmClass[] = [];
    function add(type: JvmClass): void {
      if (type.mark !== mark) found.push(type);
      type.mark = mark;
    }
    IS_READ.fill(0, 0, pool.count);
    function addSignature(index: number): void {
      if (IS_READ[index] === 0 && pool.tag(index) === Tag.Utf8) names.inSignature(pool, index as PoolIndex, add);
      IS_READ[index] = 1;
    }
    names.named(this.#name).mark = mark;
    for (let index = 1 as PoolIndex; index < pool.count; index++) {
      const tag = pool.tag(index);
      if (tag === Tag.Class) names.inClassName(pool, pool.follow(pool.offset(index), 1, Refers.Utf8), add);
      else if (tag === Tag.NameAndType) addSignature(pool.follow(pool.offset(index), 3, Refers.Utf8));
      else if (tag === Tag.MethodType) addSignature(pool.follow(pool.offset(index), 1, Refers.Utf8));
    }
    this.scanDeclarations(addSignature, withHints);
    return found;
  }

  #memberNamedAt(index: PoolIndex): MemberReference | undefined {
    const { pool } = this.classFile;
    if (isMember(pool.tag(index))) return pool.member(index);
    const erased = this.code.isLambda(index) ? this.code.bootstrapOf(index)?.bootstrap_arguments[0] : undefined;
    if (erased === undefined || pool.tag(erased) !== Tag.MethodType) return undefined;
    const { name, descriptor } = pool.dynamic(index);
    const owner = callShape(descriptor).result.slice(1, -1);
    return { kind: 'InterfaceMethodref', owner, name, descriptor: pool.string(erased) };
  }

  #eachAnnotation(visit: (annotation: Annotation, holder: number) => void): void {
    const { classFile } = this;
    for (const declaration of [classFile, ...classFile.fields, ...classFile.methods]) {
      if (!declaration.attributes.some(({ name }) => name.startsWith('Runtime'))) continue;
      const holder = declaration.location === 'class' ? CLASS_HOLDER : holderOf(declaration);
      const onParameters =
        declaration.location === 'method' ? declaration.parameters.flatMap(({ annotations }) => annotations) : [];
      for (const annotation of [...declaration.annotations, ...onParameters, ...declaration.typeAnnotations])
        visit(annotation, holder);
    }
  }
}
