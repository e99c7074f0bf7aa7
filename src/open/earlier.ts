import type { InputFile, Plan } from "../model/plan.ts";
import { Refusal } from "../model/refusal.ts";
import type { Earlier, SourceFolder, Sources } from "../model/sources.ts";
import { readPlans } from "../read/index.ts";
import { isDiff } from "../read/kinds.ts";
import { readEarlierFolder } from "../read/source/earlier.ts";
import { isSourceFile, sourceFolderOf } from "../read/source/index.ts";
import { UNIT_FILE } from "../read/source/terragrunt.ts";

/** The earlier configuration as a user gives it: the root module's folder as it was, or an earlier saved plan. */
export type Before = SourceFolder | Sources;

export async function earlierPlan(file: InputFile): Promise<Sources> {
  const [plan] = await readPlans(file);
  if (plan?.input === "saved-plan")
    return { configuration: plan.configuration, variables: plan.variables, lockFile: plan.lockFile };
  throw new Refusal(
    `${file.name} holds no source, so it cannot be the earlier configuration.`,
    "Give the root module's folder as it was, or a plan that was saved from it with plan -out.",
  );
}

async function beforeAmong(files: InputFile[]): Promise<Before> {
  if (files.some(({ name }) => isSourceFile(name))) return sourceFolderOf(files);
  const [file] = files.filter(({ name }) => files.length === 1 || /plan$/.test(name));
  if (file) return earlierPlan(file);
  throw new Refusal("The earlier configuration has no .tf files.", "Give the root module's folder as it was.");
}

export async function earlierOf(plan: Plan, before: Before): Promise<Earlier> {
  if (!plan.configuration.fromSource) return "no-source";
  if ("configuration" in before) return before;
  if (!plan.folder?.unit || before.unit || !before.read(UNIT_FILE)) return readEarlierFolder(plan, before);
  const { earlierUnit, workingFolderOf } = await import("./terragrunt.ts");
  const planned = workingFolderOf(plan);
  // It is taken to have lain where the unit lies now, since Terragrunt can make values from the path.
  return planned ? earlierUnit(plan, planned, { ...before, absolutePath: undefined }) : readEarlierFolder(plan, before);
}

/** Reads the earlier configuration from its files, for any plan that is opened with it. */
export async function earlierAmong(files: InputFile[]): Promise<(plan: Plan) => Promise<Earlier>> {
  const [diff] = files.length === 1 ? files.filter(isDiff) : [];
  if (diff) {
    const { earlierByDiff, touchesNothing } = await import("./set/diff.ts");
    return async (plan) =>
      (await earlierByDiff(plan, diff, { sources: plan.folder })) ?? Promise.reject(touchesNothing(diff));
  }
  const before = await beforeAmong(files);
  return (plan) => earlierOf(plan, before);
}
