/** What the tools' parameters have in common. Each is named as its flag is, since messages speak of flags. */
import * as z from 'zod';

export type Parameters = Readonly<Record<string, z.ZodType>>;

export function text(description: string): z.ZodOptional<z.ZodString> {
  return z.string().optional().describe(description);
}

export function flag(description: string): z.ZodOptional<z.ZodBoolean> {
  return z.boolean().optional().describe(description);
}

export function list(description: string, item: z.ZodType = z.string()): z.ZodType {
  return z.array(item).optional().describe(description);
}

function count(description: string, most: number): z.ZodOptional<z.ZodNumber> {
  return z.int().min(1).max(most).optional().describe(description);
}

export function budget(description: string, usual: number, most: number): z.ZodType {
  return z.int().min(1).max(most).default(usual).describe(description);
}

/** Results show tokens and offsets in hexadecimal, which JSON has no numbers for. */
export function numeral(description: string): z.ZodType {
  const pattern = /^(0x[0-9a-fA-F]+|0|[1-9][0-9]*)$/;
  return z.string().regex(pattern, 'Write it as 0x1a4 or 420.').transform(Number).optional().describe(description);
}

export const INPUTS = {
  inputs: z
    .array(z.string())
    .min(1)
    .describe('Paths from the root: .dll, .class, .jar, .nupkg, a folder, or app.jar!/entry'),
};

export const SELECTORS = {
  type: list('Only these types: Cart, com.acme.*, List<T>, Map.Entry'),
  method: list('Only these methods: Add, Cart::Add, Cart::Add(string, int), Cart::Get*'),
};

export const REF = { ref: list('More files or folders in which to look for referenced libraries') };

export const RELEASE = { release: count('Read multi-release jars as this Java release would', 999) };

function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (Array.isArray(value) && value.length === 0);
}

/** What the plain schema of a parameter would refuse, but can mean only one thing: one item for a list, 12 for "12". */
function asMeant(value: unknown, schema: z.core.$ZodType | undefined): unknown {
  if (schema instanceof z.ZodOptional) return asMeant(value, schema.unwrap());
  if (schema instanceof z.ZodPipe) return asMeant(value, schema.in);
  if (schema instanceof z.ZodArray) return [value].flat().map((item) => asMeant(item, schema.element));
  return schema instanceof z.ZodString && ['number', 'boolean'].includes(typeof value) ? String(value) : value;
}

/** An empty value counts as absent, and an unknown name is refused, lest a call seem narrower than it is. */
export function schemaOf(own: Parameters): z.ZodType<Record<string, unknown>> {
  const parameters: Parameters = { ...own, cursor: text('From the previous page, with the same other arguments') };
  const unknown = `Unknown parameter. This tool takes ${Object.keys(parameters).join(', ')}.`;
  function tidy(given: unknown): unknown {
    const entries = Object.entries(given ?? {}).filter(([, value]) => !isEmpty(value));
    return Object.fromEntries(entries.map(([name, value]) => [name, asMeant(value, parameters[name])]));
  }
  const error = ({ code }: { code?: string }): string | undefined =>
    code === 'unrecognized_keys' ? unknown : undefined;
  return z.preprocess(tidy, z.strictObject(parameters, { error }));
}
