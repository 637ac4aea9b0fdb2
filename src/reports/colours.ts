/* A chunk of its own: loading the library opens `process.stdout`, which a run with no colour can do without. */
import picocolors from 'picocolors';

export const ANSI_COLOURS = picocolors.createColors(true);
