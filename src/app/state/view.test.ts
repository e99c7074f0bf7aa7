import { expect, it } from "vitest";
import { NO_FILTERS, viewFromParameters, viewToParameters } from "./view.ts";

const stack = (index: number) => ({
  index,
  names: ["t.a", 't.b["x&y=z #"]'],
  lenses: [{ id: "causes" }, { id: "everything" }],
  firstSelection: 0,
});
const summary = { stacks: [stack(0), stack(1)] };

it("brings a view back from its parameters", () => {
  const filters = { ...NO_FILTERS, text: "a b", actions: ["delete", "replace"], modules: [""] };
  const whatIf = { addresses: ['t.b["x&y=z #"]', "module.m"], exclude: true, destroy: true, cause: "c1" };
  const view = { stack: 1, lens: "everything", selection: 1, filters, whatIf };
  expect(viewFromParameters(new URLSearchParams(viewToParameters(view, summary).toString()), summary)).toEqual(view);
});

it("passes over what the review does not have", () => {
  const parameters = new URLSearchParams("stack=0&lens=__proto__&select=t.gone&target=$(id)&target=t.a");
  expect(viewFromParameters(parameters, summary)).toMatchObject({
    lens: "causes",
    selection: 0,
    whatIf: { addresses: ["t.a"] },
  });
  expect(viewFromParameters(new URLSearchParams("stack=7"), summary).stack).toBeUndefined();
});
