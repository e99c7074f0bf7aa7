import { quoteHcl } from "./address.ts";

/** The way into a value: attribute names, map keys and list positions. Empty means the whole value. */
export type Path = readonly (string | number)[];

export function startsWith(path: Path, prefix: Path): boolean {
  for (let at = 0; at < prefix.length; at++) if (prefix[at] !== path[at]) return false;
  return true;
}

/** True when one path lies inside the other. */
export function overlaps(a: Path, b: Path): boolean {
  return startsWith(a, b) || startsWith(b, a);
}

/** Spells a path as HCL would: `tags.Name`, `ingress[0].port`, `labels["a/b"]`. */
export function formatPath(path: Path): string {
  let text = "";
  for (const step of path) {
    if (typeof step === "number") text += `[${step}]`;
    else if (/^[A-Za-z_][\w-]*$/.test(step)) text += text ? `.${step}` : step;
    else text += `[${JSON.stringify(step)}]`;
  }
  return text;
}

/** For `ignore_changes`, which takes only brackets for a map's key, and only a dot inside a block: `tags["a"]`, `rule[0].name`. */
export function hclPath(path: Path): string {
  const steps = path.map((step, at) => {
    if (typeof step === "number") return `[${step}]`;
    const isName = (at === 0 || typeof path[at - 1] === "number") && /^[a-z_][\w-]*$/i.test(step);
    return isName ? `${at > 0 ? "." : ""}${step}` : `[${quoteHcl(step)}]`;
  });
  return steps.join("");
}

export const withoutPositions = (path: Path): string[] => path.filter((step) => typeof step === "string");
