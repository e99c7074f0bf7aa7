import { parseAddress } from "../../model/address.ts";
import { uniqueBy } from "../../model/collections.ts";
import { code, say } from "../phrase.ts";
import { type Fix, type Fold, moduleAt, type Wording } from "./fold.ts";
import { moving } from "./state-edits.ts";

function fixOf({ stack, findings }: Fold<"missing-moved">): Fix {
  const all = findings.flatMap(({ detail }) => detail.moves ?? []);
  const { code, isHcl } = moving(
    stack,
    uniqueBy(all, (move) => move.from),
  );
  const text = isHcl
    ? say`If it is the same thing, add this to the root module.`
    : say`Move it in the state, and plan again.`;
  return { text, code };
}

const LIKENESS = new Map([
  ["edited", "has the same name or address range, though other values differ"],
  ["parents", "belongs to objects that look renamed too"],
  ["module", "has the same place in a module whose other resources match"],
]);

export const missingMoved: Wording<"missing-moved"> = {
  // The resources of a renamed module share one card. In the root module, each block has its own.
  alike: ({ address, detail }) => {
    const [from, to] = [address, detail.other?.address ?? ""].map((each) => moduleAt(each).split(/[.[]/)[1]);
    return from === to ? [from, parseAddress(address)?.resource?.name] : [from, to];
  },
  word(fold) {
    const { own, other, detail, subject, probably } = fold;
    const likeness = LIKENESS.get(detail.variant ?? "") ?? "has the same known values";
    return {
      title: say`${probably ? "What looks like a rename" : "A rename"} destroys ${subject}`,
      text: say`${own.name} looks renamed to ${other.name}, but no ${code("moved")} block says so: apply destroys the object and creates another.${fold.andTheRest}`,
      steps: [
        { text: say`${own.name} is destroyed.`, evidence: "stated", instance: own.position },
        { text: say`${other.name} is created.`, evidence: "stated", excerpt: other.excerpt, instance: other.position },
        fold.step(say`The new one is of the same type and ${likeness}.`),
      ],
      fix: fixOf(fold),
    };
  },
};
