/*
 * Changes a jar's manifest and other lists of names, and leaves every other byte as it is. So the text here is "byte
 * text", one character a byte, which survives any encoding and a line that is folded inside a character.
 */
import { contentOf, setContent, type TreeFile } from './tree.ts';

/** JAR File Specification: no line is longer than 72 bytes. */
const LONGEST_LINE = 72;
const LINE_END = /\r\n|\n|\r/;
/** A header with its continuation lines and its line end. */
const HEADER = /^([\w-]+): (.*(?:(?:\r\n|\n|\r) .*)*)(\r\n|\n|\r|$)/gm;

export function byteText(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 0x2000) text += String.fromCharCode(...bytes.subarray(at, at + 0x2000));
  return text;
}

export function changeText(file: TreeFile, change: (text: string) => string): void {
  setContent(
    file,
    Uint8Array.from(change(byteText(contentOf(file))), (character) => character.charCodeAt(0)),
  );
}

function fold(line: string, lineEnd: string): string {
  let folded = line.slice(0, LONGEST_LINE);
  for (let at = LONGEST_LINE; at < line.length; at += LONGEST_LINE - 1) {
    folded += `${lineEnd} ${line.slice(at, at + LONGEST_LINE - 1)}`;
  }
  return folded;
}

/** Gives each header, in any section, the value that `change` returns for it. Undefined removes the header. */
export function changeHeaders(manifest: string, change: (name: string, value: string) => string | undefined): string {
  const usualEnd = LINE_END.exec(manifest)?.[0] ?? '\r\n';
  return manifest.replace(HEADER, (whole, name: string, folded: string, lineEnd: string) => {
    const value = folded.replace(/(?:\r\n|\n|\r) /g, '');
    const changed = change(name, value);
    if (changed === value) return whole;
    return changed === undefined ? '' : fold(`${name}: ${changed}`, usualEnd) + lineEnd;
  });
}

/** Without the digests that signing added, and without the sections that held nothing else. */
export function withoutDigests(manifest: string): string {
  const lineEnd = LINE_END.exec(manifest)?.[0] ?? '\r\n';
  const [main, ...sections] = changeHeaders(manifest, (name, value) =>
    /-Digest$/i.test(name) ? undefined : value,
  ).split(new RegExp(`(?<=${lineEnd}${lineEnd})`));
  return main + sections.filter((section) => section.match(HEADER)?.length !== 1).join('');
}
