/** Packed by Python's zlib, from the format's description. Every release must open it, so never change it. */
export const VERSION_1 = {
  il: '1.AAAAMTC-WwvLSSkuKVJQOrxS4VHbJIUP82c0KHEV5Bdw5aQk62Wa6BUrmBjA2EZciSkpXAA',
  text: 'ldstr "é → 😀"\npop\nldc.i4.s 40\nldc.i4.2\nadd\n',
};
