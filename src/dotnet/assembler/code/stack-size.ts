/** Hands a finished body to the module, with the size of its stack worked out or checked. */
import { FormatError } from '../../../binary/errors.ts';
import { WriteError } from '../../../binary/write-error.ts';
import { TINY_MAX_STACK } from '../../cil/method-body.ts';
import type { Body } from '../../writer/body-writer.ts';
import { maxStackOf } from '../../writer/max-stack.ts';
import type { Job } from '../job.ts';
import type { MappedMethod } from '../source-map.ts';

interface BodyDraft extends Pick<Body, 'clauses' | 'initLocals' | 'localSignature'> {
  readonly mapped: MappedMethod;
  /** What `.maxstack` said. */
  readonly maxStack: number | undefined;
  /** How many values each `ret` must find, if that is known. */
  readonly results: number | undefined;
}

/** Code that is invalid is still written: people assemble it to see what the runtime and `verify` say. */
function neededStack(
  { module, diagnostics }: Job,
  { mapped, clauses, results }: BodyDraft,
  code: Uint8Array,
): number | undefined {
  try {
    return maxStackOf(module, code, clauses, results);
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    if (!(error instanceof WriteError)) throw error;
    const offset = Number(error.structure.replace('IL_', '0x'));
    diagnostics.warning(mapped.spanAt(offset), `The runtime will refuse this method: ${error.problem}.`);
    return undefined;
  }
}

function stackSizeOf(job: Job, draft: BodyDraft, code: Uint8Array): number {
  const { maxStack, mapped } = draft;
  const needed = neededStack(job, draft, code);
  // With no `.maxstack`, ilasm says 8 whatever the code needs.
  if (maxStack === undefined) return Math.max(needed ?? Math.min(code.length, 0xffff), TINY_MAX_STACK);
  if (needed !== undefined && needed > maxStack) {
    const message = `This method needs .maxstack ${needed}, not ${maxStack}, or the runtime may refuse it. With no .maxstack it is worked out.`;
    job.diagnostics.warning(mapped.method.span, message);
  }
  return maxStack;
}

export function addBodyLater(job: Job, draft: BodyDraft): void {
  const { mapped, clauses, initLocals, localSignature } = draft;
  job.later(mapped.method.span, () => {
    if (job.diagnostics.errorCount > 0) return;
    const code = mapped.code();
    const maxStack = stackSizeOf(job, draft, code);
    job.module.setBody(mapped.method.token, {
      code,
      clauses,
      maxStack,
      initLocals,
      localSignature,
      isFat: maxStack < TINY_MAX_STACK,
    });
  });
}
