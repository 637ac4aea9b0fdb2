import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

function canLink(): boolean {
  const folder = mkdtempSync(join(tmpdir(), 'bytelens-'));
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
