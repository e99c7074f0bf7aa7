import { HOLE, hasMark, Mark } from "../language/evaluate/term.ts";
import type { ResourceInstance } from "../language/module-tree.ts";
import { unique } from "../model/collections.ts";
import { lineOf } from "../model/lines.ts";
import { childOf, hasUnknown } from "../model/value.ts";
import { newAdministrators } from "./access/administrators.ts";
import { AccessChanges } from "./access/changes.ts";
import { placeOfClues } from "./access/line.ts";
import type { Widening } from "./access/widening.ts";
import type { Inspection, Raised } from "./inspection.ts";

const MAX_SHOWN = 8;

function raise(
  { tracing }: Inspection,
  resource: ResourceInstance,
  worst: Widening,
  all: Widening[],
): Raised<"access-widened"> {
  const { instance, declaration, module } = resource;
  const { kind, isDanger, argument, clues = [] } = worst;
  const expression = declaration?.arguments.get(argument);
  const place = expression && placeOfClues(expression, clues);
  const lines = place && lineOf(place);
  const term = tracing.after.argument(resource, argument);
  const isSecret = tracing.isSensitive(resource, [argument]) || (!!term && hasMark(term, Mark.sensitive));
  const opened = unique(all.flatMap((one) => (one.kind === kind && one.argument === argument && one.what) || []));
  const shown = isSecret ? [] : opened.filter((text) => !text.includes(HOLE)).slice(0, MAX_SHOWN);
  const workedOut = module.node.configuration.fromSource ? "traced" : "inferred";
  return {
    address: instance.address,
    severity: isDanger ? "danger" : "warning",
    detail: {
      evidence: hasUnknown(childOf(instance.after, argument)) ? workedOut : "stated",
      variant: kind,
      paths: argument ? [[argument]] : [],
      opened: shown.length > 0 ? shown : undefined,
      line: lines && { file: lines.file, line: lines.line },
    },
  };
}

export function accessWidened(inspection: Inspection): Raised<"access-widened">[] {
  const changes = new AccessChanges(inspection);
  const widened = inspection.planned("create", "update", "replace", "delete").flatMap((resource) => {
    const all = changes.wideningsOf(resource);
    const worst = all.find(({ isDanger }) => isDanger) ?? all[0];
    return worst ? [raise(inspection, resource, worst, all)] : [];
  });
  const told = new Set(widened.map(({ address }) => address));
  const admitted = newAdministrators(inspection).filter(({ resource }) => !told.has(resource.instance.address));
  return [
    ...widened,
    ...admitted.map(
      ({ resource, name, isGuess }): Raised<"access-widened"> => ({
        address: resource.instance.address,
        severity: "warning",
        detail: { evidence: isGuess ? "inferred" : "traced", variant: "member", opened: [inspection.show(name)] },
      }),
    ),
  ];
}

/** Without the source, an unknown policy may hide a change that the saved plan would show. */
export function hidesAPolicy(inspection: Inspection): boolean {
  const changes = new AccessChanges(inspection);
  return inspection.planned("update", "replace").some((resource) => changes.hasHiddenPolicy(resource));
}
