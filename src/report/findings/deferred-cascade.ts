import { blockOf } from "../../model/address.ts";
import { reachable, unique } from "../../model/collections.ts";
import type { FindingOf } from "../../model/finding.ts";
import type { Link } from "../../model/link.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase, Step } from "../answers.ts";
import { code, listOf, plural, say, visible } from "../phrase.ts";
import { toolName } from "../sentences/action.ts";
import { type Fix, type Fold, namedStep, otherBlock, Party, type Wording } from "./fold.ts";
import { inBlock, reference, targetsFirst } from "./paste.ts";
import { installedCall, unlessInstalled } from "./placement.ts";
import { useTheResource } from "./read-own-resource.ts";

const MAX_STEPS = 3;

/** A read that forces a replacement does harm even with the same result. */
const isHarmless = ({ severity, detail }: FindingOf<"deferred-cascade">): boolean =>
  !!detail.sameResult && severity === "note";

/** One link into each existing resource that the reads change, through any other deferred reads. Replacements first. */
function consequences({ stack, findings }: Fold<"deferred-cascade">): Link[] {
  const index = indexOf(stack);
  const passed = new Set<number>();
  const found = new Map<number, Link>();
  const onwards = (read: number): number[] =>
    index
      .sourcesWith(read)
      .filter((source) => passed.size < passed.add(source).size)
      .flatMap(index.linksFrom)
      .flatMap((position) => {
        const link = stack.detail.links[position];
        const { action } = stack.instances[link?.to ?? -1] ?? {};
        if (link?.kind !== "unknown") return [];
        if ((action === "update" || link.forces) && !found.has(link.to)) found.set(link.to, link);
        return action === "read" ? [link.to] : [];
      });
  reachable(
    findings.flatMap(({ address }) => index.atAddress(address)),
    onwards,
  );
  return [...found.values()].sort((a, b) => Number(!!b.forces) - Number(!!a.forces));
}

function consequenceSteps(stack: Stack, links: Link[]): Step[] {
  return links.slice(0, MAX_STEPS).flatMap((link) => namedStep(stack, link));
}

function reasonOf({ stack, detail, other }: Fold<"deferred-cascade">): Phrase {
  const pending = say`${other.name}, which ${other.fate}`;
  switch (detail.variant) {
    case "module-depends_on":
      return say`${code(detail.wait?.call ?? "")} has ${code("depends_on")} and waits for ${pending}`;
    case "depends_on":
      return say`${code("depends_on")} waits for ${pending}`;
    case "always":
      return say`${toolName(stack)} ${stack.detail.version} defers every read that has ${code("depends_on")}`;
    case "condition":
      return say`a read with a condition waits for ${pending}`;
    case "unknown":
      return detail.other?.path?.length
        ? say`${other.dot(detail.other.path)} is unknown until apply`
        : say`an argument takes an unknown from ${pending}`;
    default:
      return detail.other ? say`of a reference to ${pending}` : say`something that this input does not show is pending`;
  }
}

function moduleFix({ stack, own, detail: { wait } }: Fold<"deferred-cascade">): Fix {
  const call = visible(wait?.call ?? "");
  const installed = installedCall(stack, own.address);
  if (installed && blockOf(call).startsWith(`${installed}.`))
    return unlessInstalled(stack, own.address, undefined, {
      edit: say`Taking ${code("depends_on")} off ${code(call)}`,
    });
  if (installed)
    return {
      text: say`Take ${code("depends_on")} off the call of ${code(call)}. If something inside must wait, pass it an attribute of ${code(visible(wait?.entry ?? ""))} as an input: a reference keeps the order.`,
    };
  return {
    text: say`Take ${code("depends_on")} off the module call. References already set the order. If a resource inside must wait and has no reference, pass the dependency to that resource only.`,
    code: [
      `# In the call of ${call}, in place of depends_on:\nwait_for = [${visible(wait?.entry ?? "")}]`,
      `# In the module:\nvariable "wait_for" {\n  type    = any\n  default = []\n}`,
      "# In each resource there that must wait, and in no data source:\ndepends_on = [var.wait_for]",
    ].join("\n\n"),
  };
}

/** The fix for a read in code that the user can edit. */
function ownCodeFix(fold: Fold<"deferred-cascade">): Fix {
  const { stack, detail, other, findings } = fold;
  const read = new Party(stack, detail.behind ?? fold.own.address);
  const entry = visible(detail.wait?.entry ?? "");
  switch (detail.variant) {
    case "always":
      return { text: say`Take ${code("depends_on")} off the data source, or move to Terraform 0.14 or later.` };
    case "depends_on": {
      const readers = unique(consequences(fold).map(({ to }) => indexOf(stack).blockOf(to)));
      const isNear = (reader: string): boolean =>
        blockOf(read.address).startsWith(`${reader.slice(0, -reference(reader).length)}data.`);
      const lines = readers.filter(isNear).map((reader) => `${inBlock(stack, reader)}\ndepends_on = [${entry}]`);
      const text = say`Take ${code(entry)} out of the ${code("depends_on")} of ${code(blockOf(read.address))}. If the order matters, let what uses the result wait instead.`;
      return { text, code: lines.join("\n\n") || undefined };
    }
    case "read-back":
      return useTheResource(fold, read);
    case "own-type":
      return {
        text: say`If it looks up ${other.name} itself, take what you can from the resource. For the rest, the read has to wait.`,
      };
    case "reference": {
      const name = entry.split(".", 2).join("_");
      const block = entry.split(".", 2).join(".");
      return {
        text: say`If the read does not need the change, write ${code(`local.${name}`)} in place of ${code(block)} in the data source. A known value that comes through a local does not defer a read.`,
        code: `locals {\n  ${name} = ${block}\n}`,
      };
    }
    default: {
      const sources = findings.flatMap((finding) => finding.detail.other?.address ?? []);
      if (sources.length === 0) return undefined;
      const lasting =
        detail.variant === "condition"
          ? say`Move the condition to what uses the result.`
          : say`If you can, build the argument from known values, such as the name given to ${other.name}.`;
      // Do not advise applying the source first: that would destroy it without a review.
      if (sources.some((source) => new Party(stack, source).instance?.action === "replace")) return { text: lasting };
      return {
        text: say`${lasting} Or apply what the read waits for first, and the next plan shows the real difference.`,
        code: targetsFirst(stack, sources, "plan"),
      };
    }
  }
}

function fixOf(fold: Fold<"deferred-cascade">): Fix {
  const { stack, own, detail } = fold;
  if (detail.variant === "module-depends_on") return moduleFix(fold);
  const fix = ownCodeFix(fold);
  // An unknown argument may come from the caller, so that advice holds in an installed module too.
  if (!fix || detail.variant === "unknown" || detail.variant === undefined) return fix;
  const instead = fold.findings.every(isHarmless) ? { text: say`Nothing needs to be done.` } : undefined;
  return unlessInstalled(stack, detail.behind ?? own.address, fix, { edit: say`Ending this wait`, instead });
}

function outcomeOf({ findings }: Fold<"deferred-cascade">, replaces: boolean): string {
  const sameResult = findings.every(({ detail }) => detail.sameResult);
  if (replaces)
    return sameResult
      ? "The result will be the same as before, but apply still replaces what uses it."
      : "Apply replaces what uses the result even if it comes back the same.";
  return sameResult
    ? "whyplan worked out that the result will be the same as before, so it changes nothing in what uses it."
    : "What uses the result is planned as an update, which may turn out to change nothing.";
}

export const deferredCascade: Wording<"deferred-cascade"> = {
  alike: (finding) => {
    const { variant, wait, behind } = finding.detail;
    const sharesFix = variant === "module-depends_on" || variant === "unknown";
    return [variant, isHarmless(finding), wait, otherBlock(finding), sharesFix || blockOf(behind ?? finding.address)];
  },
  alikeUnderOneCause: (finding) => [isHarmless(finding)],
  word(fold) {
    const { stack, own, count, probably } = fold;
    const links = consequences(fold);
    const replaced = links.filter(({ forces }) => forces).length;
    const updated = links.length - replaced;
    const counts = [replaced > 0 && plural(replaced, "replacement"), updated > 0 && plural(updated, "update")];
    const changes = listOf(counts.filter((text) => typeof text === "string"));
    const others = count > 1 && say` ${plural(count - 1, "other data source waits", "other data sources wait")} too.`;
    const verb = replaced > 0 ? fold.byNumber("forces", "force") : fold.byNumber("causes", "cause");
    return {
      title: say`${count === 1 ? "A deferred read" : plural(count, "deferred read")} ${probably}${verb} ${links.length > 0 ? changes : "changes"}${fold.findings.every(isHarmless) && ", with the same result as before"}`,
      text: say`${own.name} is not read until apply, because ${reasonOf(fold)}.${others} ${outcomeOf(fold, replaced > 0)}`,
      steps: [
        ...own.why(undefined, fold.detail.variant === "unknown" ? "unknown" : undefined),
        ...consequenceSteps(stack, links),
      ],
      fix: fold.fixOfEachPart(fixOf),
    };
  },
};
