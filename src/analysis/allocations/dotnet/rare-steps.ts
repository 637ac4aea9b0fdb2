/** Instructions of the framework's that run more rarely than the shape of their method shows, or not at all. */
import type { Method } from '../../../dotnet/types/system/members.ts';
import { rarer, type When } from '../site.ts';
import type { Act } from './evaluation.ts';
import type { Program } from './program.ts';
import {
  DEEP_JSON,
  DROPPED_ITEMS,
  holds,
  LONG_YEARS,
  SEMAPHORE_AWAITS,
  type Setup,
  WAITERS_OFF_POOL,
} from './setups.ts';

interface RareSteps {
  /** Matches the method's short text, with its parameters. */
  readonly method: RegExp;
  /** Matches the name of a callee, or else the instruction's mnemonic. */
  readonly step: RegExp;
  /** How often they run, or what they need in order to run at all. */
  readonly runs: When | Setup;
}

const DROPS_ITEM: RareSteps = { method: /::TryWrite/, step: /^Invoke$/, runs: DROPPED_ITEMS };

/** By type. */
const RARE_STEPS: Readonly<Record<string, RareSteps>> = {
  // Text that does not fit the largest buffer that these will ask for is encoded in pieces.
  'System.IO.BinaryWriter': { method: /::WriteCharsCommon/, step: /^(GetEncoder|Convert)$/, runs: 'growth' },
  'System.Text.EncodingExtensions': {
    method: /::Get(Bytes|Chars)\(Encoding, ReadOnlySpan/,
    step: /^(Get(En|De)coder|Convert)$/,
    runs: 'growth',
  },
  // Short text goes through the stack, and so the way that keeps a buffer is not the only one.
  'System.IO.StreamWriter': { method: /::Flush\(/, step: /^newarr$/, runs: 'once' },
  // The enumerator takes its stack from a pool, and the search gives it back.
  'System.Collections.Immutable.ImmutableList`1+Node': {
    method: /::(Last)?IndexOf\(/,
    step: /^(\.ctor|MoveNext|Dispose)$/,
    runs: 'once',
  },
  // A registration that is disposed of leaves its node for the next.
  'System.Threading.CancellationTokenSource': { method: /::Register\(/, step: /^\.ctor$/, runs: 'growth' },
  'System.DateTimeFormat': { method: /::FormatCustomized/, step: /^(ToString|Concat)$/, runs: LONG_YEARS },
  'System.Text.Json.Utf8JsonReader': { method: /::Start(Object|Array)/, step: /^Push(True|False)$/, runs: DEEP_JSON },
  // A blocking wait queues behind an asynchronous one.
  'System.Threading.SemaphoreSlim': {
    method: /::(Wait|WaitCore|Release)\(/,
    step: /^(WaitAsync(Core)?|GetAwaiter|GetResult|TrySetResult)$/,
    runs: SEMAPHORE_AWAITS,
  },
  'System.Threading.Channels.AsyncOperation': {
    method: /::SignalCompletion/,
    step: /^(Post|get_Factory|StartNew|SetCompletionAndInvokeContinuation|\.ctor)$/,
    runs: WAITERS_OFF_POOL,
  },
  'System.Threading.Channels.BoundedChannel`1+BoundedChannelWriter': DROPS_ITEM,
  'System.Threading.Channels.RendezvousChannel`1+RendezvousChannelWriter': DROPS_ITEM,
};

export function rareStepsIn(method: Method): RareSteps | undefined {
  const { fullName } = method.owner;
  const rare = Object.hasOwn(RARE_STEPS, fullName) ? RARE_STEPS[fullName] : undefined;
  return rare?.method.test(method.toString('short')) ? rare : undefined;
}

/** The acts as they really happen. */
export function thinned(program: Program, acts: readonly Act[], { step: pattern, runs }: RareSteps): Act[] {
  return acts.flatMap((act) => {
    const { step, effect } = act;
    if (!pattern.test(step.subject?.kind === 'method' ? step.subject.name : step.opcode.mnemonic)) return act;
    if (typeof runs === 'string') return { step, effect: { ...effect, when: rarer(effect.when, runs) } };
    return holds(runs, program) ? act : [];
  });
}
