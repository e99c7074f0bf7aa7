import { formatModules } from "../../model/address.ts";
import { remember } from "../../model/collections.ts";
import { formatPath, type Path } from "../../model/path.ts";
import type { Instance, Stack } from "../../model/review.ts";
import type { Excerpt } from "../../model/review-parts.ts";
import { shownAction } from "../../query/actions.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Span } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { shownPath } from "./places.ts";

const shownExcerpts = new WeakMap<Stack, Map<Excerpt, Excerpt>>();

/** Its `file` is the name to show. */
export function excerptAt(stack: Stack, position: number | undefined): Excerpt | undefined {
  const excerpt = position === undefined ? undefined : stack.detail.excerpts[position];
  const shown = remember(shownExcerpts, stack, () => new Map<Excerpt, Excerpt>());
  return excerpt && remember(shown, excerpt, () => ({ ...excerpt, file: shownPath(stack, excerpt.file) }));
}

/** The module instance, or empty in the root. */
export function moduleOf(stack: Stack, instance: number): string {
  return formatModules(indexOf(stack).addressOf(instance).modules);
}

/** An address as it is written inside `module`. */
export function withoutModule(address: string, module: string): string {
  return module && address.startsWith(`${module}.`) ? address.slice(module.length + 1) : address;
}

/** An instance, or one of its attributes, linked. It drops the module that the reader is already in. */
export function nameOf(stack: Stack, instance: number, module = "", path: Path = []): Span {
  const address = stack.instances[instance]?.address ?? "";
  const name = module === moduleOf(stack, instance) ? withoutModule(address, module) : address;
  return code(name + pathSuffix(path), instance);
}

/** A reference may hold a position as text, which HCL reads the same either way. */
function withPositions(path: Path): Path {
  return path.map((step) => (/^(?:0|[1-9]\d{0,8})$/.test(String(step)) ? Number(step) : step));
}

export function pathSuffix(path: Path): string {
  return formatPath(["_", ...withPositions(path)]).slice(1);
}

export function attribute(path: Path): Span {
  return code(formatPath(withPositions(path)));
}

const DONE = new Map([
  ["create", "is created"],
  ["update", "is updated"],
  ["replace", "is replaced"],
  ["delete", "is destroyed"],
  ["read", "is not read until apply"],
  ["forget", "is forgotten"],
  ["move", "is moved"],
  ["import", "is imported"],
  ["open", "is opened"],
  ["no-op", "stays as it is"],
]);

/** What follows an instance's name: "is replaced". */
export function fateOf(instance: Instance | undefined): Phrase {
  const action = instance ? shownAction(instance) : "no-op";
  return say`${DONE.get(action) ?? say`is planned to ${code(action)}`}`;
}
