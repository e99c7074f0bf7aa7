import { LIMITS } from "../model/limits.ts";
import type { InputFile, Plan } from "../model/plan.ts";
import type { SourceFolder } from "../model/sources.ts";
import { ungzip } from "./gzip.ts";
import { findDocuments } from "./json/documents.ts";
import { readPlanJson } from "./json/plan.ts";
import { fileTooLarge, kindOf } from "./kinds.ts";
import { progressRuns } from "./log/progress.ts";
import { describeOtherInput } from "./other-inputs.ts";
import { changesIn, isSamePlan, takeSame } from "./same-plan.ts";
import { readSavedPlan } from "./saved/plan.ts";
import { applySources } from "./source/index.ts";
import { readState } from "./state/index.ts";
import { decodeText } from "./text.ts";

const OTHER_RUN = "The log also holds what plan -json printed for another plan, which has no values to review.";

/** JSON tells more than the printed form, so a plan that a log holds in both forms is read from its JSON. */
async function withRestOfLog(name: string, text: string, rest: string, documents: Plan[]): Promise<Plan[]> {
  const printed = (await import("./printed/index.ts")).readPrintedPlans(name, text, documents.length > 0);
  const asJson = printed.length > 0 ? documents.filter(({ input }) => input !== "state").map(changesIn) : [];
  const plans = [...documents, ...printed.filter((plan) => asJson.length === 0 || !takeSame(changesIn(plan), asJson))];
  if (documents.length > 0 && plans.length > documents.length)
    for (const [index, plan] of plans.entries()) if (plan.name.startsWith(name)) plan.name = `${name} (${index + 1})`;
  const [first] = plans;
  const runs = first ? progressRuns(rest) : [];
  const read = runs.length > 0 ? plans.map(changesIn) : [];
  if (first && runs.some((run) => !read.some((plan) => isSamePlan(run, plan)))) first.gap ??= OTHER_RUN;
  return plans;
}

async function readText(name: string, text: string): Promise<Plan[]> {
  const { documents, otherKeys, rest, refusal } = findDocuments(text);
  const asJson = documents.map((document, index) => {
    const numbered = documents.length > 1 ? `${name} (${index + 1})` : name;
    return document.kind === "plan" ? readPlanJson(numbered, document) : readState(numbered, document);
  });
  const isOtherJson =
    asJson.length === 0 && /^\s*[{"]/.test(text) && otherKeys.size > 0 && /["}]\s*$/.test(text.slice(-100));
  const plans = isOtherJson || rest.trim() === "" ? asJson : await withRestOfLog(name, text, rest, asJson);
  if (plans.length > 0) return plans;
  throw refusal ?? describeOtherInput(name, text, otherKeys);
}

/**
 * The plans or states in a file, which is recognised by its content. Throws a `Refusal` for anything else.
 * Values are decoded on first use, so a Plan's getters can throw one too.
 */
export async function readPlans(file: InputFile, sources?: SourceFolder): Promise<Plan[]> {
  if (file.bytes.length > LIMITS.fileBytes) throw fileTooLarge(file.bytes);
  const bytes = ungzip(file.bytes);
  const kind = kindOf(bytes);
  const isZip = kind === "saved-plan" || kind === "zip";
  const plans = isZip ? [await readSavedPlan(file.name, bytes)] : await readText(file.name, decodeText(bytes));
  if (sources) for (const plan of plans) await applySources(plan, sources);
  return plans;
}
