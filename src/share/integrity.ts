import { blockOf } from "../model/address.ts";
import { excerptsOf } from "../model/cause.ts";
import type { Link } from "../model/link.ts";
import type { Stack } from "../model/review.ts";
import { forecastLines } from "./forecasts.ts";

function into(list: readonly unknown[]): (index: number | undefined) => boolean {
  return (index) => index === undefined || index < list.length;
}

/** Addresses and ids are looked up in plain objects, where `constructor` would find something else. */
function isSafeKey(key: string): boolean {
  return !(key in Object.prototype);
}

/** Whether following `back` ends for every cause. Each link is passed once per cause. */
function chainsEnd(links: Link[]): boolean {
  const walkOf = new Map<string, number>();
  let walk = 0;
  for (const [start, { back }] of links.entries()) {
    for (const cause of Object.keys(back ?? {})) {
      walk++;
      for (let at: number | undefined = start; at !== undefined && at >= 0; at = links[at]?.back?.[cause]) {
        const passedIn = walkOf.get(`${at} ${cause}`);
        if (passedIn === walk) return false;
        if (passedIn !== undefined) break;
        walkOf.set(`${at} ${cause}`, walk);
      }
    }
  }
  return true;
}

/** Names the first part of a stack that points outside its list, or in a circle. */
export function brokenPart(stack: Stack): string | undefined {
  const { instances, causes, dependencies, idleEdits = [], detail } = stack;
  const { links, sources, routes, excerpts } = detail;
  const [isInstance, isLink, isSource] = [into(instances), into(links), into(sources)];
  const [isRoute, isExcerpt] = [into(routes), into(excerpts)];
  const ids = new Set(causes.map(({ id }) => id));
  const hasExcerpt = ({ excerpt }: { excerpt?: number }): boolean => isExcerpt(excerpt);
  const isWhole = ({ to, source, route, back = {} }: Link): boolean =>
    isInstance(to) &&
    isSource(source) &&
    isRoute(route) &&
    Object.entries(back).every(([cause, link]) => ids.has(cause) && isLink(link));
  const checks = {
    causes: () =>
      ids.size === causes.length && causes.every((cause) => isSafeKey(cause.id) && excerptsOf(cause).every(isExcerpt)),
    edits: () =>
      [...idleEdits, ...(detail.otherEdits ?? [])].every(
        (edit) => isExcerpt(edit.detail.before) && isExcerpt(edit.detail.after),
      ),
    resources: () => instances.every((one) => isSafeKey(blockOf(one.address)) && one.causes.every((id) => ids.has(id))),
    dependencies: () => Object.values(dependencies).every((blocks) => blocks.every(isSafeKey)),
    links: () => links.every(isWhole) && chainsEnd(links),
    sources: () => sources.every((source) => source.instances.every(isInstance)),
    routes: () => routes.every((route) => route.every(hasExcerpt)),
    blocks: () => [...Object.values(detail.blocks), ...Object.values(detail.modules)].every(hasExcerpt),
    outputs: () => detail.outputs.every((output) => (output.sources ?? []).every(isSource)),
    forecast: () => forecastLines(stack).every(({ excerpt }) => isExcerpt(excerpt)),
    excerpts: () =>
      excerpts.every(({ text, focus }) => !focus || !text || (focus[0] <= focus[1] && focus[1] <= text.length)),
  };
  return Object.entries(checks).find(([, holds]) => !holds())?.[0];
}
