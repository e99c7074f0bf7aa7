// Names for stacks whose files are all called `plan.tfplan`.

import { compareText, groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { shownAt } from "../../model/shown.ts";
import { splitPath } from "../../read/source/paths.ts";
import { planIdOf } from "../../share/plan-id.ts";
import { hintIn } from "./trees.ts";
import { ENVIRONMENT } from "./versions.ts";

const SAYS_NOTHING =
  /^(pasted text|(tf|terraform|tofu|default)?[-_.]?(plan|out|state)?( ?\(\d+\)|[- ]\d+| copy)?(\.\w+)*)$/i;

function commonest(words: string[]): string | undefined {
  const counts = [...groupBy(words, (word) => word)].sort(([a, x], [b, y]) => y.length - x.length || compareText(a, b));
  return counts[0]?.[0];
}

/** Only from addresses, and from the ids, names and tags of what changes, which Terraform prints. */
function contentOf({ instances }: Stack): { environment?: string; subject?: string } {
  const managed = instances.filter(({ address }) => !/(^|\.)data\./.test(address));
  const printed = managed
    .filter(({ action }) => action !== "no-op")
    .flatMap(({ detail }) =>
      [detail.before, detail.after].flatMap((side) =>
        [["id"], ["name"], ["tags", "Environment"], ["tags", "Name"]].map((path) => shownAt(side, path)),
      ),
    );
  return {
    environment: commonest(printed.flatMap((text) => (typeof text === "string" && ENVIRONMENT.exec(text)?.[0]) || [])),
    subject: commonest(
      managed
        .flatMap(({ address }) => /^module\.([\w-]+)|^[\w-]+\.([\w-]+)/.exec(address)?.slice(1).join("") ?? [])
        .filter((name) => !/^(this|main|default)$/.test(name)),
    ),
  };
}

/** Gives each of several stacks a name of its own. `roots` are the folders of their source, where those are known. */
export function distinctNames(stacks: Stack[], roots: (string | undefined)[]): string[] {
  const counts = groupBy(stacks, ({ detail }) => detail.name);
  const names = stacks.map((stack, at) => {
    const { name, input } = stack.detail;
    if (stacks.length < 2 || (!SAYS_NOTHING.test(name) && counts.get(name)?.length === 1)) return name;
    const folder = splitPath(roots[at] ?? ".").name;
    const { environment, subject } = contentOf(stack);
    const own = folder !== "." && hintIn(folder) === 0 ? folder : [subject, environment].filter(Boolean).join(" ");
    return own ? (input === "state" ? `${own} state` : own) : name;
  });
  const alike = groupBy(stacks.keys(), (at) => names[at]);
  const idAt = (at: number): string => (stacks[at] ? planIdOf(stacks[at]) : "");
  return names.map((name, at) => {
    const all = alike.get(name)?.toSorted((a, b) => compareText(idAt(a), idAt(b))) ?? [];
    return all.length > 1 ? `${name} ${all.indexOf(at) + 1}` : name;
  });
}
