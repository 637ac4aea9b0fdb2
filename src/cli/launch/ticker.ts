/** The thread that draws the progress line: see ../progress.ts. */
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { Cell, Owner, type TickerData } from '../progress-cells.ts';

const INTERVAL_MS = 200;
const { cells, start }: TickerData = workerData;

setInterval(() => {
  if (Atomics.compareExchange(cells, Cell.owner, Owner.nobody, Owner.ticker) !== Owner.nobody) return;
  try {
    const elapsed = Date.now() - start;
    if (elapsed < cells[Cell.due]) return;
    const files = cells[Cell.files];
    const text = `Working: ${(elapsed / 1000).toFixed(1)} s${files > 1 ? `, ${files} files read` : ''}`;
    cells[Cell.width] = text.length;
    writeSync(2, `\r${text}`);
  } finally {
    Atomics.store(cells, Cell.owner, Owner.nobody);
  }
}, INTERVAL_MS);
