import { formatMegabytes, LIMITS } from "../model/limits.ts";
import { Refusal } from "../model/refusal.ts";

export function planCommands(cli = "terraform"): string[] {
  return [`${cli} plan -out=plan.tfplan`, `${cli} show -json plan.tfplan > plan.json`];
}

export const MAKE_A_PLAN = "Save a plan with the first command and open that file, or its JSON from the second.";

/** `detail` is a clause that quotes nothing from the file. */
export function damaged(detail: string): Refusal {
  return new Refusal(
    `This file is damaged: ${detail}.`,
    "Copy or download it again, unchanged, or make a new plan.",
    planCommands(),
  );
}

export function cutOff(): Refusal {
  return new Refusal(
    "This JSON is cut off, or broken part of the way through.",
    "Logs and terminals shorten or wrap long lines. Write the JSON straight to a file.",
    ["terraform show -json plan.tfplan > plan.json"],
  );
}

export function cutByPowerShell(): Refusal {
  return new Refusal(
    "This JSON went through PowerShell's ConvertTo-Json, which cut off all that lies below its -Depth.",
    "Write the JSON straight to a file, or convert it with -Depth 100.",
    ["terraform show -json plan.tfplan > plan.json"],
  );
}

/** `excess` is a clause that names the limit. */
export function pastLimit(excess: string): Refusal {
  return new Refusal(
    `This is more than whyplan reads: ${excess}.`,
    "If it is a real plan, plan a part of the configuration at a time.",
    ["terraform plan -target=module.NAME -out=plan.tfplan"],
  );
}

/** The same plan is about a tenth of the size when saved, and is unpacked one part at a time. */
export function jsonTooLarge({ message }: Refusal): Refusal {
  return new Refusal(message, "Open the saved plan that this JSON was made from. It is much smaller.", [
    "terraform plan -out=plan.tfplan",
  ]);
}

export function tooMany(things: string, limit: number): Refusal {
  return pastLimit(`it holds more than ${limit.toLocaleString("en-US")} ${things}`);
}

export function tooDeep(limit: number = LIMITS.nesting): Refusal {
  return pastLimit(`it is nested more than ${limit.toLocaleString("en-US")} levels deep`);
}

export function tooLargeUnpacked(limit: number = LIMITS.unpackedBytes): Refusal {
  return pastLimit(`it unpacks to more than ${formatMegabytes(limit)}`);
}

export function noPlanFound(where = "these files"): Refusal {
  return new Refusal(`There is no plan or state in ${where}.`, "Save a plan first, and open that:", [
    "terraform plan -out=plan.tfplan",
  ]);
}
