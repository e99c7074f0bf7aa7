import type { Finding } from "../../model/finding.ts";
import type { Path } from "../../model/path.ts";
import { isFields, Unknown, valueAt } from "../../model/value.ts";
import type { Subject } from "../estate.ts";
import { outcomeOf, statefulRow } from "../providers/index.ts";
import type { Stateful } from "../providers/knowledge.ts";
import { type Inspection, isLogical, type Raised } from "./inspection.ts";
import { changedArguments, topLevel, valuesAt } from "./values.ts";

const SOUNDS_STATEFUL = /(?<!_backend|_attached|_default)_(?:database|bucket|disk|volume|file_?system)$/;

function protectionsOf({ instance }: Subject, row: Stateful): NonNullable<Finding["detail"]["protections"]> {
  return row.protections.flatMap((protection) => {
    const { attribute, guard } = protection;
    const outcome = outcomeOf(protection, valuesAt(instance.before, attribute)[0]);
    return outcome ? [{ attribute, guard, outcome }] : [];
  });
}

function raise(subject: Subject): Raised[] {
  const { address, type, action, replacePaths } = subject.instance;
  const row = statefulRow(type);
  const paths = topLevel(replacePaths);
  // Plan JSON does not list dynamic blocks among the arguments.
  const mayBeBlock = (name: string): boolean =>
    !subject.module.node.configuration.fromSource && isFields(valueAt(subject.instance.after, [name, 0]));
  const isOther = ([name]: Path): boolean =>
    (!!subject.declaration?.arguments.has(`${name}`) || mayBeBlock(`${name}`)) &&
    !paths.some(([forcing]) => forcing === name);
  const isKnown = (path: Path): boolean => !(valueAt(subject.instance.after, path) instanceof Unknown);
  const others = row && paths.length > 0 ? topLevel(changedArguments(subject).filter(isKnown)).filter(isOther) : [];
  const detail = { variant: action, paths, alsoChanged: others.length > 0 ? others : undefined };
  if (!row) {
    const isSuspect = SOUNDS_STATEFUL.test(type) && !isLogical(subject);
    return isSuspect ? [{ address, severity: "warning", detail: { ...detail, evidence: "inferred" } }] : [];
  }
  const protections = protectionsOf(subject, row);
  const isKept = protections.some(({ outcome }) => outcome === "kept");
  const severity = isKept ? "note" : row.minor ? "warning" : "danger";
  return [{ address, severity, detail: { ...detail, evidence: "stated", holds: row.holds, protections } }];
}

export function statefulDestroy({ estate }: Inspection): Raised[] {
  return estate.subjects
    .filter(({ instance: { mode, action } }) => mode === "managed" && (action === "delete" || action === "replace"))
    .flatMap(raise);
}
