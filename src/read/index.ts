import { LIMITS } from "../model/limits.ts";
import type { InputFile, Plan } from "../model/plan.ts";
import { ungzip } from "./gzip.ts";
import { findDocuments } from "./json/documents.ts";
import { readPlanJson } from "./json/plan.ts";
import { fileTooLarge, kindOf } from "./kinds.ts";
import type { ReadOptions } from "./options.ts";
import { describeOtherInput } from "./other-inputs.ts";
import { readSavedPlan } from "./saved/plan.ts";
import { applySources } from "./source/index.ts";
import { readState } from "./state/index.ts";
import { decodeText } from "./text.ts";

export type { ReadOptions };

/** JSON tells more than the printed form, so a log that holds both is read for its JSON. */
async function readText(name: string, text: string): Promise<Plan[]> {
  const { documents, otherKeys, refusal } = findDocuments(text);
  const plans = documents.map((document, index) => {
    const numbered = documents.length > 1 ? `${name} (${index + 1})` : name;
    return document.kind === "plan" ? readPlanJson(numbered, document) : readState(numbered, document);
  });
  if (plans.length > 0) return plans;
  const isJson = /^\s*[{"]/.test(text) && otherKeys.size > 0;
  const printed = isJson ? [] : (await import("./printed/index.ts")).readPrintedPlans(name, text);
  if (printed.length > 0) return printed;
  throw refusal ?? describeOtherInput(name, text, otherKeys);
}

/**
 * The plans or states in a file, which is recognised by its content. Throws a `Refusal` for anything else.
 * Values are decoded on first use, so a Plan's getters can throw one too.
 */
export async function readPlans(file: InputFile, options: ReadOptions = {}): Promise<Plan[]> {
  if (file.bytes.length > LIMITS.fileBytes) throw fileTooLarge(file.bytes);
  const bytes = ungzip(file.bytes, options);
  const kind = kindOf(bytes);
  const isZip = kind === "saved-plan" || kind === "zip";
  const plans = isZip ? [await readSavedPlan(file.name, bytes, options)] : await readText(file.name, decodeText(bytes));
  if (options.sources) for (const plan of plans) await applySources(plan, options.sources);
  return plans;
}
