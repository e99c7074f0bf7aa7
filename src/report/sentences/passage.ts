import type { Cause } from "../../model/cause.ts";
import type { Hop, Link } from "../../model/link.ts";
import type { Instance, Stack } from "../../model/review.ts";
import type { Span } from "../answers.ts";
import { moduleOf, nameOf } from "./names.ts";

/** One link, with all that its sentence needs. */
export interface Passage {
  stack: Stack;
  link: Link;
  /** The link before it in the chain. */
  previous?: Link;
  cause?: Cause;
  /** The instance that the link leads into, and its name. */
  target: Instance;
  name: Span;
  /** The module of the instance being explained, which names leave out. */
  module: string;
  /** The link leads into the instance being explained, which then needs no naming. */
  arrives: boolean;
  route: Hop[];
  /** "probably ", for a guess. */
  probably: string;
}

export function passageOf(
  stack: Stack,
  link: Link,
  subject: number,
  cause?: Cause,
  previous?: Link,
): Passage | undefined {
  const target = stack.instances[link.to];
  if (!target) return undefined;
  const module = moduleOf(stack, subject);
  return {
    stack,
    link,
    previous,
    cause,
    target,
    name: nameOf(stack, link.to, module),
    module,
    arrives: link.to === subject,
    route: stack.detail.routes[link.route ?? -1] ?? [],
    probably: link.evidence === "inferred" ? "probably " : "",
  };
}
