import { leaveUntuned } from '../src/node/tuning.ts';

// Test files share a process, so a command that turned V8's optimiser off would slow every test after it.
leaveUntuned();
