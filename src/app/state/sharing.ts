import * as v from "valibot";
import { create } from "zustand";
import { sameJson, unique } from "../../model/collections.ts";
import { PathSchema } from "../../model/review-parts.ts";
import type { ValueChoice } from "../../share/hide.ts";
import { isSameChoice, type RememberedChoice } from "../../share/remembered-choices.ts";
import { readSetting, writeSetting } from "./storage.ts";

const HIDDEN_KEY = "whyplan:hidden";
const PAGE_KEYS_KEY = "whyplan:page-keys";

const OptionsSchema = v.object({
  /** Missing until chosen, since a link and a page start differently. */
  values: v.optional(v.picklist(["all", "changed", "none"])),
  source: v.boolean(),
  withMarks: v.boolean(),
  scope: v.object({ cause: v.optional(v.string()), address: v.optional(v.string()) }),
  encrypt: v.boolean(),
});
/** What the author has chosen to share. It is stored by plan, and handed on to a reply or a newer plan. */
export type Options = v.InferOutput<typeof OptionsSchema>;

const texts = v.array(v.string());
const HiddenSchema = v.array(v.object({ address: v.string(), path: PathSchema, texts, plans: texts }));
const PageKeysSchema = v.array(v.object({ file: v.string(), fragment: v.string(), at: v.number() }));
export type PageKey = v.InferOutput<typeof PageKeysSchema>[number];

const AT_FIRST: Options = { source: true, withMarks: true, scope: {}, encrypt: false };

interface SharingState {
  plans: string[];
  options: Options;
  /** Every value that was hidden in this browser. The worker picks out those that concern the open review. */
  hidden: RememberedChoice[];
  /** Of each encrypted page that this tab has saved. */
  pageKeys: PageKey[];
}

function storedHidden(): RememberedChoice[] {
  return readSetting(HIDDEN_KEY, HiddenSchema) ?? [];
}

export const useSharing = create<SharingState>(() => ({
  plans: [],
  options: AT_FIRST,
  hidden: [],
  pageKeys: readSetting(PAGE_KEYS_KEY, PageKeysSchema, "sessionStorage") ?? [],
}));

function optionsKey(plan: string): string {
  return `whyplan:sharing:${plan}`;
}

export function choose(change: Partial<Options>): void {
  const { plans, options: before } = useSharing.getState();
  const options = { ...before, ...change };
  useSharing.setState({ options });
  for (const plan of plans) writeSetting(optionsKey(plan), options);
}

/** Of each choice, the one that gives away less. */
function stricter(one: Options, other: Options): Options {
  return {
    values: (["none", "changed", "all"] as const).find((values) => one.values === values || other.values === values),
    source: one.source && other.source,
    withMarks: one.withMarks && other.withMarks,
    scope: (other.scope.cause ?? other.scope.address) ? other.scope : one.scope,
    encrypt: one.encrypt || other.encrypt,
  };
}

/** Stores that these are hidden in the open plans, with their texts. */
export function rememberHidden(choices: ValueChoice[]): void {
  if (choices.length === 0) return;
  const hidden = choices.reduce((all, choice) => {
    const known = all.find((other) => isSameChoice(other, choice));
    const texts = unique([...(known?.texts ?? []), ...(choice.texts ?? [])]);
    const plans = unique([...(known?.plans ?? []), ...useSharing.getState().plans]);
    return [...all.filter((other) => other !== known), { address: choice.address, path: choice.path, texts, plans }];
  }, storedHidden());
  writeSetting(HIDDEN_KEY, hidden);
}

/** Takes in what this tab or another has stored since. */
export function refreshHidden(): void {
  useSharing.setState({ hidden: storedHidden() });
}

export function hide(choice: ValueChoice): void {
  rememberHidden([choice]);
  refreshHidden();
}

export function stopHiding(choice: ValueChoice): void {
  writeSetting(
    HIDDEN_KEY,
    storedHidden().filter((other) => !isSameChoice(other, choice)),
  );
  refreshHidden();
}

export interface Arrival {
  plans: string[];
  /** It is a reply to the review that was open, or another plan of the same configuration. */
  isRelated: boolean;
  wasEncrypted: boolean;
  /** What its sender hid. */
  hidden: ValueChoice[];
}

/** What was hidden, left out or encrypted stays so until the author says otherwise. */
export function startSharing({ plans, isRelated, wasEncrypted, hidden }: Arrival): void {
  const before = useSharing.getState();
  const options = [
    ...(isRelated ? [before.options] : []),
    ...plans.flatMap((plan) => readSetting(optionsKey(plan), OptionsSchema) ?? []),
  ].reduce(stricter, { ...AT_FIRST, encrypt: wasEncrypted });
  const inherited = storedHidden().filter(
    (choice) => isRelated && before.plans.some((id) => choice.plans.includes(id)),
  );
  useSharing.setState({ plans, options: AT_FIRST });
  if (!sameJson(options, AT_FIRST)) choose(options);
  rememberHidden([...inherited, ...hidden]);
  refreshHidden();
}

export function keepPageKey(key: PageKey): void {
  const pageKeys = [key, ...useSharing.getState().pageKeys];
  useSharing.setState({ pageKeys });
  writeSetting(PAGE_KEYS_KEY, pageKeys, "sessionStorage");
}
