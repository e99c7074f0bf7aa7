import type { Operation } from "../../model/apply/operations.ts";
import { orderOf } from "../../model/apply/order.ts";
import type { Stack } from "../../model/review.ts";
import { type Certainty, certaintiesOf } from "../../query/lenses/certainty.ts";
import type { Scope } from "../../query/lenses/scope.ts";
import { originsIn } from "../../query/lenses/unknowns.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Phrase } from "../answers.ts";
import { code, say, strong } from "../phrase.ts";
import { invocationItems } from "./invocations.ts";
import { wayText } from "./lens-report.ts";
import { awaitedText } from "./order.ts";
import { reachText } from "./unknowns.ts";

// What a lens's picture says of one instance, in words.

const CERTAINTIES: Record<Exclude<Certainty, "certain">, Phrase> = {
  maybe: say`Only unknowns differ, and the known parts still match: ${{ strong: "the values may come back the same" }}.`,
  opaque: say`Only unknowns differ, but ${{ strong: "an edit could hide in them" }}.`,
  "new-id": say`It takes a value from a new object, so the change is very likely real.`,
};

export function unknownsNote(stack: Stack, instance: number): Phrase[] {
  const certainty = certaintiesOf(stack).get(instance) ?? "certain";
  return [
    ...originsIn(stack, instance).map((origin) => {
      const start = origin.call ? say`${code(origin.call)} runs at apply` : say`An unknown value starts here`;
      return say`${start}. ${reachText(origin)}`;
    }),
    ...(certainty === "certain" ? [] : [CERTAINTIES[certainty]]),
  ];
}

export function scopeNote(stack: Stack, { roles, options, wayTo }: Scope, instance: number): Phrase[] {
  const { exclude, destroy } = options;
  const way = wayTo(indexOf(stack).blockOf(instance)).slice(0, -1);
  const along = (role: string): Phrase =>
    way.length > 0
      ? say`${strong([role])}: ${exclude === destroy ? "needed by" : "dependent on"} ${wayText(stack, way)}.`
      : say`${strong([role])}, through a dependency that this input does not show.`;
  switch (roles[instance]) {
    case "asked":
      return [say`${{ strong: "Asked for" }}: a target ${stack.targeting?.detail.inferred && "probably "}names it.`];
    case "pulled":
      return [along(destroy ? "Destroyed with a target" : "Pulled in")];
    case "excluded":
      return [say`${{ strong: "Excluded" }} by name.`];
    case "kept":
      return [say`${{ strong: destroy ? "Destroyed" : "In the plan" }}: no exclusion covers it.`];
    case "left-out":
      return [
        exclude ? along(destroy ? "Spared" : "Left out") : say`${{ strong: "Left out" }}: the targets do not cover it.`,
      ];
    default:
      return [say`A destroy does not touch it.`];
  }
}

function stepText({ step, other }: Operation): string {
  const verb = { create: "created", update: "updated", read: "read", delete: "destroyed" }[step];
  return `${other === undefined ? "It" : step === "delete" ? "The old one" : "The new one"} is ${verb}`;
}

export function orderNote(stack: Stack, instance: number): Phrase[] {
  const order = orderOf(stack);
  const { operations, waves, waitsFor } = order;
  const steps = [...operations.keys()]
    .filter((at) => operations[at]?.instances.includes(instance))
    .sort((a, b) => (waves[a] ?? 0) - (waves[b] ?? 0))
    .map((at) => {
      const after = Boolean(waitsFor[at]?.length) && say`, after ${awaitedText(stack, order, at)}`;
      return say`${stepText(operations[at] as Operation)} in ${{ strong: `wave ${(waves[at] ?? 0) + 1}` }}${after}.`;
    });
  return [...steps, ...invocationItems(stack, instance).map(({ text }) => text)];
}
