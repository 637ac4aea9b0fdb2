import type { Host } from './host.ts';
import { rootsOf } from './input-path.ts';
import { Inputs } from './inputs.ts';
import { References, type WorkspaceOptions } from './references.ts';

/** The inputs that a user named, and the places where their references are looked for. */
export class Workspace<H extends Host = Host> extends Inputs {
  readonly host: H;
  readonly paths: readonly string[];

  /** Each path is a file, a folder, a container, or an entry such as `app.jar!/BOOT-INF/lib/x.jar`. */
  constructor(host: H, paths: readonly string[], options: WorkspaceOptions = {}) {
    super((watcher) => rootsOf(host, paths, watcher), new References(host, paths, options));
    this.host = host;
    this.paths = paths;
  }

  /** Lets go of open files. They are opened again if the workspace is used again. */
  close(): void {
    this.host.close();
  }
}
