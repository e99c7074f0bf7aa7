import type { Instance, Stack } from "../../model/review.ts";
import { actionRank, shownAction } from "../../query/actions.ts";
import { matching, wordsOf } from "../../query/search.ts";
import type { Overview } from "../../report/answers.ts";
import { plainText } from "../../report/phrase.ts";
import { upstreamsOf } from "../lenses/upstream.ts";
import { NO_FILTERS } from "../state/view.ts";
import type { ViewFilters } from "./protocol.ts";

const MOST_HITS = 40;
const MOST_CAUSES = 8;

export interface Hits {
  total: number;
  /** The first few: the closest match first, and then the most destructive. */
  hits: { instance: number; action: string }[];
  /** Those whose title, values or place match. */
  causes: { id: string; title: string }[];
}

export function passing(stack: Stack, filters: ViewFilters): Set<number> {
  const hasCause = (index: number): boolean => filters.causes.some((id) => stack.instances[index]?.causes.includes(id));
  return new Set(matching(stack, filters).filter((index) => filters.causes.length === 0 || hasCause(index)));
}

/** Lower is closer: the address itself, an instance of it, the same inside a module, part of an address, a value. */
function distance(address: string, typed: string): number {
  if (address === typed) return 0;
  const [name, needle] = [address.toLowerCase(), typed.toLowerCase()];
  if (!name.includes(needle)) return 5;
  if (name === needle) return 1;
  if (name.startsWith(`${needle}[`)) return 2;
  return name.endsWith(`.${needle}`) || name.includes(`.${needle}[`) ? 3 : 4;
}

function causesMatching(stack: Stack, { causes }: Overview, text: string): Hits["causes"] {
  const named = causes.map(({ id, title, change = [], excerpt, edit }) => {
    const places = [excerpt && `${excerpt.file}:${excerpt.line}`, ...(edit?.lines.map(({ label }) => label) ?? [])];
    return { id, title: plainText(title), more: [plainText(change), ...places].join(" ") };
  });
  const upstreams = upstreamsOf(stack).map(({ id, name }) => ({ id, title: name, more: "upstream stack" }));
  const words = wordsOf(text);
  return [...named, ...upstreams]
    .filter(({ title, more }) => words.every((word) => `${title} ${more}`.toLowerCase().includes(word)))
    .slice(0, MOST_CAUSES);
}

export function search(stack: Stack, whole: Overview, text: string): Hits {
  const found = matching(stack, { ...NO_FILTERS, text }).map((index) => {
    const instance = stack.instances[index] as Instance;
    return { instance: index, action: shownAction(instance), distance: distance(instance.address, text.trim()) };
  });
  found.sort((a, b) => a.distance - b.distance || actionRank(a.action) - actionRank(b.action));
  return { total: found.length, hits: found.slice(0, MOST_HITS), causes: causesMatching(stack, whole, text) };
}
