import { openFiles } from '../workers/open-files.ts';
import type { Requests } from '../workers/protocol.ts';
import { serve } from '../workers/serve.ts';
import * as tree from './requests/tree.ts';
import { Session } from './session.ts';

const REGISTRY = {
  // Every session starts with the tree, so it is not left to a second download.
  tree: async () => tree,
  search: () => import('./requests/search.ts'),
  overview: () => import('./requests/overview.ts'),
  code: () => import('./requests/code.ts'),
  graph: () => import('./requests/graph.ts'),
  text: () => import('./requests/text.ts'),
  bytes: () => import('./requests/bytes.ts'),
  tables: () => import('./requests/tables.ts'),
  program: () => import('./requests/program.ts'),
  uses: () => import('./requests/uses.ts'),
  dependencies: () => import('./requests/dependencies.ts'),
  editor: () => import('./requests/editor.ts'),
  allocations: () => import('./requests/allocations.ts'),
};

export type AnalysisRequests = Requests<typeof REGISTRY>;

serve(REGISTRY, (files) => new Session((onWarning) => openFiles(files, onWarning)));
