import { allocations } from './allocations/view.tsx';
import { bytes } from './bytes/view.tsx';
import { code } from './code/view.tsx';
import { dependencies } from './dependencies/view.tsx';
import { overview } from './overview/view.tsx';
import { stepper } from './stepper/view.tsx';
import { tables } from './tables/view.tsx';
import { uses } from './uses/view.tsx';
import type { View } from './view.ts';

/** In the order of the tabs. */
export const VIEWS: readonly View[] = [overview, code, bytes, tables, stepper, allocations, uses, dependencies];
