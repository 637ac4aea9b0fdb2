import { javaBaseJar, javaDriver } from '../inputs.ts';
import { bytelens, race } from '../measure.ts';
import { faster, type Result } from '../result.ts';

export default function* verify(): Generator<Result> {
  const jar = javaBaseJar();
  const [ours, asm] = race(bytelens('verify', jar), javaDriver('AsmVerify', jar));
  yield faster('`verify` java.base', ours, "ASM's Analyzer with BasicVerifier", asm, 1);
}
