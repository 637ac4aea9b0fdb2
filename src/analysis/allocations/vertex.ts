/** A call graph with its scans remembered and its edges looked up once: a run may go over each a thousand times. */
import { keep } from '../../binary/maps.ts';
import type { CallGraph, Scan } from './platform.ts';

export class Vertex<Node> {
  readonly node: Node;
  readonly isInput: boolean;
  /** The last walk that met it, and the last that listed its findings and went on to its calls. */
  metBy: object | undefined;
  listedBy: object | undefined;
  readonly #vertices: Vertices<Node>;
  #scan: Scan<Node> | undefined;
  #targets: readonly Vertex<Node>[] | undefined;

  constructor(vertices: Vertices<Node>, node: Node) {
    this.node = node;
    this.isInput = vertices.graph.isInput(node);
    this.#vertices = vertices;
  }

  get scan(): Scan<Node> {
    this.#scan ??= this.#vertices.graph.scan(this.node);
    return this.#scan;
  }

  /** One for each of its calls. */
  get targets(): readonly Vertex<Node>[] {
    this.#targets ??= this.scan.calls.map(({ target }) => this.#vertices.of(target));
    return this.#targets;
  }
}

export class Vertices<Node> {
  readonly graph: CallGraph<Node>;
  readonly #byNode = new Map<Node, Vertex<Node>>();

  constructor(graph: CallGraph<Node>) {
    this.graph = graph;
  }

  of(node: Node): Vertex<Node> {
    return this.#byNode.get(node) ?? keep(this.#byNode, node, new Vertex(this, node));
  }
}
