/** Guest code has a worker of its own, so that ending it loses nothing else. */
import { Session } from '../analysis/session.ts';
import { openFiles } from '../workers/open-files.ts';
import type { Requests } from '../workers/protocol.ts';
import { serve } from '../workers/serve.ts';

const REGISTRY = {
  run: () => import('./run.ts'),
};

export type StepperRequests = Requests<typeof REGISTRY>;

serve(REGISTRY, (files) => new Session((onWarning) => openFiles(files, onWarning)));
