import { writeFileSync } from 'node:fs';
import { OPCODE_PAGE, opcodePage } from './opcode-page.ts';

writeFileSync(OPCODE_PAGE, opcodePage());
