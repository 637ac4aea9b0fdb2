import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './files.ts';

function canLink(): boolean {
  const folder = temporaryFolder();
  try {
    symlinkSync(process.execPath, join(folder, 'link'));
    return existsSync(join(folder, 'link'));
  } catch {
    return false;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Windows makes symbolic links only in Developer Mode or for an administrator. */
export const CAN_LINK = process.platform !== 'win32' || canLink();
