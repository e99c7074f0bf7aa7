import { formatPath } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { destroys, shownAction } from "../../query/actions.ts";
import { cut } from "../../query/values/value-text.ts";
import type { Chain } from "../answers.ts";
import { plainText, plural } from "../phrase.ts";
import { moduleOf, withoutModule } from "../sentences/names.ts";
import { mermaidLabel } from "./mermaid.ts";

/** GitLab asks for a click before it draws much more than this. */
const MAX_LINKS = 5;
const MAX_LABEL = 56;

function nodeLabel(stack: Stack, position: number): string {
  const instance = stack.instances[position];
  const module = moduleOf(stack, position);
  const lines = [module, withoutModule(instance?.address ?? "", module), instance ? shownAction(instance) : ""];
  return mermaidLabel(...lines.filter(Boolean).map((line) => cut(line, MAX_LABEL)));
}

/** A chain as a Mermaid flowchart, from its cause to its last effect. A guess is dotted. */
export function pictureLines(stack: Stack, chain: Chain): string[] {
  const links = chain.links.flatMap((position) => stack.detail.links[position] ?? []);
  const skipped = Math.max(0, links.length - MAX_LINKS);
  const shown = links.toSpliced(2, skipped);
  const steps = shown.flatMap(({ to, into, evidence, kind }, at) => {
    const jumps = skipped > 0 && at === 2;
    const words = jumps
      ? `after ${plural(skipped, "more step")}`
      : cut(formatPath(into), MAX_LABEL) || (kind === "wait" && "defers");
    const arrow = `${jumps || evidence === "inferred" ? "-.->" : "-->"}${words ? `|${mermaidLabel(words)}|` : ""}`;
    const look = destroys(stack.instances[to]?.action ?? "") ? ":::lost" : "";
    return [`  n${at} ${arrow} n${at + 1}[${nodeLabel(stack, to)}]${look}`];
  });
  return [
    `flowchart ${shown.length > 2 ? "TB" : "LR"}`,
    `  n0([${mermaidLabel(cut(plainText(chain.title), 2 * MAX_LABEL))}])`,
    ...steps,
    "  classDef lost stroke:#d1242f,stroke-width:3px",
  ];
}
