import { isAbsolute, relative } from 'node:path';
import { frequencyText } from '../../analysis/allocations/gate-findings.ts';
import { counts, type Reached, type Site, type UnknownCall } from '../../analysis/allocations/site.ts';
import { innerBody, type Place, type SourceLine } from '../../analysis/source/place.ts';
import { counted, escapeControls, groupDigits } from '../../binary/text.ts';
import type { JudgedMethod, ListedMethod } from '../../commands/allocs.ts';
import type { Page } from '../page.ts';

/** One call into a framework can reach hundreds. */
const MOST_SHOWN = 12;
const MOST_UNKNOWN_BESIDE_SITES = 2;
const WIDEST_TYPE = 48;
const VERDICT_COLOURS = { none: 'green', allocates: 'red', unknown: 'yellow' } as const;

const SHORT_PATHS = new Map<string, string>();

/** From the current folder if the file is under it, so that a terminal can link to it. */
export function sourceText({ file, line }: SourceLine): string {
  let path = SHORT_PATHS.get(file);
  if (path === undefined) {
    const near = isAbsolute(file) ? relative('', file) : file;
    path = near.startsWith('..') ? file : near;
    SHORT_PATHS.set(file, path);
  }
  return `${path}:${line}`;
}

function placeText({ source, offset }: Place): string {
  return source === null ? `offset ${offset}` : sourceText(source);
}

function printChain(page: Page, found: Reached<Site | UnknownCall>): void {
  const { chain, omittedCalls } = found;
  if (chain.length === 0) return;
  for (const [at, place] of [...chain, found].entries()) {
    if (omittedCalls > 0 && at === chain.length / 2) page.line(`      … ${counted(omittedCalls, 'more call')}`);
    const text = `      ${at === 0 ? 'from' : '   →'} ${place.method}${innerBody(place)}  ${placeText(place)}`;
    page.line(page.colours.dim(escapeControls(text)));
  }
}

function sizeText({ bytes }: Site): string {
  return bytes === null ? '? B' : `${groupDigits(bytes)} B`;
}

/** In columns, each site with its chain. Advice is given once for a run of sites that share it. */
function printSites(page: Page, sites: readonly (Site | Reached<Site>)[]): void {
  const { sink, colours } = page;
  let kindWidth = 0;
  let typeWidth = 0;
  let sizeWidth = 0;
  let whenWidth = 0;
  // A lone site needs no padding, and most are alone.
  for (let at = sites.length > 1 ? 0 : 1; at < sites.length; at++) {
    const site = sites[at];
    kindWidth = Math.max(kindWidth, site.kind.length);
    typeWidth = Math.max(typeWidth, Math.min(WIDEST_TYPE, escapeControls(site.allocated).length));
    sizeWidth = Math.max(sizeWidth, sizeText(site).length);
    whenWidth = Math.max(whenWidth, frequencyText(site).length);
  }
  for (let at = 0; at < sites.length; at++) {
    const site = sites[at];
    const isHot = counts(site.when, false);
    const kind = site.kind.padEnd(kindWidth);
    const type = escapeControls(site.allocated).padEnd(typeWidth);
    const size = sizeText(site).padStart(sizeWidth);
    const text = `${type}  ${size}  ${frequencyText(site).padEnd(whenWidth)}  ${escapeControls(placeText(site))}`;
    page.line(isHot ? `  ${colours.cyan(kind)}  ${text}` : colours.dim(`  ${kind}  ${text}`));
    if ('chain' in site) printChain(page, site);
    const next = at + 1 < sites.length ? sites[at + 1] : undefined;
    if (isHot && !(next?.fix === site.fix && counts(next.when, false)))
      sink.text('      fix: ').text(escapeControls(site.fix)).newline();
  }
}

export function printListed(page: Page, { method, sites }: ListedMethod): void {
  page.heading(method);
  printSites(page, sites);
  page.line();
}

export function printJudged(
  page: Page,
  { method, verdict, sites, unknownCalls, isPartial }: JudgedMethod,
  isVerbose: boolean,
): void {
  const { colours } = page;
  const most = isVerbose ? Infinity : MOST_SHOWN;
  page.line(`${colours.bold(escapeControls(method))}: ${colours[VERDICT_COLOURS[verdict]](verdict)}`);
  const usual = isVerbose ? sites : sites.filter(({ when }) => counts(when, false));
  printSites(page, usual.slice(0, most));
  const mostUnknown = isVerbose || verdict === 'unknown' ? most : MOST_UNKNOWN_BESIDE_SITES;
  for (const call of unknownCalls.slice(0, mostUnknown)) {
    page.line(
      `  ${colours.yellow('unknown call')}  ${escapeControls(`${call.callee}  ${frequencyText(call)}  ${placeText(call)}`)}`,
    );
    printChain(page, call);
    page.line(`      why: ${escapeControls(call.reason)}`);
  }
  const hidden = [
    [usual.length - most, 'more site', ''],
    [unknownCalls.length - mostUnknown, 'more unknown call', ''],
    [sites.length - usual.length, 'site', ' used only once or before a throw'],
  ] as const;
  const texts = hidden.flatMap(([count, noun, tail]) => (count > 0 ? counted(count, noun) + tail : []));
  if (texts.length > 0) page.line(colours.dim(`  Not shown without --verbose: ${texts.join(', ')}.`));
  if (verdict === 'allocates' && !sites.some(({ when }) => counts(when, true)))
    page.line(colours.dim('  All of that is growth, which --allow-growth allows.'));
  else if (isPartial && usual.some(({ chain }) => chain.length > 0))
    page.line(colours.dim('  Deeper down there may be more.'));
  if (usual.length + unknownCalls.length + texts.length > 0) page.line();
}
