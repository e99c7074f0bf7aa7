// Applies a team's settings to a Review. The CLI, the library and the app all do it here.

import { uniqueBy } from "../../model/collections.ts";
import { type Finding, SeveritySchema } from "../../model/finding.ts";
import type { Remark } from "../../model/gate.ts";
import type { Review, Stack } from "../../model/review.ts";
import { type Acceptance, NO_SETTINGS, type Settings } from "./schema.ts";
import { isAt, type Places, settingsFor, unmatchedEntries } from "./scope.ts";

export interface TeamSettings extends Places {
  file: string;
  settings: Settings;
  /** The settings of the branch that a pull request goes into, or why they could not be read. */
  base?: Settings | { unreadable: string };
  /** As YYYY-MM-DD. */
  today?: string;
}

const LEVELS = [...SeveritySchema.options, "off"] as const;
type Level = (typeof LEVELS)[number];

function protectedChanges({ instances }: Stack, protections: Settings["protect"]): Finding[] {
  const findings = (protections.length > 0 ? instances : []).flatMap(({ address, action, movedFrom }): Finding[] => {
    // A move in the same plan must not take a resource out of its protection.
    const protection = protections.find(
      (entry) =>
        entry.actions.some((one) => one === action) &&
        (isAt(entry, address) || (!!movedFrom && isAt(entry, movedFrom))),
    );
    if (!protection) return [];
    return [
      {
        rule: "protected",
        address,
        severity: "danger",
        detail: { evidence: "stated", variant: action, reason: protection.reason },
      },
    ];
  });
  return uniqueBy(findings, ({ address }) => address);
}

function levelOf({ rule, address, severity }: Finding, settings: Settings): Level {
  return settings.severity.findLast((entry) => entry.rule === rule && isAt(entry, address))?.level ?? severity;
}

/** A stored Review may have had settings applied to it before. */
function withoutSettings({ findings }: Stack): Finding[] {
  return findings
    .filter(({ rule }) => rule !== "protected")
    .map(({ detail: { acceptance, usualSeverity, accepted, ...detail }, ...finding }) => ({
      ...finding,
      severity: usualSeverity ?? finding.severity,
      detail: accepted && !acceptance ? { ...detail, accepted } : detail,
    }));
}

const rankOf = (level: Level): number => LEVELS.indexOf(level);
const keyOf = (entry: object): string => JSON.stringify({ ...entry, line: undefined });

/** The settings in which the pull request differs from its base in a way that may let more through. */
function loosened(settings: Settings, base: Settings, isLowered: boolean): Remark[] {
  const strictness = ({ "fail-on": failOn }: Settings): number => [undefined, "danger", "warning"].indexOf(failOn);
  const protections = new Set(settings.protect.map((entry) => keyOf({ ...entry, reason: undefined })));
  const levels = new Set(base.severity.map(keyOf));
  const verdicts = {
    "fail-on": strictness(settings) < strictness(base),
    severity:
      isLowered ||
      settings.severity.some((entry) => rankOf(entry.level) >= rankOf("note") && !levels.has(keyOf(entry))),
    protect: base.protect.some((entry) => !protections.has(keyOf({ ...entry, reason: undefined }))),
  };
  return Object.entries(verdicts).flatMap(([setting, isLoosened]) =>
    isLoosened ? [{ kind: "loosened", setting }] : [],
  );
}

export function applySettings(review: Review, team: TeamSettings): Review {
  const { file, settings, today = new Date().toISOString().slice(0, 10) } = team;
  const unreadable = team.base && "unreadable" in team.base ? team.base.unreadable : undefined;
  const base = team.base && "unreadable" in team.base ? NO_SETTINGS : (team.base ?? settings);
  const hasEnded = ({ until }: Acceptance): boolean => until !== undefined && until < today;
  const [concerned, used] = [new Set<Acceptance>(), new Set<Acceptance>()];
  let isLowered = false;

  const stacks = review.stacks.map((stack, position) => {
    const [own, others] = [settingsFor(stack, position, settings, team), settingsFor(stack, position, base, team)];
    for (const entry of own.accept) concerned.add(entry);
    const raised = [...protectedChanges(stack, [...others.protect, ...own.protect]), ...withoutSettings(stack)];
    const findings = raised.flatMap((finding): Finding[] => {
      const [wanted, standing] = [levelOf(finding, own), levelOf(finding, others)];
      const severity = rankOf(wanted) < rankOf(standing) ? wanted : standing;
      isLowered ||= severity !== wanted;
      if (severity === "off") return [];
      const matching = own.accept.filter((entry) => entry.rule === finding.rule && isAt(entry, finding.address));
      for (const entry of matching) used.add(entry);
      const { reason, until } = matching.find((entry) => !hasEnded(entry)) ?? {};
      const accepted = reason !== undefined && ({ accepted: true, acceptance: { reason, until } } as const);
      const changed = severity !== finding.severity && { usualSeverity: finding.severity };
      return [{ ...finding, severity, detail: { ...finding.detail, ...accepted, ...changed } }];
    });
    return { ...stack, findings: findings.sort((a, b) => rankOf(a.severity) - rankOf(b.severity)) };
  });

  const standing = new Set(base.accept.map(keyOf));
  const remarks = settings.accept.flatMap((entry): Remark[] => {
    if (hasEnded(entry)) return [{ kind: "ended", ...entry }];
    const isAdded = !standing.has(keyOf(entry));
    const isUnused = concerned.has(entry) && !used.has(entry);
    return [...(isAdded ? ["added" as const] : []), ...(isUnused ? ["unused" as const] : [])].map((kind) => ({
      kind,
      ...entry,
    }));
  });
  const aboutBase: Remark[] = unreadable
    ? [{ kind: "base-unreadable", reason: unreadable }]
    : loosened(settings, base, isLowered);
  const failOn = base["fail-on"] === "warning" ? "warning" : (settings["fail-on"] ?? base["fail-on"]);
  return {
    ...review,
    stacks,
    detail: {
      ...review.detail,
      gate: { failOn, file, remarks: [...aboutBase, ...remarks, ...unmatchedEntries(review.stacks, settings, team)] },
    },
  };
}
