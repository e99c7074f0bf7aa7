// Accounts for every file that could be a plan: it is to be read, or shown to be another's twin, or reported.

import type { InputFile } from "../model/plan.ts";
import type { Review } from "../model/review.ts";
import { filesInArchive, isArchive } from "../read/archive.ts";
import { ungzip } from "../read/gzip.ts";
import { isApplyLog } from "../read/kinds.ts";
import { joinPath } from "../read/source/paths.ts";
import { isSkipped, type Surveyed, stackNames, survey } from "./search.ts";
import { twinsAmong } from "./twins.ts";

export type PassedOver = NonNullable<Review["detail"]["passedOver"]>;

export interface Found {
  file: InputFile;
  stackName: string;
  /** It only may be a plan. */
  suspected?: true;
  /** The positions of those of its plans that another file holds in a better form. */
  twinPlans?: number[];
}

export interface Account {
  /** Each of these must be read or reported. */
  found: Found[];
  passedOver: PassedOver;
  /** What apply printed, also below a plan that another file holds in a better form. */
  logs: InputFile[];
}

/** A function's package is an archive too. One that cannot be looked into may hold a plan. */
async function mayHoldPlan({ bytes }: InputFile): Promise<boolean> {
  const content = ungzip(bytes);
  if (!isArchive(content)) return true;
  const inner = (await filesInArchive(content)).map((file) => ({ ...file, name: joinPath(file.name) }));
  return survey(inner.filter(({ name }) => !isSkipped(name))).some(
    ({ verdict }) => verdict === "plan" || verdict === "suspect",
  );
}

/** The plans among a folder's files, or its states if it has no plan. */
export async function accountFor(files: InputFile[]): Promise<Account> {
  const all = survey(files);
  const plans: Surveyed[] = [];
  for (const one of all) {
    const { file, verdict } = one;
    if (verdict === "archive" ? await mayHoldPlan(file).catch(() => true) : /plan|suspect/.test(verdict))
      plans.push(one);
  }
  const twins = await twinsAmong(plans.map(({ file }) => file));
  const isTwin = ({ file }: Surveyed): boolean => twins.get(file)?.sameAs.every(Boolean) ?? false;
  const chosen =
    plans.length > 0 ? plans.filter((one) => !isTwin(one)) : all.filter(({ verdict }) => verdict === "state");
  const names = stackNames(chosen.map(({ file }) => file.name));
  return {
    found: chosen.map(({ file, verdict }) => ({
      file,
      stackName: names.get(file.name) ?? file.name,
      ...(verdict !== "plan" && { suspected: true }),
      twinPlans: twins.get(file)?.sameAs.flatMap((same, at) => (same ? at : [])),
    })),
    logs: all.flatMap((one) => (one.verdict === "apply-log" || (isTwin(one) && isApplyLog(one.file)) ? one.file : [])),
    passedOver: [
      ...plans.filter(isTwin).map(({ file }) => ({ name: file.name, sameAs: twins.get(file)?.sameAs[0]?.name })),
      ...all.flatMap(({ file, verdict }) => (verdict === "quote" ? { name: file.name } : [])),
    ],
  };
}
