import { unique } from "../../model/collections.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";
import { navigate, useChoices } from "../state/choices.ts";

/** Any change by hand ends the claim that the addresses are those of one cause. */
export function changeWhatIf(changes: Partial<WhatIf>): void {
  navigate({ whatIf: { ...useChoices.getState().whatIf, cause: undefined, ...changes } });
}

export function addAddresses(addresses: string[]): void {
  changeWhatIf({ addresses: unique([...useChoices.getState().whatIf.addresses, ...addresses]) });
}
