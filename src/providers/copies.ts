import type { Path } from "../model/path.ts";

/** Attributes that a provider fills with a copy of an argument, dropping its marks. */
const COPIES = [
  { type: "terraform_data", argument: "input", copy: "output" },
  { type: "null_data_source", argument: "inputs", copy: "outputs" },
];

export function copyOf(type: string, argument: unknown): string | undefined {
  return COPIES.find((row) => row.type === type && row.argument === argument)?.copy;
}

export function argumentCopiedTo(type: string, copy: unknown): string | undefined {
  return COPIES.find((row) => row.type === type && row.copy === copy)?.argument;
}

/** Where in its arguments a part of a data source's result stands, if it only repeats one. */
export function repeatedArgument(type: string, path: Path): Path {
  const [name, ...steps] = path;
  const copied = steps.length > 0 ? argumentCopiedTo(type, name) : undefined;
  return copied ? [copied, ...steps] : path;
}
