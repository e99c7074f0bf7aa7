import { type Edit, isWholeBlock, placesOf } from "../../language/edits/edit.ts";
import type { Site } from "../../language/evaluate/origin.ts";
import type { ModuleTree } from "../../language/module-tree.ts";
import { within } from "../../model/address.ts";
import { lineLabel } from "../../model/lines.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { type Suspect, suspectAt } from "../guess/suspects.ts";
import { type Naming, named, type Start } from "../reasons/reason.ts";
import { scopeOf } from "../trace/existence.ts";
import { isUpgrade, type Step } from "../trials/trials.ts";

/** The named expression that an edit is in, or the block if it is to a whole one. */
function suspectOfEdit({ nodes, root }: ModuleTree, { target, path, sharedAs }: Edit): Suspect {
  if (sharedAs) return suspectAt({ role: "local", name: sharedAs.split("."), module: root.node }, []);
  if (target.kind === "provider-version")
    return { ...named("provider-upgrade", target.provider), exact: "", enclosing: [], path };
  if (target.kind === "file") return suspectAt({ role: "file", name: [], file: target.file, module: root.node }, path);
  if (target.kind === "assignment")
    return suspectAt({ role: "variable", name: ["var", target.variable], module: root.node }, path);
  const module = nodes.get(target.module) ?? root.node;
  const [type = "", name = ""] = target.block.split(".");
  const site: Site = /^(var|local|output)$/.test(type)
    ? { role: "local", name: [type, name], module }
    : { role: "argument", name: path.slice(0, 1), block: target.block, module };
  return suspectAt(site, path.slice(1));
}

/** Names a cause after the edit that it comes from. */
export function namingOfStep(tree: ModuleTree, step: Step, start: Start): Naming {
  if (isUpgrade(step) && step.isNew) return named("added", UNIT_FILE);
  if (isUpgrade(step))
    return named("upgrade", step.module || "terraform.source", tree.nodes.get(step.module)?.call?.place);
  const { before, after } = placesOf(step);
  const { target } = step;
  if (isWholeBlock(step) && target.kind === "block" && /^(?!(var|local|output|provider)\.)/.test(target.block)) {
    const kind = step.after ? "added" : "removed";
    const scope = scopeOf(tree.nodes.get(target.module) ?? tree.root.node);
    return {
      kind,
      identity: `${kind} ${scope} ${target.block}`,
      name: within(target.module, target.block),
      place: after,
    };
  }
  const suspect = suspectOfEdit(tree, step);
  const place = after ?? before;
  const kind = suspect.kind === "value" && start.level ? "keys" : suspect.kind;
  // Two edits in one expression are two causes, unless they are on one line.
  return { ...suspect, kind, place: after, line: place && `${lineLabel(place)}${after ? "" : " deleted"}` };
}
