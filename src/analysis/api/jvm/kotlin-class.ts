/** A class as Kotlin's own clients see it. */
import { groupBy } from '../../../binary/maps.ts';
import { type Field, Method } from '../../../jvm/classfile/members.ts';
import { deprecation } from './annotations.ts';
import type { KotlinMember, KotlinMetadata } from './kotlin-metadata.ts';

const DEFAULT_CONSTRUCTOR = /^\(.*ILkotlin\/jvm\/internal\/DefaultConstructorMarker;\)/;
const DEFAULT_METHOD = /\$default$/;
/** The bit mask and the marker that a constructor's form for default arguments adds. */
const DEFAULT_PARAMETERS = 2;

/**
 * Kotlin marks as synthetic some of what its own clients call: the forms for default arguments, and the boxing of value
 * classes. One that is also deprecated is hidden from Kotlin too, and only kept for old clients.
 */
export function isCalledByKotlin(member: Field | Method): boolean {
  const { name, descriptor } = member;
  if (name === '<init>') return DEFAULT_CONSTRUCTOR.test(descriptor);
  if (!(member instanceof Method) || /^access\$|\$(annotations|lambda)/.test(name)) return false;
  return DEFAULT_METHOD.test(name) || deprecation(member).length === 0;
}

/** Of the declarations under one name. */
interface Namesakes {
  readonly areAllInternal: boolean;
  /** Whether all are internal that have a descriptor, or that have none and this many parameters. */
  readonly byShape: ReadonlyMap<string | number, boolean>;
}

function allInternal(members: readonly KotlinMember[]): boolean {
  return members.every(({ isInternal }) => isInternal);
}

export class KotlinVisibility {
  /** A file's class is, if all that it holds is. */
  readonly isInternal: boolean;
  readonly #byName = new Map<string, Namesakes>();

  /** `related` gives the metadata of another class. */
  constructor(name: string, metadata: KotlinMetadata, related: (name: string) => KotlinMetadata | undefined) {
    const { isFile, companion, parts } = metadata;
    const inParts = parts.map(related);
    const members = [...metadata.members, ...inParts.flatMap((part) => part?.members ?? [])];
    this.isInternal = isFile
      ? members.length > 0 && allInternal(members) && inParts.every(Boolean)
      : metadata.isInternal;
    // The class has the fields of its companion, and a static form of each `@JvmStatic` method.
    const object = companion === undefined ? undefined : related(`${name}$${companion}`);
    if (companion !== undefined && object !== undefined) {
      const { isInternal } = object;
      members.push({ location: 'field', name: companion, descriptor: undefined, arity: 0, isInternal });
      for (const member of object.members)
        if (member.name !== '<init>') members.push(isInternal ? { ...member, isInternal } : member);
    }
    for (const [key, namesakes] of groupBy(members, (member) => `${member.location} ${member.name}`)) {
      const shapes = groupBy(namesakes, ({ descriptor, arity }) => descriptor ?? arity);
      const byShape = new Map(Array.from(shapes, ([shape, alike]) => [shape, allInternal(alike)]));
      this.#byName.set(key, { areAllInternal: allInternal(namesakes), byShape });
    }
  }

  /** Overloads that the metadata does not tell apart count as public if one of them is. */
  hides(member: Field | Method): boolean {
    const { location, name, descriptor } = member;
    const namesakes = this.#byName.get(`${location} ${name.replace(DEFAULT_METHOD, '')}`);
    if (namesakes === undefined) return false;
    const { areAllInternal, byShape } = namesakes;
    if (areAllInternal || !(member instanceof Method) || DEFAULT_METHOD.test(name)) return areAllInternal;
    const { length } = member.type.parameters;
    if (name !== '<init>' || !DEFAULT_CONSTRUCTOR.test(descriptor))
      return byShape.get(descriptor) ?? byShape.get(length) ?? false;
    const plain = descriptor.replace(/IL[^;]+;\)V$/, ')V');
    return byShape.get(plain) ?? byShape.get(length - DEFAULT_PARAMETERS) ?? false;
  }
}
