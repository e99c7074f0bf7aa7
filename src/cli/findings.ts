import { Option } from "commander";
import type { Finding } from "../model/finding.ts";
import type { FailOn } from "../model/gate.ts";
import type { Review } from "../model/review.ts";
import { hasGate, unreadIn } from "../query/gate.ts";
import { findingCards } from "../report/findings/index.ts";
import { failsAt, gateNotices } from "../report/overview/gate.ts";
import { obstaclesOf } from "../report/overview/verdict.ts";
import { plainText, plural } from "../report/phrase.ts";
import { matchesAddress } from "../share/glob.ts";
import { EXIT, tell } from "./output.ts";

const MAX_LISTED = 5;

export function failOnOption(): Option {
  return new Option("--fail-on <severity>", "exit 2 on a finding this severe or worse").choices(["danger", "warning"]);
}

/** `ignore` is `RULE` or `RULE:ADDRESS-GLOB`. Only the first colon divides, as a key may hold more. */
function covers(ignore: string, finding: Finding): boolean {
  const prefix = `${finding.rule}:`;
  return ignore.startsWith(prefix)
    ? matchesAddress(ignore.slice(prefix.length), finding.address)
    : ignore === finding.rule;
}

export function acceptFindings(review: Review, ignores: string[]): Review {
  const accept = (finding: Finding): Finding =>
    ignores.some((ignore) => covers(ignore, finding))
      ? { ...finding, detail: { ...finding.detail, accepted: true } }
      : finding;
  for (const ignore of ignores) {
    const used = review.stacks.some((stack) => stack.findings.some((finding) => covers(ignore, finding)));
    if (!used) tell(`whyplan: --ignore ${ignore} matches no finding.`);
  }
  return { ...review, stacks: review.stacks.map((stack) => ({ ...stack, findings: stack.findings.map(accept) })) };
}

/** The flag wins over the team's settings. */
export function withFailOn(review: Review, failOn: FailOn | undefined): Review {
  return failOn
    ? { ...review, detail: { ...review.detail, gate: { remarks: [], ...review.detail.gate, failOn } } }
    : review;
}

/** For a command whose output does not show them to whoever reads the log. */
export function tellGateNotices(review: Review): void {
  tell(...gateNotices(review).map(({ text }) => `whyplan: ${plainText(text)}`));
}

/** Sets the exit code. A plan or settings that could not be read give 1, since not all findings are then known. */
export function failOnFindings(review: Review): void {
  const failOn = review.detail.gate?.failOn;
  if (!hasGate(review)) return;
  const { unreadable, baseSettings } = unreadIn(review);
  if (unreadable + baseSettings > 0) process.exitCode = EXIT.badInput;
  const failing = review.stacks.flatMap((stack) =>
    findingCards(stack)
      .filter(({ severity, accepted }) => !accepted && failsAt(failOn, severity))
      .map(
        ({ title, rule }) =>
          `  ${review.stacks.length > 1 ? `${stack.detail.name}: ` : ""}${plainText(title)} [${rule}]`,
      ),
  );
  if (failing.length > 0) {
    const more = failing.length > MAX_LISTED ? [`  … and ${failing.length - MAX_LISTED} more`] : [];
    tell(
      `whyplan: --fail-on ${failOn}: ${plural(failing.length, "finding")}.`,
      ...failing.slice(0, MAX_LISTED),
      ...more,
    );
    process.exitCode ||= EXIT.findings;
  }
  const obstacles = obstaclesOf(review);
  if (obstacles.length === 0) return;
  tell(`whyplan: The gate cannot pass: ${obstacles.join("; ")}.`);
  process.exitCode ||= EXIT.badInput;
}
