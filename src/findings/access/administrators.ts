// Who joins a group, or may assume a role, that can do almost anything.

import { isArriving, type ResourceInstance } from "../../language/module-tree.ts";
import { lazy } from "../../model/collections.ts";
import { ADMIN_ROLE } from "../../providers/grants.ts";
import type { Inspection } from "../inspection.ts";
import { accessDifference, type Fact, mayGrant } from "./difference.ts";
import type { Grant } from "./grants.ts";

const SOUNDS_ADMIN =
  /(?:^|[^a-z])(?:admins?|administrators?|superusers?|owners|break.?glass)(?![a-z])|Admin(?:s|istrators?)?(?![a-z])/;
const HOLDS_ROLES =
  /^(?:aws_iam_|aws_ssoadmin_|azurerm_role_assignment|azuread_directory_role|google_(?:project|folder|organization)_iam_)/;

const allowsAll = ({ kind, what, on }: Grant): boolean =>
  kind === "grant" && (what.some((role) => ADMIN_ROLE.test(role)) || (what.includes("*") && on.includes("*")));

export interface Admission {
  resource: ResourceInstance;
  /** The group or role. */
  name: string;
  /** Only its name says that it is for administrators. */
  isGuess: boolean;
}

export function newAdministrators(inspection: Inspection): Admission[] {
  const { names, gained, standingOf } = accessDifference(inspection);
  const almighty = lazy(() => {
    const holders = inspection
      .types()
      .filter((type) => HOLDS_ROLES.test(type))
      .flatMap((type) => inspection.ofType(type));
    const grants = holders.filter(mayGrant).flatMap(standingOf).filter(allowsAll);
    return new Set(grants.flatMap(({ who }) => who.map((name) => name.replace(/^group:/, ""))));
  });
  const entered = ({ kind, who, what, on, resource }: Fact): string | undefined => {
    if (kind === "member") return on;
    if (kind !== "grant") return undefined;
    if (ADMIN_ROLE.test(what) || resource.instance.type === "aws_ssoadmin_account_assignment") return what;
    // A new role has nobody to compare with, and its policy has a finding of its own.
    return /^sts:AssumeRole/.test(what) && who !== on && !isArriving(resource) ? on : undefined;
  };
  return gained.flatMap((fact): Admission[] => {
    const name = entered(fact);
    if (!name || !inspection.tree.root.existed) return [];
    const isSure = ADMIN_ROLE.test(name) || almighty().has(name);
    const isNamed = SOUNDS_ADMIN.test(name) || SOUNDS_ADMIN.test(names.owners.get(name)?.instance.name ?? "");
    return isSure || isNamed ? [{ resource: fact.resource, name: name.replace(/^policy /, ""), isGuess: !isSure }] : [];
  });
}
