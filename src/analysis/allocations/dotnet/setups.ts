/** Work of the framework's that happens only in an application that has set it up. */
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { Mentions } from './mentions.ts';
import type { Program } from './program.ts';

export interface Setup {
  /** Without it, the code gives no sign either way. */
  isIn?(application: Mentions): boolean;
  /** What the report says of an application that shows no sign of it. */
  readonly assumption: string;
}

export function holds({ isIn, assumption }: Setup, { mentions, libraries }: Program): boolean {
  const isSetUp = isIn?.(mentions) === true;
  if (!isSetUp) libraries.note(assumption);
  return isSetUp;
}

export const ACTIVITY_LISTENERS: Setup = {
  isIn: (application) => application.calls('System.Diagnostics.ActivitySource', 'AddActivityListener'),
  assumption: 'Nothing is taken to listen to an ActivitySource, since the inputs and their libraries add no listener.',
};

export const METER_LISTENERS: Setup = {
  isIn: (application) => application.calls('System.Diagnostics.Metrics.MeterListener', '.ctor'),
  assumption: 'Nothing is taken to listen to a Meter, since the inputs and their libraries make no listener.',
};

export const SEMAPHORE_AWAITS: Setup = {
  isIn: (application) => application.calls('System.Threading.SemaphoreSlim', 'WaitAsync'),
  assumption: 'Nothing is taken to await a SemaphoreSlim, since the inputs and their libraries do not.',
};

export const DROPPED_ITEMS: Setup = {
  isIn: (application) =>
    application.calls(
      'System.Threading.Channels.Channel',
      'CreateBounded',
      ({ signature }) => signature.parameters.length > 1,
    ),
  assumption:
    'A channel is taken to have no callback for dropped items, since the inputs and their libraries give none.',
};

export const WAITERS_OFF_POOL: Setup = {
  isIn: (application) =>
    application.calls('System.Threading.SynchronizationContext', 'SetSynchronizationContext') ||
    application.calls('System.Threading.Channels.ChannelOptions', 'set_AllowSynchronousContinuations'),
  assumption:
    'What waits for a lock or a channel is taken to have no SynchronizationContext, since the inputs and their libraries set none.',
};

/** The serialiser may hand it a reader of any kind. */
function hasConverter(application: Mentions): boolean {
  return application.calls('System.Text.Json.Serialization.JsonConverter`1', '.ctor');
}

function takesSequence({ signature: { parameters } }: Method): boolean {
  return parameters[0]?.fullName === 'System.Buffers.ReadOnlySequence`1';
}

export const SPLIT_JSON: Setup = {
  isIn: (application) =>
    application.calls('System.Text.Json.Utf8JsonReader', '.ctor', takesSequence) || hasConverter(application),
  assumption:
    'A Utf8JsonReader is taken to read one span, since the inputs and their libraries make none over a sequence.',
};

/** By default a reader throws at the depth at which it would need an array. */
export const DEEP_JSON: Setup = {
  isIn: (application) =>
    ['Reader', 'Document', 'Serializer'].some((kind) =>
      application.calls(`System.Text.Json.Json${kind}Options`, 'set_MaxDepth'),
    ),
  assumption: 'JSON is taken to be at most 64 deep, since the inputs and their libraries set no MaxDepth.',
};

export const LONG_YEARS: Setup = {
  assumption: 'No date format is taken to have a year of over 16 digits.',
};
