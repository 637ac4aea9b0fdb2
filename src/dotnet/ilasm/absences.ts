/** ILAsm cannot say that these are absent, and `ilasm` makes them up. After these comments, our assembler does not. */
export const NO_NAME = '/* no name */';
export const NO_BASE = '/* no base */';
