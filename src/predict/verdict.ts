import type { Path } from "../model/path.ts";
import type { Doubt } from "../model/prediction.ts";
import type { Difference } from "./provider/propose.ts";

const ACTIONS = ["no-op", "update", "replace"] as const;
type Action = (typeof ACTIONS)[number];

/** What some differences come to. */
export interface Verdict {
  action: Action;
  /** The least and the most that the provider could make of them. */
  least: Action;
  most: Action;
  doubt?: Doubt;
  replacePaths: Path[];
}

const rank = (action: Action): number => ACTIONS.indexOf(action);
const highest = (actions: Action[]): Action => actions.reduce((a, b) => (rank(b) > rank(a) ? b : a), "no-op");

const guessOf = ({ effect, isUnlikely, facts }: Difference): Action =>
  isUnlikely || effect === "ignore"
    ? "no-op"
    : effect === "varies"
      ? (facts?.usually ?? "update")
      : (effect ?? "update");
const leastOf = (difference: Difference): Action =>
  difference.doubt || !difference.effect || difference.effect === "varies" ? "no-op" : guessOf(difference);
const mostOf = ({ effect }: Difference): Action =>
  effect === "ignore" ? "no-op" : effect === "update" ? "update" : "replace";

export function verdictOn(differences: Difference[]): Verdict {
  const [action, least, most] = [guessOf, leastOf, mostOf].map((of) => highest(differences.map(of))) as [
    Action,
    Action,
    Action,
  ];
  const open = differences.find((one) => rank(mostOf(one)) > rank(least));
  const argument = open?.path[0] === undefined ? undefined : String(open.path[0]);
  return {
    action,
    least,
    most,
    doubt: open && { ...(open.doubt ?? { kind: "effect" }), argument },
    replacePaths: differences.filter((one) => guessOf(one) === "replace").map(({ path }) => path),
  };
}
