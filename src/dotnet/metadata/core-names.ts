/** What is known of the core library where it is not at hand. */

/** The names that it goes by, the newest first. */
export const CORE_NAMES = ['System.Private.CoreLib', 'System.Runtime', 'mscorlib', 'netstandard'];

/** What every class inherits. */
export const OBJECT_METHODS = [
  'Equals',
  'Finalize',
  'GetHashCode',
  'GetType',
  'MemberwiseClone',
  'ReferenceEquals',
  'ToString',
];
