// A pipeline often keeps one plan in several forms. Only their content can show that, so a name never does.

import { groupBy, remember } from "../model/collections.ts";
import type { InputFile } from "../model/plan.ts";
import { ungzip } from "../read/gzip.ts";
import { readPlans } from "../read/index.ts";
import { headOf, kindOf } from "../read/kinds.ts";
import { progressRuns } from "../read/log/progress.ts";
import { type Changes, changesIn, takeSame } from "../read/same-plan.ts";
import { decodeText } from "../read/text.ts";
import { stackFolder } from "./search.ts";
import { plainName } from "./survey.ts";

export interface Twin {
  /** For each plan in the file, the file that holds it in a better form, if one does. */
  sameAs: (InputFile | undefined)[];
}

const GENERIC =
  /^((tf)?plan|out(put)?|logs?|show|apply|terraform|terragrunt|tofu|job|ci|build|console|run|pipeline|comment|summary|stdout|txt|md|jsonl?|ndjson|bin(ary)?|ansi|\d*)$/;
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter((word) => !GENERIC.test(word));

/** A job's log lies at the top, or in a folder for logs, and covers the stacks below. */
const homeOf = ({ name }: InputFile): string => stackFolder(name).replace(/(^|\/)logs?$/, "");

/** Two stacks can have the very same changes and yet other settings, so `prod.txt` is never taken for `dev`. */
function mayBeOneStack(lesser: InputFile, better: InputFile): boolean {
  const isBeside = stackFolder(lesser.name) === stackFolder(better.name);
  if (isBeside && wordsOf(plainName(better.name)).length === 0) return true;
  const words = wordsOf(better.name);
  return wordsOf(plainName(lesser.name)).every((word) => words.includes(word));
}

function rankOf(file: InputFile): number {
  try {
    const kind = kindOf(headOf(file));
    return kind === "saved-plan" ? 0 : kind === "plan-json" ? 1 : 2;
  } catch {
    return 2;
  }
}

async function plansIn(file: InputFile): Promise<Changes[]> {
  try {
    const plans = await readPlans(file).catch(() => undefined);
    if (!plans) return progressRuns(decodeText(ungzip(file.bytes)));
    return plans.map((plan) => ({ ...changesIn(plan), ...(plan.input === "state" && { isWhole: false }) }));
  } catch {
    // It is no twin, so it is opened, and reported then.
    return [];
  }
}

/** The files that hold a plan which another holds in a better form: saved before JSON, and JSON before text. */
export async function twinsAmong(files: InputFile[]): Promise<Map<InputFile, Twin>> {
  const twins = new Map<InputFile, Twin>();
  const ranks = new Map(files.map((file) => [file, files.length > 1 ? rankOf(file) : 0]));
  const rank = (file: InputFile): number => ranks.get(file) ?? 0;
  const byFolder = groupBy(files, ({ name }) => stackFolder(name));
  const known = new Map<InputFile, Promise<Changes[]>>();
  for (const file of files.filter(rank).sort((a, b) => rank(a) - rank(b))) {
    const home = homeOf(file);
    const near = [...byFolder].flatMap(([folder, all]) => (!home || `${folder}/`.startsWith(`${home}/`) ? all : []));
    const better = near.filter((other) => rank(other) < rank(file) && !twins.has(other) && mayBeOneStack(file, other));
    if (better.length === 0) continue;
    const owners = new Map<Changes, InputFile>();
    for (const other of better)
      for (const plan of await remember(known, other, () => plansIn(other))) owners.set(plan, other);
    const candidates = [...owners.keys()];
    const sameAs = (await plansIn(file)).map((plan) => {
      const same = takeSame(plan, candidates);
      return same && owners.get(same);
    });
    if (sameAs.some(Boolean)) twins.set(file, { sameAs });
  }
  return twins;
}
