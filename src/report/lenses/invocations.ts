// The runs of `action` blocks, as steps of apply.

import type { Invoked } from "../../model/applied.ts";
import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";
import type { Item } from "./lens-report.ts";

type Invocation = Stack["detail"]["invocations"][number];

const MOST_TOLD = 50;
const DONE: Record<string, string> = { Create: "created", Update: "updated", Destroy: "destroyed" };
const STATES: Record<Invoked["state"], string> = {
  done: "It ran.",
  failed: "It failed.",
  running: "It started, and the log does not show its end.",
};

/** A printed plan does not show an action's key. */
const keyOf = ({ address, trigger }: Invocation | Invoked): string => `${address.replace(/\[[^.]*\]$/, "")} ${trigger}`;

function timingText(stack: Stack, { trigger, event = "" }: Invocation): Phrase {
  if (trigger === undefined) return say`runs on request`;
  const name = code(trigger, indexOf(stack).atAddress(trigger)[0]);
  const [, when, step = ""] = /^(Before|After)(\w+)$/.exec(event) ?? [];
  if (!when || !DONE[step]) return say`runs with the change of ${name}`;
  return say`runs ${when.toLowerCase()} ${name} is ${DONE[step]}${when === "Before" && ", which waits for it"}`;
}

/** When each action runs, and with a log how that went. With `instance`, only those that it triggers. */
export function invocationItems(stack: Stack, instance?: number): Item[] {
  const { invocations, apply } = stack.detail;
  const own = invocations.filter(
    ({ trigger }) => instance === undefined || trigger === stack.instances[instance]?.address,
  );
  const runs = groupBy(apply?.invocations ?? [], keyOf);
  const items = own.slice(0, MOST_TOLD).map((invocation) => {
    const alike = runs.get(keyOf(invocation)) ?? [];
    const [run] = alike.splice(
      Math.max(
        0,
        alike.findIndex(({ address }) => address === invocation.address),
      ),
      1,
    );
    const result = apply && ` ${run ? STATES[run.state] : "The log does not show it."}`;
    return { text: say`${code(invocation.address)} ${timingText(stack, invocation)}.${result}` };
  });
  return own.length > MOST_TOLD
    ? [...items, { text: say`And ${plural(own.length - MOST_TOLD, "more action")}.` }]
    : items;
}
