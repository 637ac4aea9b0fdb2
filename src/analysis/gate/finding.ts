/** What a check reports, whatever it checks. */

export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

export interface Location {
  /** The method or other member that it is in. */
  readonly member: string;
  readonly source: Position | null;
}

export interface Rule {
  /** `BL1001` */
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  readonly help: string;
}

export interface GateFinding {
  readonly rule: Rule;
  /** Its line in a baseline: parts with ` | ` between them, none of which a rebuild changes. Several may share one. */
  readonly key: string;
  /** The key of the finding that this one only leads to. While that one is new, it speaks for both. */
  readonly leadsTo?: string | undefined;
  readonly message: string;
  /** The input that it is about. */
  readonly path: string;
  readonly location: Location;
  /** How it comes about, from the start to the end, with `location` among them. Empty if that says it all. */
  readonly trail: readonly Location[];
}
