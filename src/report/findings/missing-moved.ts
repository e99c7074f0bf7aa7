import { parseAddress } from "../../model/address.ts";
import { uniqueBy } from "../../model/collections.ts";
import { say, visible } from "../phrase.ts";
import { type Fix, type Fold, moduleAt, type Wording } from "./fold.ts";
import { command, hasFeatureOf } from "./paste.ts";
import { installedCall } from "./placement.ts";

function fixOf({ stack, findings }: Fold): Fix {
  const all = findings.flatMap(({ detail }) => detail.moves ?? []);
  const moves = uniqueBy(all, (move) => move.from);
  // Before 1.3, a `moved` block could not reach into a module from another package.
  const isInstalled = findings.some(({ address, detail }) =>
    [address, detail.other?.address ?? ""].some((each) => installedCall(stack, each)),
  );
  if (!hasFeatureOf(stack, isInstalled ? "1.3" : "1.1")) {
    const lines = moves.map(({ from, to }) => command(stack, "state mv", [from, to]));
    return { text: say`Move it in the state, and plan again.`, code: lines.join("\n") };
  }
  const blocks = moves.map(({ from, to }) => `moved {\n  from = ${visible(from)}\n  to   = ${visible(to)}\n}`);
  return { text: say`If it is the same thing, add this to the root module.`, code: blocks.join("\n\n") };
}

const LIKENESS = new Map([
  ["edited", "has the same name or address range, though other values differ"],
  ["parents", "belongs to objects that look renamed too"],
  ["module", "has the same place in a module whose other resources match"],
]);

export const missingMoved: Wording = {
  // What a renamed module holds is one matter; in the root, each block is its own.
  alike: ({ address, detail }) => {
    const [from, to] = [address, detail.other?.address ?? ""].map((each) => moduleAt(each).split(/[.[]/)[1]);
    return from === to ? [from, parseAddress(address)?.resource?.name] : [from, to];
  },
  word(fold) {
    const { own, other, detail, subject, probably } = fold;
    const likeness = LIKENESS.get(detail.variant ?? "") ?? "has the same known values";
    return {
      title: say`${probably ? "What looks like a rename" : "A rename"} destroys ${subject}`,
      text: say`${own.name} looks renamed to ${other.name}, but nothing says so: apply destroys the object and creates another.${fold.andTheRest}`,
      steps: [
        { text: say`${own.name} is destroyed.`, evidence: "stated", instance: own.position },
        { text: say`${other.name} is created.`, evidence: "stated", excerpt: other.excerpt, instance: other.position },
        fold.step(say`The new one is of the same type and ${likeness}.`),
      ],
      fix: fixOf(fold),
    };
  },
};
