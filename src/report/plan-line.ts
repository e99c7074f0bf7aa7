import type { Stack } from "../model/review.ts";

/** As Terraform prints it. */
export function planLine({ summary: { add, change, destroy }, instances }: Stack): string {
  const imports = instances.filter((instance) => instance.imported).length;
  const forgets = instances.filter((instance) => instance.action.includes("forget")).length;
  const parts = [
    imports > 0 && `${imports} to import`,
    `${add} to add, ${change} to change, ${destroy} to destroy`,
    forgets > 0 && `${forgets} to forget`,
  ];
  return `Plan: ${parts.filter(Boolean).join(", ")}.`;
}
