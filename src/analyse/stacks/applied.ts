import { differingPaths } from "../../model/differing.ts";
import type { Joined } from "../../model/forecast.ts";
import { formatPath, overlaps, type Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import { placesAt } from "../../secrets/places.ts";
import type { UnitInput } from "./forecast/unit-inputs.ts";
import { outputAttributesIn } from "./forecast/upstream-values.ts";
import { exportedTo, type Join } from "./join/join.ts";

const isInside = (name: string, outer: string): boolean =>
  name.startsWith(outer) && /^$|^[.[]/.test(name.slice(outer.length));

/** The names that a cause would have if it were this change in the other stack. */
function namesFor(join: Join, path: Path, inputs: UnitInput[]): string[] {
  if (join.object) return [join.name];
  if (join.data) return outputAttributesIn(join).map((attribute) => `${join.name}.${formatPath([attribute, ...path])}`);
  return inputs
    .filter((input) => input.join === join && overlaps(input.path, path))
    .map(({ variable }) => `var.${variable}`);
}

/** The causes of a plan that are changes which another plan of the review has made. */
export function causesFromUpstream({ causes }: Stack, joins: Join[], inputs: UnitInput[]): Joined["causes"] {
  const candidates = causes.filter(
    ({ detail: { kind, owner } }) => kind === "data" || (!owner && (kind === "value" || kind === "keys")),
  );
  if (candidates.length === 0) return [];
  const changes = joins.flatMap((join) => {
    const secret = placesAt(exportedTo(join)?.secretPaths ?? []);
    return plannedChanges(join).flatMap((path) =>
      namesFor(join, path, inputs).map((name) => ({
        name,
        upstream: { read: join.name, path: path.slice(0, secret.reach(path)) },
      })),
    );
  });
  return candidates.flatMap(({ id, detail }) => {
    const change = changes.find(({ name }) => isInside(name, detail.name) || isInside(detail.name, name));
    return change ? [{ id, upstream: change.upstream }] : [];
  });
}

function plannedChanges(join: Join): Path[] {
  const exported = exportedTo(join);
  return exported ? differingPaths(exported.before, exported.after) : [];
}
