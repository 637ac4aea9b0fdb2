/** A number that the compiler will not let stand in for another kind of number: a token, a pool index, a heap offset. */
export type Branded<Name extends string> = number & { readonly __brand: Name };
