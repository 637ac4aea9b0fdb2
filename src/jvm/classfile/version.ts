/** The major version with which each set of rules begins. */
export const Since = {
  java1: 45,
  java4: 48,
  java5: 49,
  java6: 50,
  java7: 51,
  java8: 52,
  java9: 53,
  java11: 55,
  java12: 56,
  java16: 60,
  java17: 61,
} as const;

const NEWEST_KNOWN_MAJOR = 69;
const PREVIEW_MINOR = 0xffff;

export interface ClassVersion {
  readonly major: number;
  readonly minor: number;
  /** The Java release that brought this version: `1.4`, `8`, `25`. Undefined before version 45. */
  readonly release: string | undefined;
  /** The class needs `--enable-preview` on exactly that release. */
  readonly isPreview: boolean;
  /** The class may hold structures that this reader keeps as bytes. */
  readonly isNewerThanKnown: boolean;
  /** All of the above for people: `65.65535 (Java 21 with preview features)`. */
  readonly text: string;
}

/** 8 for 52. Before Java 5 it is the number after `1.`. */
export function releaseOf(major: number): number {
  return major - Since.java1 + 1;
}

/** JVMS table 4.1-A */
export function classVersion(major: number, minor: number): ClassVersion {
  const step = releaseOf(major);
  const release = step < 1 ? undefined : step < 5 ? `1.${step}` : `${step}`;
  const isPreview = major >= Since.java12 && minor === PREVIEW_MINOR;
  const isNewerThanKnown = major > NEWEST_KNOWN_MAJOR;
  const name = release === undefined ? 'older than any Java release' : `Java ${release}`;
  const preview = isPreview ? ' with preview features' : '';
  const newer = isNewerThanKnown ? `, newer than the newest known version, ${NEWEST_KNOWN_MAJOR}` : '';
  return { major, minor, release, isPreview, isNewerThanKnown, text: `${major}.${minor} (${name}${preview}${newer})` };
}
