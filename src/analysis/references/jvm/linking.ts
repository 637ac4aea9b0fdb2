/** What a JVM would throw when it loads a class and runs each of its instructions. JVMS 5.3.5, 5.4.3 and 6.5 */
import { OPCODES } from '../../../jvm/bytecode/opcodes.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import { javaName } from '../../../jvm/classfile/java-text.ts';
import type { Method } from '../../../jvm/classfile/members.ts';
import { hasTag, type PoolIndex, Refers } from '../../../jvm/classfile/pool-tags.ts';
import { releaseOf } from '../../../jvm/classfile/version.ts';
import { checkAccess } from '../../../jvm/types/access.ts';
import type { ClassDefinition, MemberDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import { partition } from '../../../jvm/types/class-path.ts';
import { finalMethodAbove, hasFinalMethod, objectionTo } from '../../../jvm/types/derivation.ts';
import { isConcrete, resolveMember } from '../../../jvm/types/resolution.ts';
import { selectMethod, selectSpecialMethod } from '../../../jvm/types/selection.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { JDK_PACKAGE } from '../../../workspace/class-finder.ts';
import { callShape, descriptorText, methodText } from '../../source/jvm/descriptors.ts';
import { fault, inDoubt, MOST_ALTERNATIVES } from '../link-fault.ts';
import { type FaultAt, NO_OFFSET } from '../model.ts';
import type { LinkFault } from '../results.ts';
import type { JvmClass, JvmMember } from './items.ts';
import { isAllocation } from './sites.ts';
import type { JvmUnit } from './unit.ts';
import { type JvmWorld, OBJECT_METHOD } from './world.ts';

const MADE_AT_RUN_TIME = /^java.lang.invoke.BoundMethodHandle\$Species_/;
const NO_FIELD = 'NoSuchFieldError';
const CHANGED = 'IncompatibleClassChangeError';

/** With its type, which may be all that has changed: `long total(int)`. */
function typedText(name: string, descriptor: string): string {
  const { parameters, result } = callShape(descriptor);
  const list = descriptor[0] === '(' ? `(${parameters.map(descriptorText).join(', ')})` : '';
  return `${result === 'V' ? 'void' : descriptorText(result)} ${name}${list}`;
}

function subjectOf({ kind, owner, name, descriptor }: MemberReference): string {
  return kind === 'Fieldref' ? `${javaName(owner)}::${name}` : methodText(owner, name, descriptor);
}

/** The table that a compiler makes for a switch over an enum passes over the constants that are gone. */
function isSwitchMap({ classFile, isSynthetic, code }: Method): boolean {
  const handler = isSynthetic || classFile.isSynthetic ? code?.exceptionTable[0]?.catch_type : undefined;
  return !!handler && classFile.pool.className(handler) === `java/lang/${NO_FIELD}`;
}

function isAbstract({ classFile }: ClassDefinition): boolean {
  return (classFile.accessFlags & Access.abstract) !== 0;
}

class ClassLinker {
  readonly #unit: JvmUnit;
  readonly #world: JvmWorld;
  readonly #self: ClassDefinition;

  constructor(unit: JvmUnit) {
    this.#unit = unit;
    this.#world = unit.world;
    this.#self = unit.type.definition as ClassDefinition;
  }

  *faults(): Generator<FaultAt> {
    const unit = this.#unit;
    const holder = unit.type;
    for (const [position, supertype] of holder.supertypes.entries()) {
      const found = this.#ofClass(supertype) ?? this.#ofSupertype(supertype, position > 0);
      if (found !== undefined) yield { fault: found, holder, offset: NO_OFFSET };
    }
    yield* this.#ofFinalMethods();
    yield* this.#ofAbstractMethods();
    const known = new Map<number, LinkFault | undefined>();
    const inCode: FaultAt[] = [];
    for (const method of unit.classFile.methods) {
      unit.code.scan(method, (reference, kind, at, offset, opcode) => {
        if (kind === 'string') return;
        const key = (reference << 8) | opcode;
        if (!known.has(key)) known.set(key, this.#ofInstruction(reference as PoolIndex, opcode));
        const found = known.get(key);
        // javac gives an abstract class bridges to abstract methods, which every subclass overrides.
        if (found?.kind === 'abstract' && method.isBridge) return;
        if (found?.error === NO_FIELD && isSwitchMap(method)) return;
        if (found !== undefined) inCode.push({ fault: found, holder: unit.holder(at), offset });
      });
    }
    yield* inCode;
  }

  /** What the JDK at hand lacks, a newer one that the class was compiled for may have. */
  #unlessNewer(owner: string, found: LinkFault): LinkFault {
    if (!JDK_PACKAGE.test(owner)) return found;
    const release = this.#world.jdkRelease;
    if (release === undefined) {
      return found.kind === 'type' ? inDoubt(found, 'no JDK was found, so its classes were not checked') : found;
    }
    const needed = releaseOf(this.#self.classFile.majorVersion);
    const isOfJdk =
      /^(java|jdk)\//.test(owner) || this.#world.jdkModule(this.#world.names.named(owner).library) !== undefined;
    if (needed <= release || !isOfJdk) return found;
    return inDoubt(found, `it is needed by classes for Java ${needed}, and the JDK that was found is ${release}`);
  }

  #missingClass(binaryName: string): LinkFault {
    const name = javaName(binaryName);
    return this.#unlessNewer(binaryName, fault('type', name, `class ${name} was not found`, 'NoClassDefFoundError'));
  }

  /** JVMS 5.4.3.1 */
  #ofClass(type: JvmClass): LinkFault | undefined {
    const { definition, name } = type;
    if (definition === undefined) return MADE_AT_RUN_TIME.test(name) ? undefined : this.#missingClass(type.binaryName);
    const self = this.#self;
    if (!(definition.classFile.accessFlags & Access.public) && definition.packageName !== self.packageName) {
      return fault('access', name, `class ${name} in ${type.library.name} is not public`, 'IllegalAccessError');
    }
    return JDK_PACKAGE.test(type.binaryName) ? this.#ofExport(type, definition.packageName) : undefined;
  }

  /** Since Java 16 the JDK keeps what it does not export from the class path, unless a jar's manifest asks for it. */
  #ofExport({ library, packageName: shown }: JvmClass, packageName: string): LinkFault | undefined {
    const module = this.#world.jdkModule(library);
    if (module === undefined || (this.#world.jdkRelease ?? 0) < 16 || this.#world.jdkModule(this.#unit.library))
      return undefined;
    if ([...module.exports, ...module.opens].some((row) => row.package === packageName && row.to.length === 0))
      return undefined;
    const subject = `${module.name}/${shown}`;
    for (let { container } = this.#unit.entry; container !== undefined; container = container.entry.container) {
      const { manifest } = container;
      if (['Add-Exports', 'Add-Opens'].some((name) => manifest.get(name)?.split(/\s+/).includes(subject)))
        return undefined;
    }
    const message = `${module.name} does not export ${shown}: it needs --add-exports ${subject}=ALL-UNNAMED`;
    return fault('access', subject, message, 'IllegalAccessError');
  }

  #ofSupertype({ definition, name }: JvmClass, asInterface: boolean): LinkFault | undefined {
    const objection = definition && objectionTo(this.#self, definition, asInterface);
    if (objection === undefined) return undefined;
    return fault(
      'incompatible',
      name,
      `${name} ${objection.reason}, so it cannot be ${asInterface ? 'implemented' : 'extended'}`,
      CHANGED,
    );
  }

  *#ofFinalMethods(): Generator<FaultAt> {
    const superclasses = partition(this.#world.classPath.supertypesWhere(this.#self, hasFinalMethod)).found;
    for (const method of this.#self.classFile.methods) {
      const above = finalMethodAbove(this.#self, superclasses, method);
      if (above === undefined) continue;
      const subject = methodText(above.name, method.name, method.descriptor);
      const found = fault('incompatible', subject, `${subject} is final, so it cannot be overridden`, CHANGED);
      yield { fault: found, holder: this.#unit.type.declared(method), offset: NO_OFFSET };
    }
  }

  *#ofAbstractMethods(): Generator<FaultAt> {
    const self = this.#self;
    const { classPath } = this.#world;
    if (self.classFile.accessFlags & (Access.abstract | Access.interface)) return;
    const { found, missing } = partition(classPath.supertypesWhere(self, isAbstract));
    if (missing.some(({ missingClass }) => missingClass !== OBJECT)) return;
    const known = missing.length > 0 && found.length > 0 ? partition(classPath.ancestry(self)).found : undefined;
    for (const owner of found) {
      for (const member of owner.classFile.methods) {
        if (!(member.accessFlags & Access.abstract) || (missing.length > 0 && OBJECT_METHOD.test(member.name)))
          continue;
        const onCallOf = this.#world.memberOf({ owner, member });
        if (!this.#lacks(onCallOf, known)) continue;
        const subject = onCallOf.describe().text;
        const lack = fault('abstract', subject, `${subject} is called, but is not implemented`, 'AbstractMethodError');
        yield { fault: lack, holder: this.#unit.type, offset: NO_OFFSET, onCallOf };
      }
    }
  }

  /** `known` is the whole ancestry less Object, when that was not found and so selection cannot be run. */
  #lacks(method: JvmMember, known: readonly ClassDefinition[] | undefined): boolean {
    if (known !== undefined)
      return !known.flatMap((type) => type.declaredMethod(method.name, method.descriptor) ?? []).some(isConcrete);
    const selected = selectMethod(this.#world.classPath, this.#self.name, method.definition as MethodDefinition);
    return selected instanceof Unresolved;
  }

  #ofInstruction(index: PoolIndex, opcode: number): LinkFault | undefined {
    const unit = this.#unit;
    const { pool } = unit.classFile;
    const tag = pool.tag(index);
    const isMember = hasTag(Refers.member, tag);
    let found: LinkFault | undefined;
    // A call loads no class of its descriptor, but a method type does.
    unit.eachTypeAt(
      index,
      (type, role) => {
        if (role === 'primary') found ??= this.#ofClass(type);
        else if (type.definition === undefined) found ??= this.#missingClass(type.binaryName);
      },
      !isMember,
    );
    if (found !== undefined) return found;
    if (isMember) {
      const reference = pool.member(index);
      const ofMember = this.#ofMember(reference, OPCODES[opcode].mnemonic);
      if (ofMember !== undefined && this.#world.isInJdkCopy(reference)) return undefined;
      return ofMember && this.#unlessNewer(reference.owner, ofMember);
    }
    const made = isAllocation({ detail: opcode }) ? this.#world.names.named(pool.className(index)) : undefined;
    if (!((made?.definition?.classFile.accessFlags ?? 0) & Access.abstract)) return undefined;
    const { name, isInterface } = made as JvmClass;
    const message = `${name} is ${isInterface ? 'an interface' : 'abstract'}, so it cannot be instantiated`;
    return fault('incompatible', name, message, 'InstantiationError');
  }

  #ofMember(reference: MemberReference, mnemonic: string): LinkFault | undefined {
    const { classPath } = this.#world;
    const subject = subjectOf(reference);
    let resolved = resolveMember(classPath, reference);
    if (resolved instanceof Unresolved) {
      const { reason, missingClass } = resolved;
      if (reason === 'incompatible') {
        const [is, was] = reference.kind === 'Methodref' ? ['an interface', 'a class'] : ['a class', 'an interface'];
        const name = javaName(reference.owner);
        return fault('incompatible', name, `${name} is ${is}, but is used as ${was}`, CHANGED);
      }
      const member = this.#world.resolve(reference);
      if (MADE_AT_RUN_TIME.test(missingClass ?? '')) return undefined;
      if (missingClass !== undefined && (missingClass !== OBJECT || member.owner.definition === undefined)) {
        return this.#missingClass(missingClass);
      }
      if (missingClass === undefined) return this.#absent(reference);
      if (member.definition === undefined) {
        // Lookup ended at Object, but an interface that was not found either may have the member.
        const { missing } = classPath.interfaces(member.owner.definition as ClassDefinition);
        const other = missing.find((type) => type.missingClass !== OBJECT)?.missingClass;
        return other === undefined && !OBJECT_METHOD.test(reference.name)
          ? this.#absent(reference)
          : this.#missingClass(other ?? OBJECT);
      }
      resolved = member.definition;
    }
    const { owner, member } = resolved;
    const wantsStatic = mnemonic.endsWith('static');
    if (member.isStatic !== wantsStatic) {
      const message = `${subject} is ${wantsStatic ? 'not static, but is used as static' : 'static, but is used on an instance'}`;
      return fault('incompatible', subject, message, CHANGED);
    }
    if (checkAccess(classPath, this.#self, reference.owner, resolved)?.reason === 'inaccessible') {
      const flags = member.accessFlags;
      const access = flags & Access.private ? 'private' : flags & Access.protected ? 'protected' : 'package-private';
      return fault('access', subject, `${subject} is ${access}`, 'IllegalAccessError');
    }
    if (mnemonic.startsWith('put') && member.accessFlags & Access.final && owner.name !== this.#self.name) {
      return fault('access', subject, `${subject} is final, but is assigned`, 'IllegalAccessError');
    }
    return mnemonic === 'invokespecial' ? this.#ofSuperCall(reference, resolved) : undefined;
  }

  #ofSuperCall(reference: MemberReference, resolved: MemberDefinition): LinkFault | undefined {
    if (isConcrete(resolved as MethodDefinition)) return undefined;
    const selected = selectSpecialMethod(
      this.#world.classPath,
      this.#self,
      reference.owner,
      resolved as MethodDefinition,
    );
    if (!(selected instanceof Unresolved) || selected.reason !== 'abstract') return undefined;
    const subject = subjectOf(reference);
    return fault('abstract', subject, `${subject} is abstract, but is called through super`, 'AbstractMethodError');
  }

  #absent(reference: MemberReference): LinkFault {
    const { kind, name, descriptor } = reference;
    const {
      definition,
      library,
      name: type,
    } = this.#world.names.named(reference.owner[0] === '[' ? OBJECT : reference.owner);
    const isField = kind === 'Fieldref';
    const types =
      definition && partition(name === '<init>' ? [definition] : this.#world.classPath.ancestry(definition)).found;
    const others = (types ?? [])
      .flatMap((level): MemberDefinition[] => [
        ...((isField ? level.fieldsNamed(name) : level.overloads(name))?.values() ?? []),
      ])
      .filter(({ member }) => !member.isSynthetic)
      .map(({ member }) => typedText(name, member.descriptor));
    const instead =
      others.length === 0 ? '' : `; it has ${[...new Set(others)].slice(0, MOST_ALTERNATIVES).join(', ')}`;
    const message = `${type} in ${library.name} has no ${isField ? 'field' : 'method'} ${typedText(name, descriptor)}${instead}`;
    return fault('member', subjectOf(reference), message, isField ? NO_FIELD : 'NoSuchMethodError');
  }
}

export function linkFaults(unit: JvmUnit): FaultAt[] {
  return [...new ClassLinker(unit).faults()];
}
