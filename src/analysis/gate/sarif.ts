/* Findings as a SARIF 2.1.0 log, in the subset that code scanning reads. */
import { digest } from '#digest';
import { hexBytes } from '../../binary/text.ts';
import type { GateFinding, Location, Rule } from './finding.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const FINGERPRINT_BYTES = 16;

interface SarifOptions {
  readonly toolVersion: string;
  readonly rules: readonly Rule[];
  readonly level: 'error' | 'warning' | 'note';
  /** What the results assume. */
  readonly notes: readonly string[];
  /** False if an input could not be read, so that the results are not all there. */
  readonly isComplete: boolean;
  /** The path of a file from the root of the repository, with `/`, or undefined if it is not in there. */
  locate(file: string, finding: GateFinding): string | undefined;
}

/** SARIF 3.11.5 and 3.11.6: braces are placeholders and square brackets are links. */
function message(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replace(/\](?=\()/g, '] ') };
}

/** SARIF 3.4.3 and 3.4.4. A path that is still absolute lies outside the sources, and may be another system's. */
function artifact(path: string): object {
  const [root] = /^(?:[a-z]:[/\\]|\\\\|\/)/i.exec(path) ?? [''];
  const names = path
    .slice(root.length)
    .split(/[/\\]/)
    .filter((name) => name !== '');
  const uri = names.map((name) => encodeURIComponent(name.toWellFormed())).join('/');
  if (root === '') return { uri, uriBaseId: '%SRCROOT%' };
  // RFC 8089: a drive starts the path, and the server of a share is the host.
  const start = root === '/' ? '/' : root.includes(':') ? `/${root[0]}:/` : '';
  return { uri: `file://${start}${uri}` };
}

function location({ member, source }: Location, file: string | undefined): object {
  const region = source && { startLine: Math.max(1, source.line), startColumn: source.column || undefined };
  return {
    physicalLocation:
      file === undefined ? undefined : { artifactLocation: artifact(file), region: region ?? { startLine: 1 } },
    logicalLocations: [{ fullyQualifiedName: member }],
  };
}

/** The nth finding with one key has the same fingerprint in every run. */
function fingerprint(key: string, ordinal: number): string {
  const hash = digest('sha256', new TextEncoder().encode(key)).subarray(0, FINGERPRINT_BYTES);
  return `${hexBytes(hash)}:${ordinal}`;
}

function result(finding: GateFinding, ordinal: number, { rules, level, locate }: SarifOptions): object {
  const { rule, key, path, trail } = finding;
  const { source } = finding.location;
  const steps = trail.map((step) => ({
    location: {
      ...location(step, step.source === null ? undefined : (locate(step.source.file, finding) ?? step.source.file)),
      message: message(step.member),
    },
  }));
  // Code scanning refuses a result without a file.
  const file = source?.file ?? path;
  return {
    ruleId: rule.id,
    ruleIndex: rules.indexOf(rule),
    level,
    message: message(finding.message),
    locations: [location(finding.location, locate(file, finding) ?? file)],
    partialFingerprints: { 'bytelensFinding/v1': fingerprint(key, ordinal) },
    codeFlows: steps.length === 0 ? undefined : [{ threadFlows: [{ locations: steps }] }],
  };
}

/** Only the `reported` findings become results. The others keep their fingerprints from passing to new ones. */
export function sarifLog(
  findings: readonly GateFinding[],
  reported: ReadonlySet<GateFinding>,
  options: SarifOptions,
): object {
  const counts = new Map<string, number>();
  const results = findings.flatMap((finding) => {
    const ordinal = (counts.get(finding.key) ?? 0) + 1;
    counts.set(finding.key, ordinal);
    return reported.has(finding) ? [result(finding, ordinal, options)] : [];
  });
  const rules = options.rules.map(({ id, name, summary, help }) => ({
    id,
    name,
    shortDescription: message(summary),
    fullDescription: message(`${summary} ${help}`),
    help: message(help),
    defaultConfiguration: { level: options.level },
  }));
  const toolExecutionNotifications = options.notes.map((note) => ({ level: 'note', message: message(note) }));
  const run = {
    tool: { driver: { name: 'Bytelens', semanticVersion: options.toolVersion, rules } },
    invocations: [{ executionSuccessful: options.isComplete, toolExecutionNotifications }],
    results,
  };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}
