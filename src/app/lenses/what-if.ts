import { unique } from "../../model/collections.ts";
import type { WhatIf } from "../../query/lenses/scope.ts";
import { navigate, useChoices } from "../state/choices.ts";

/** Any change by hand ends the claim that the addresses are those of one cause. */
export function changeWhatIf(changes: Partial<WhatIf>): void {
  navigate({ whatIf: { ...useChoices.getState().whatIf, cause: undefined, ...changes } });
}

/** A plan cannot both target and exclude, so addresses of the other kind are dropped. */
export function addAddresses(addresses: string[], exclude?: boolean, destroy?: boolean): void {
  const { whatIf } = useChoices.getState();
  const kept = exclude === undefined || exclude === whatIf.exclude ? whatIf.addresses : [];
  changeWhatIf({
    addresses: unique([...kept, ...addresses]),
    exclude: exclude ?? whatIf.exclude,
    destroy: destroy ?? whatIf.destroy,
  });
}
