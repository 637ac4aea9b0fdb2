/** What .NET and the JVM each supply to the shared analysis. */

import { memoized } from '../../binary/maps.ts';
import type { Selected } from '../../workspace/selection.ts';
import type { MemberView } from '../../workspace/view.ts';
import type { MethodName, Place } from '../source/place.ts';
import type { Handed } from './handed.ts';
import type { Site, UnknownCall, When } from './site.ts';

export interface Call<Node> {
  readonly target: Node;
  readonly when: When;
  readonly inLoop: boolean;
  /** Asked for only when the call is in a chain that is reported. */
  place(): Place;
}

/** Methods of the inputs that one instruction may lead to, out of sight. */
export interface Callbacks<Node> {
  readonly offset: number;
  /** A long list is one object for all the instructions that have it. */
  readonly handed: readonly Handed<Node>[];
  place(): Place;
}

/** One body by itself. A virtual call is one `Call` for each method that it may run. */
export interface Scan<Node> {
  readonly sites: readonly Site[];
  readonly unknownCalls: readonly UnknownCall[];
  readonly calls: readonly Call<Node>[];
}

/** A `Node` is a method, with whatever the platform knows of one use of it. Equal nodes must be `===`. */
export interface CallGraph<Node> {
  /** Called at most once for a node. */
  scan(node: Node): Scan<Node>;
  /** Code in the inputs is followed on every path; a library's only as far as the verdict needs. */
  isInput(node: Node): boolean;
  /** Generic code with a type of the inputs for an argument, whose methods it is likely to call. */
  isOverInput?(node: Node): boolean;
  /** At findings and calls of libraries. Only the gate asks, and no verdict depends on them. */
  callbacks?(node: Node, offsets: ReadonlySet<number>): readonly Callbacks<Node>[];
}

/** The same graph, remembering its scans. */
export function scannedOnce<Node>(graph: CallGraph<Node>): CallGraph<Node> {
  return {
    isInput: (node) => graph.isInput(node),
    isOverInput: graph.isOverInput?.bind(graph),
    callbacks: graph.callbacks?.bind(graph),
    scan: memoized((node: Node) => graph.scan(node)),
  };
}

export interface MethodSites extends MethodName {
  readonly sites: readonly Site[];
}

export interface Root<Node> extends MethodName {
  readonly node: Node;
}

/** The analysis of one input module. */
export interface ModuleAnalysis<Node = unknown> {
  /** Modules may share one graph, and then share what has been scanned. */
  readonly graph: CallGraph<Node>;
  /** The methods that the user wrote and that have sites of their own, with those of their lambdas. Follows no call. */
  list(selected: readonly Selected[] | undefined): Iterable<MethodSites>;
  /** `typeArguments` are as the user typed them, by the name of the type parameter. */
  root(method: MemberView, typeArguments: ReadonlyMap<string, string>): Root<Node>;
  /** The methods that carry a marker (see `isMarker`), themselves or on their type. */
  marked(): Iterable<Root<Node>>;
}

/** Takes what the report must state once: an assumption, a Debug build, the runtime that calls were followed into. */
export type Noter = (note: string) => void;

/** `NoAlloc` in any namespace or enclosing type, with or without `Attribute`. */
export function isMarker(typeName: string): boolean {
  return /(?:^|[./$+])NoAlloc(?:Attribute)?$/.test(typeName);
}
