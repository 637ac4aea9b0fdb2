export type Comparison = 'eq' | 'ne' | 'lt' | 'ge' | 'gt' | 'le';

export const NEGATED: Readonly<Record<Comparison, Comparison>> = {
  eq: 'ne',
  ne: 'eq',
  lt: 'ge',
  ge: 'lt',
  gt: 'le',
  le: 'gt',
};

/** With the operands exchanged. */
export const MIRRORED: Readonly<Record<Comparison, Comparison>> = {
  eq: 'eq',
  ne: 'ne',
  lt: 'gt',
  ge: 'le',
  gt: 'lt',
  le: 'ge',
};
