import targetedApi from "../../../public/examples/api.tfplan?url&inline";
import ownLookup from "../../../public/examples/lookup.tfplan?url&inline";
import oneTag from "../../../public/examples/one-tag.tfplan?url&inline";
import deferredReads from "../../../public/examples/reads.tfplan?url&inline";
import spreading from "../../../public/examples/replacements.tfplan?url&inline";
import replacedRole from "../../../public/examples/role.tfplan?url&inline";
import shop from "../../../public/examples/shop.tfplan?url&inline";
import skipped from "../../../public/examples/skipped.tfplan?url&inline";
import appPlan from "../../../public/examples/stacks/app/plan.tfplan?url&inline";
import appUnit from "../../../public/examples/stacks/app/terragrunt.hcl?url&inline";
import databasePlan from "../../../public/examples/stacks/database/plan.tfplan?url&inline";
import databaseUnit from "../../../public/examples/stacks/database/terragrunt.hcl?url&inline";
import networkPlan from "../../../public/examples/stacks/network/plan.tfplan?url&inline";
import networkUnit from "../../../public/examples/stacks/network/terragrunt.hcl?url&inline";
import staleVersion from "../../../public/examples/template.tfplan?url&inline";
import state from "../../../public/examples/terraform.tfstate?url&inline";
import { itemsOf } from "../../model/input-set.ts";
import { inlinedBytes } from "../../read/bytes.ts";
import type { Visit } from "../state/source.ts";
import type { Input } from "../worker/protocol.ts";

export interface Example {
  question: string;
  /** A sentence on a card; in a list, the name of the lens or rule. */
  about: string;
  name: string;
  /** The file, as a base64 data URL. */
  data: string;
  /** Further files that are opened with it, by name. */
  others?: Record<string, string>;
  /** The view to open on, as in a link. */
  view?: string;
  /** A line for the Source lens to point at. */
  visit?: Omit<Visit, "stack">;
}

export const FIRST_EXAMPLE: Example = {
  question: "Why does one tag replace my subnets?",
  about: "A module’s depends_on defers a read, and the unknown spreads.",
  name: "one-tag.tfplan",
  data: oneTag,
};

export const MAIN_EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    question: "What if I delete this line?",
    about: "Edit the source, and watch three replacements go.",
    name: "one-tag.tfplan",
    data: oneTag,
    view: "lens=source",
    visit: { file: "main.tf", line: 12, hint: "← Delete this line", takesFocus: true },
  },
  {
    question: "Which edit causes what?",
    about: "A pull request on a web shop: four edits, and some drift.",
    name: "shop.tfplan",
    data: shop,
  },
  {
    question: "Will the next stack change too?",
    about: "Three Terragrunt units. Two plan no changes, and will have some.",
    name: "network/plan.tfplan",
    data: networkPlan,
    others: {
      "network/terragrunt.hcl": networkUnit,
      "database/plan.tfplan": databasePlan,
      "database/terragrunt.hcl": databaseUnit,
      "app/plan.tfplan": appPlan,
      "app/terragrunt.hcl": appUnit,
    },
  },
  {
    question: "What depends on this?",
    about: "A state file, drawn as its dependency graph.",
    name: "terraform.tfstate",
    data: state,
  },
];

export const LENS_EXAMPLES: Example[] = [
  {
    question: "Why is this read during apply?",
    about: "Deferred reads",
    name: "reads.tfplan",
    data: deferredReads,
    view: "lens=deferred",
  },
  {
    question: "Why “known after apply”?",
    about: "Unknowns",
    name: "shop.tfplan",
    data: shop,
    view: "lens=unknowns",
  },
  {
    question: "What did -target pull in?",
    about: "Targeting",
    name: "api.tfplan",
    data: targetedApi,
    view: "lens=targeting",
  },
  {
    question: "What if I target just this?",
    about: "Targeting",
    name: "one-tag.tfplan",
    data: oneTag,
    view: "lens=targeting&target=module.zones.aws_subnet.private",
  },
  {
    question: "What is destroyed first?",
    about: "Apply order",
    name: "replacements.tfplan",
    data: spreading,
    view: "lens=order",
  },
];

/** The first example shows `deferred-cascade`. */
export const FINDING_EXAMPLES: Example[] = [
  { question: "Why does it take two applies?", about: "stale-computed", name: "template.tfplan", data: staleVersion },
  { question: "Why did my role lose its policies?", about: "replaced-parent", name: "role.tfplan", data: replacedRole },
  { question: "Why is my lookup out of date?", about: "read-own-resource", name: "lookup.tfplan", data: ownLookup },
  { question: "What did -target break?", about: "target-left-behind", name: "api.tfplan", data: targetedApi },
  { question: "Why did apply skip a change?", about: "target-skipped", name: "skipped.tfplan", data: skipped },
];

export function exampleInput({ name, data, others }: Example): Input {
  // fetch() would read a data URL, but the page's policy allows it nothing.
  const files = Object.entries({ [name]: data, ...others });
  return {
    set: {
      items: itemsOf(files.map(([path, url]) => ({ name: path, blob: new Blob([inlinedBytes(url)]) }))),
      names: {},
    },
    added: [],
  };
}
