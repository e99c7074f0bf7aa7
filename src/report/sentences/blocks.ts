// "Adds the user `uploader`, with an access key and a policy"
import { parseAddress } from "../../model/address.ts";
import type { Cause } from "../../model/cause.ts";
import { compareText, groupBy, unique } from "../../model/collections.ts";
import type { Phrase } from "../answers.ts";
import { say } from "../phrase.ts";
import { counted, joined, nounOf, thingsAt } from "./nouns.ts";

const MAX_KINDS = 3;
/** These seldom are what a change is about, unless it has nothing else. The later, the more often they are. */
const SUPPORTING = [
  /_(?:attachment|association|membership|member|binding|assignment|permission|exclusive|access_key|login_profile|event_target)$/,
  /(?<!_event)_rule$|(?<!_alert)_(?:policy|log_group|instance_profile|configuration|alias)$|^(?:random|null|time|archive)_/,
  /_(?:iam_role|security_group|service_account)$/,
];

const typeOf = (block: string): string => parseAddress(block)?.resource?.type ?? "";

function weightOf(block: string, types: string[]): number {
  const { type = "", mode } = parseAddress(block)?.resource ?? {};
  if (mode === "data") return -1;
  const level = SUPPORTING.findIndex((pattern) => pattern.test(type));
  const isPart = types.some((other) => other && type.startsWith(`${other}_`));
  return level >= 0 ? level : isPart ? 0 : SUPPORTING.length;
}

/** After a user, a "user policy" is just a policy. */
function partNoun(block: string, mainNouns: string[]): string {
  const noun = nounOf(block);
  const owner = mainNouns.find((main) => noun.startsWith(`${main} `));
  return owner ? noun.slice(owner.length + 1) : noun;
}

function describe(blocks: string[]): Phrase {
  const types = unique(blocks.map(typeOf));
  const byWeight = [...groupBy(blocks, (block) => weightOf(block, types))].sort(([a], [b]) => b - a);
  const [[, main = []] = [], ...lesser] = byWeight;
  const parts = lesser.flatMap(([weight, some]) => (weight < 0 ? [] : some));
  const mainNouns = unique(main.map(nounOf));
  const kinds = [...groupBy(parts, (block) => partNoun(block, mainNouns))];
  if (kinds.length <= MAX_KINDS + 1) kinds.sort(([a], [b]) => compareText(a.toLowerCase(), b.toLowerCase()));
  const shown = kinds.length > MAX_KINDS + 1 ? kinds.slice(0, MAX_KINDS) : kinds;
  const rest = kinds.slice(shown.length).flatMap(([, alike]) => alike).length;
  const items = [...shown.map(([noun, alike]) => counted(alike.length, noun)), ...(rest > 0 ? [`${rest} more`] : [])];
  return say`${thingsAt(main, MAX_KINDS)}${items.length > 0 && say`, with ${joined(items.map((item) => [item]))}`}`;
}

export function blocksTitle({ added, removed }: NonNullable<Cause["detail"]["blocks"]>): Phrase {
  if (removed.length === 0) return say`Adds ${describe(added)}`;
  return say`Removes ${describe(removed)}${added.length > 0 && say`; adds ${describe(added)}`}`;
}
