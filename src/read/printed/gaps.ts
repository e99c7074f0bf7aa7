import { objectKey } from "../identity.ts";
import { changesOf, type Section } from "./sections.ts";

const COUNTED = [["create", "replace", "create,forget", "forget,create"], ["update"], ["delete", "replace"]];

const spell = ([add, change, destroy]: number[]): string => `${add} to add, ${change} to change, ${destroy} to destroy`;

function totalsOf(section: Section): number[] {
  const managed = changesOf(section).filter(({ identity }) => identity.mode === "managed");
  return COUNTED.map((actions) => managed.filter(({ change }) => actions.includes(change.action)).length);
}

/** A sentence on how the text falls short of the whole plan, if it does. */
export function gapIn(section: Section): string | undefined {
  const { totals, resources, hasActions, hasEnded, hasFailed, isShortened, remarks } = section;
  const changes = changesOf(section);
  const found = totalsOf(section);
  if (totals && changes.length === 0 && totals.some(Boolean))
    return `Its "Plan:" line says ${spell(totals)}, but the text shows no resource. They may be folded away, or in the format of Terraform 0.11.`;
  if (totals && `${totals}` !== `${found}`)
    return `Its "Plan:" line says ${spell(totals)}, but the text shows ${spell(found)}.`;
  const announced = remarks.map((line) => /^Plan: .* Actions: (\d+) to invoke/.exec(line)?.[1]).find(Boolean);
  if (announced && Number(announced) !== section.invocations.length)
    return `Its "Plan:" line says ${announced} to invoke, but the text shows ${section.invocations.length}.`;
  if (new Set(changes.map(({ identity }) => objectKey(identity))).size < changes.length)
    return "It lists one resource twice, so the lines of several plans may be mixed.";
  const broken = resources.find(({ isWhole }) => !isWhole);
  if (broken) return `The text breaks off inside ${broken.identity.address}.`;
  if (isShortened) return "Part of the output is missing from this text.";
  if (hasFailed) return "Planning stopped at an error.";
  // A plan that only reads or refreshes has no such line in some versions.
  const needsNoTotals = remarks.some((line) => line.startsWith("This is a refresh-only plan")) && !hasActions;
  return hasEnded || totals || needsNoTotals ? undefined : 'The text ends before its "Plan:" line.';
}
