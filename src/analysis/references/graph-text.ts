/** Dependencies as the text of a Graphviz or Mermaid graph. Nodes are numbered, so a name is never anything but a label. */

import { cached, groupBy } from '../../binary/maps.ts';
import { escapeControls } from '../../binary/text.ts';
import type { Dependency, Library } from './results.ts';

export type GraphFormat = 'dot' | 'mermaid';

interface Syntax {
  readonly start: readonly string[];
  readonly end: readonly string[];
  node(id: string, label: string, isFound: boolean): string;
  edge(from: string, to: string): string;
}

/** Graphviz reads escapes after a backslash, and HTML entities, even in a quoted string. */
function dotLabel(text: string): string {
  return text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
}

/** Mermaid takes a label for HTML and Markdown, and has its own form of character reference. */
function mermaidLabel(text: string): string {
  return text.replace(/[^\p{L}\p{N} .,-]/gu, (mark) => `#${mark.codePointAt(0)};`);
}

const SYNTAX: Readonly<Record<GraphFormat, Syntax>> = {
  dot: {
    start: ['digraph dependencies {', '  rankdir=LR;', '  node [shape=box];'],
    end: ['}'],
    node: (id, label, isFound) => `  ${id} [label="${dotLabel(label)}"${isFound ? '' : ', style=dashed'}];`,
    edge: (from, to) => `  ${from} -> ${to};`,
  },
  mermaid: {
    start: ['flowchart LR'],
    end: ['  classDef missing stroke-dasharray: 4 4'],
    node: (id, label, isFound) => `  ${id}["${mermaidLabel(label)}"]${isFound ? '' : ':::missing'}`,
    edge: (from, to) => `  ${from} --> ${to}`,
  },
};

/** What was not found has a dashed border. A name that several libraries have is followed by its library. */
export function dependencyGraph(dependencies: Iterable<Dependency>, format: GraphFormat): string {
  const { start, end, node, edge } = SYNTAX[format];
  const nodes = new Map<string, { readonly id: string; readonly name: string; readonly library: Library }>();
  function idOf(name: string, library: Library): string {
    const key = JSON.stringify([name, library.name, library.path]);
    return cached(nodes, key, () => ({ id: `n${nodes.size}`, name, library })).id;
  }
  const edges = Array.from(dependencies, (one) => edge(idOf(one.from, one.fromLibrary), idOf(one.to, one.toLibrary)));
  const declarations = [...groupBy(nodes.values(), ({ name }) => name).values()].flatMap((namesakes) => {
    const isByName = new Set(namesakes.map(({ library }) => library.name)).size === namesakes.length;
    return namesakes.map(({ id, name, library }) => {
      const place = (isByName ? library.name : library.path) ?? 'not found';
      return node(id, escapeControls(namesakes.length > 1 ? `${name} (${place})` : name), library.path !== null);
    });
  });
  return `${[...start, ...declarations, ...edges, ...end].join('\n')}\n`;
}
