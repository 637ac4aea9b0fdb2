/*
 * `process.stdout` and `process.stderr` load Node's streams, and on a pipe its sockets, which takes as long as a small
 * command's work. So they are opened only for a terminal, or when a plain write will not do.
 */
import { fstatSync, statSync, writeSync } from 'node:fs';

export const STDOUT = 1;
export const STDERR = 2;

let output: NodeJS.WriteStream | undefined;

export function outputStream(): NodeJS.WriteStream {
  // Each write's callback gets the error too, and a reader that has gone is no failure.
  output ??= process.stdout.on('error', () => {});
  return output;
}

/** A Windows console needs the stream, which gives it UTF-16. Elsewhere only a device can be a terminal. */
export function needsStream(descriptor: number): boolean {
  if (process.platform === 'win32') return true;
  const stats = fstatSync(descriptor);
  return stats.isCharacterDevice() && stats.rdev !== statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
}

/** Gives how many bytes went out. The rest, for a pipe that is full or closed, is left to the stream. */
export function writeDirectly(descriptor: number, bytes: Uint8Array): number {
  try {
    return writeSync(descriptor, bytes);
  } catch {
    return 0;
  }
}
