import deferredRead from "../../../fixtures/aws/deferred-module-depends-on/plan.tfplan?url&inline";
import pullRequest from "../../../fixtures/aws/shop-pr/plan.tfplan?url&inline";
import state from "../../../fixtures/other-inputs/state-v4.tfstate?url&inline";
import type { Input } from "../worker/protocol.ts";

export interface Example {
  question: string;
  about: string;
  name: string;
  /** The file, as a base64 data URL. */
  data: string;
}

export const FIRST_EXAMPLE: Example = {
  question: "Why does one tag replace my subnets?",
  about: "A module’s depends_on defers a read, and the unknown spreads.",
  name: "one-tag.tfplan",
  data: deferredRead,
};

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    question: "Which edit causes what?",
    about: "A pull request on a web shop: four edits, and some drift.",
    name: "shop.tfplan",
    data: pullRequest,
  },
  {
    question: "What depends on this?",
    about: "A state file, drawn as its dependency graph.",
    name: "terraform.tfstate",
    data: state,
  },
];

export function exampleInput({ name, data }: Example): Input {
  // fetch() would read a data URL, but the page's policy allows it nothing.
  const bytes = Uint8Array.from(atob(data.slice(data.indexOf(",") + 1)), (char) => char.charCodeAt(0));
  return { files: [{ name, blob: new Blob([bytes]) }] };
}
