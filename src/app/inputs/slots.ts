import type { Role, Use } from "../../model/input-set.ts";
import type { OpenInputs } from "../worker/protocol.ts";

type StackInputs = OpenInputs["stacks"][number];

/** One row of the panel: what a stack has for one purpose, or what it would gain by having it. */
export interface Slot {
  title: string;
  use?: Use;
  /** What the file is, or what adding one would bring. */
  text?: string;
  /** The role of what is added here. Missing where the content always decides. */
  role?: Role;
  takes: ("file" | "folder")[];
}

const FORMS = { "saved-plan": "Saved plan", "plan-json": "Plan JSON", "printed-plan": "Printed plan", state: "State" };

function sourceText({ input, source, configuration }: StackInputs): string | undefined {
  if (input === "state")
    return source ? undefined : "Add the folder that this state belongs to, to edit it and see what would change.";
  if (input === "saved-plan")
    return source
      ? undefined
      : "The plan holds its .tf files. Add their folder for .tfvars, templates and the other files that they read.";
  if (!source) return "Add the .tf files to trace causes through locals, dynamic blocks and lifecycle, to the line.";
  return configuration === "source" ? undefined : "It does not match all of the plan. The notices say where.";
}

function earlierText({ earlier, source, input }: StackInputs): string | undefined {
  if (!earlier)
    return "Proves which edited line causes each change. Add or paste the pull request's diff, or add the git checkout, the old folder or an older saved plan.";
  return source || input === "saved-plan" ? undefined : "It needs the source too, to be compared with.";
}

export function slotsOf(stack: StackInputs): Slot[] {
  const { plan, source, earlier, settings, log, previous, input, comparedWith } = stack;
  const own: Slot[] = [
    {
      title: input === "state" ? "State" : "Plan",
      use: plan,
      text: input === "state" ? undefined : FORMS[input],
      takes: ["file"],
    },
    { title: "Source", use: source, text: sourceText(stack), role: "source", takes: ["folder", "file"] },
  ];
  if (input === "state") return own;
  const remembered = !previous && comparedWith !== undefined && `${comparedWith}, which this browser remembers.`;
  const before: Slot = {
    title: "Compared with",
    use: previous,
    text: remembered || "The plan that this one came after",
    takes: [],
  };
  return [
    ...own,
    {
      title: "Earlier configuration",
      use: earlier,
      text: earlierText(stack),
      role: "earlier",
      takes: ["folder", "file"],
    },
    {
      title: "Settings",
      use: settings,
      text: settings ? undefined : "Add .whyplan.yml for your team's protected resources and accepted findings.",
      takes: ["file"],
    },
    {
      title: "Apply log",
      use: log,
      text: log ? undefined : "Add or paste what apply printed, to see what was done and what failed.",
      takes: ["file"],
    },
    ...(previous || remembered ? [before] : []),
  ];
}

export const UNUSED: Record<OpenInputs["unused"][number]["why"], string> = {
  "same-plan": "The same plan is open from another file.",
  "older-plan": "A newer plan of this stack is open.",
  unreadable: "It could not be read.",
  "no-match": "It fits none of the open plans.",
};
