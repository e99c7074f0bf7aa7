// The patches for a plan's findings, as the new text of each file. That is raw source, so it never enters a Review.
import { describeFixes, fixIdOf } from "../analyse/fixes/describe.ts";
import { patchedText } from "../analyse/fixes/patch.ts";
import { inspect } from "../analyse/index.ts";
import type { Finding } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { Plan } from "../model/plan.ts";
import type { Stack } from "../model/review.ts";

export interface PatchedFile {
  /** From the root module's folder. */
  path: string;
  /** With LF line endings and no byte order mark. */
  before: string;
  after: string;
  /** Whether a line of `before`, counted from 0, holds a secret. */
  holdsSecret(line: number): boolean;
}

export interface FixChoice {
  /** Picks the findings to fix. For one fix of a Review, give the findings that have its id. */
  findingsIn(stack: Stack): Pick<Finding, "rule" | "address">[];
  /** Includes the fixes that are a matter of choice. */
  withChoices: boolean;
}

export interface Fixed {
  /** It has only the chosen findings, less those that end with the others. All their fixes are tried. */
  stack: Stack;
  /** The ids of the fixes that `files` hold. */
  included: string[];
  files: PatchedFile[];
  /** What is predicted with all of those together. */
  result?: Pick<Fix, "verdict" | "summary" | "address">;
}

export function fixPlan(plan: Plan, { findingsIn, withChoices }: FixChoice): Fixed {
  const { stack, fixer, excerpts, finish } = inspect(plan, { unchangedValues: false, fingerprints: false });
  const wanted = new Set(findingsIn(stack).map(({ rule, address }) => `${rule} ${address}`));
  const findings = stack.findings.filter(({ rule, address }) => wanted.has(`${rule} ${address}`));
  const fixes = fixer.fixesFor(findings);
  const { whole, included } = fixer.combine(fixes.filter(({ isChoice }) => withChoices || !isChoice));
  const files = [...(whole?.patch ?? [])].map(([file, edits]): PatchedFile => {
    const starts = [0, ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1)];
    const holdsSecret = (line: number): boolean =>
      excerpts.holdsSecret({ file, start: starts[line] ?? 0, end: starts[line + 1] ?? file.text.length });
    return { path: file.path, before: file.text, after: patchedText(file, edits), holdsSecret };
  });
  const detail = { ...stack.detail, fixes: describeFixes(fixes, excerpts) };
  const ended = new Set(whole?.ended);
  return {
    stack: finish({ ...stack, findings: findings.filter((one) => one.detail.fix || !ended.has(one)), detail }),
    included: included.map(fixIdOf),
    files,
    result: whole && { verdict: whole.verdict, summary: whole.summary, address: whole.address },
  };
}
