/** What `find`, `refs` and `deps` report, on either platform. It is plain data, and also what `--json` prints. */
import type { Platform } from '../../workspace/host.ts';
import type { MemberKind } from '../../workspace/view.ts';
import type { SourceLine } from '../source/place.ts';

/** A type or a member, with enough to find it again. */
export interface Declaration {
  readonly platform: Platform;
  /** `module` stands for an assembly as a whole, which can carry attributes. */
  readonly kind: 'type' | MemberKind | 'module';
  /** For people, and as a selector: `shop.Cart::add(String, int)`. */
  readonly text: string;
  /** The type itself or the member's, as the runtime names it. */
  readonly type: string;
  /** A member's bare name. */
  readonly name: string | null;
  /** The assembly or class file that defines it; null when that was not found. */
  readonly path: string | null;
  /** .NET: its token in that file. */
  readonly token: number | null;
  /** JVM: a member's descriptor. */
  readonly descriptor: string | null;
}

/** The ways to use something, in the order in which they are listed. */
export const USE_KINDS = [
  'extends',
  'implements',
  'overrides',
  'lambda',
  'new',
  'call',
  'reference',
  'write',
  'read',
  'address',
  'cast',
  'catch',
  'attribute',
  'signature',
  'bootstrap',
  'mention',
] as const;

export type UseKind = (typeof USE_KINDS)[number];

/** An instruction, or a declaration. */
export interface Location {
  /** What the user wrote, even for code in one of its lambdas. */
  readonly from: Declaration;
  /** The compiled method that `offset` is in; null for a declaration. */
  readonly body: Declaration | null;
  readonly offset: number | null;
  readonly source: SourceLine | null;
}

export interface Use extends Location {
  readonly kind: UseKind;
  readonly to: Declaration;
  /** Set when the file names something else that leads to `to`: a method that it overrides, or a subtype of it. */
  readonly through: Declaration | null;
}

/** A row of a tree, which comes right before the rows under it. */
export interface Reference extends Use {
  /** From 1. */
  readonly depth: number;
  /** What would be under this row is elsewhere in the tree, as in a cycle. */
  readonly isRepeat: boolean;
  /** How many more calls through the same method it stands for, which an earlier subject has. Only in a very large result. */
  readonly omitted: number;
}

export interface Subject {
  readonly subject: Declaration;
  /** Compilers copy its value, so its uses leave no trace. */
  readonly isConstant: boolean;
  readonly references: Iterable<Reference>;
}

export const FIND_KINDS = ['type', 'method', 'field', 'property', 'event', 'string', 'attribute'] as const;

export type FindKind = (typeof FIND_KINDS)[number];

/** `from` is the type or member itself, or the one that has the string or the attribute. */
export interface Match extends Location {
  readonly kind: FindKind;
  /** The name, the string, or the attribute as source would have it. */
  readonly text: string;
}

/** An assembly, a jar, a module of the JDK or a folder of classes. */
export interface Library {
  /** Null for that of a class which was not found, since a class file does not say where it expects one. */
  readonly name: string | null;
  /** Null when it was not found. */
  readonly path: string | null;
}

export type Grain = 'library' | 'package' | 'type';

export interface Dependency {
  readonly from: string;
  readonly fromLibrary: Library;
  readonly to: string;
  readonly toLibrary: Library;
  /** The references behind it, when `why` was asked for. */
  readonly uses?: readonly Use[];
}

export type ProblemKind = 'assembly' | 'type' | 'member' | 'incompatible' | 'access' | 'abstract' | 'duplicate';

export interface LinkFault {
  readonly kind: ProblemKind;
  /** What is missing, or at odds with its users. */
  readonly subject: string;
  readonly message: string;
  /** What the runtime throws; null for a duplicate, and when the outcome is unknown. */
  readonly error: string | null;
  /** It depends on a runtime or a package that is not here. */
  readonly isUnknown: boolean;
}

export interface LinkProblem extends LinkFault {
  /** Who needs it. For a duplicate, each definition. */
  readonly neededBy: readonly Location[];
}
