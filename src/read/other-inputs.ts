import { Refusal } from "../model/refusal.ts";
import { MAKE_A_PLAN, planCommands } from "./refusals.ts";

const PULL_STATE = "terraform state pull > state.json";

function notAPlan(message: string, cli?: string): Refusal {
  return new Refusal(message, MAKE_A_PLAN, planCommands(cli));
}

function progressLog(text: string): Refusal {
  return notAPlan(
    "This is the progress log that -json prints during a plan or apply. It has no values and no references.",
    /"tofu"\s*:/.test(text) ? "tofu" : "terraform",
  );
}

function encrypted(isState: boolean): Refusal {
  return new Refusal(
    `This is a ${isState ? "state" : "plan"} that OpenTofu has encrypted.`,
    "Print it in clear where its key is configured, and open the result.",
    [isState ? "tofu show -json > state.json" : "tofu show -json plan.tfplan > plan.json"],
  );
}

/** Says what a JSON object is that is neither plan nor state, from its top-level keys. */
function describeJson(keys: ReadonlySet<string>): Refusal | undefined {
  if (keys.has("encrypted_data")) return encrypted(keys.has("lineage"));
  if (keys.has("remote_plan_format")) {
    return new Refusal(
      "This is a bookmark for a plan that ran in HCP Terraform or Terraform Enterprise. It holds none of the plan.",
      "Fetch the plan as JSON while logged in, and open that.",
      ["terraform show -json plan.tfplan > plan.json"],
    );
  }
  if (keys.has("version") && keys.has("backend")) {
    return new Refusal(
      "This is the record in .terraform/ of which backend is in use. It holds no resources.",
      "Fetch the state from the backend, and open that.",
      [PULL_STATE],
    );
  }
  if (keys.has("version") && keys.has("lineage")) {
    return new Refusal(
      "This is a state in a format other than 3 or 4, the two that whyplan reads.",
      "Print it as JSON with a CLI that reads it, and open that.",
      ["terraform show -json > state.json"],
    );
  }
  if (keys.has("format_version") && keys.size === 1) {
    return notAPlan("This is what show -json prints when it is given no plan file and finds no state.");
  }
  if (keys.has("provider_schemas")) return notAPlan("This JSON holds provider schemas, not a plan.");
  return undefined;
}

const PRINTED_PLAN =
  /(Terraform|OpenTofu) (will perform|used the selected|planned the following)|Plan:.{0,20} \d+ to (add|import)|No changes\.|Changes to Outputs:|# \S{1,300}.{0,12} (will|must) be /;
const HCL = /^[ \t]*((resource|data|module|variable|output|provider)[ \t]+"|(terraform|locals)[ \t]*\{)/m;
const SOURCE_NAME = /\.(tf|tofu|tfvars)(\.json)?$|\.hcl$/i;
/** Enough to hold the start of a plan after a long refresh log. */
const SAMPLE_LENGTH = 5_000_000;

/** The refusal for text that holds no plan or state. `keys` are those of the first JSON object in it. */
export function describeOtherInput(name: string, whole: string, keys: ReadonlySet<string>): Refusal {
  const text = whole.slice(0, SAMPLE_LENGTH);
  const known = describeJson(keys);
  if (known) return known;
  if (text.trim() === "") return notAPlan("This file is empty. The command that wrote it may have failed.");
  if (text.startsWith("tfplan\x02")) {
    return new Refusal(
      "This is a plan saved by Terraform 0.11 or older, which whyplan cannot read.",
      "Plan with Terraform 0.12 or later, or open the state to see its dependencies.",
      [PULL_STATE],
    );
  }
  if (text.startsWith("PK\x03\x04")) {
    return notAPlan("This was a saved plan or another zip, but it has been saved again as text, which ruins it.");
  }
  if (text.includes("\0")) return notAPlan("This is a binary file, but not a saved plan.");
  if (/"@level"\s*:/.test(text)) return progressLog(text);
  const isJson = /^\s*(\{|\[\s*[[\]{"\d])/.test(text);
  if (SOURCE_NAME.test(name) || (!isJson && HCL.test(text) && !PRINTED_PLAN.test(text))) {
    return notAPlan("This is Terraform configuration. whyplan reads the plan that is made from it.");
  }
  if (isJson) return notAPlan("This JSON is neither a plan nor a state.");
  if (PRINTED_PLAN.test(text)) {
    return notAPlan(
      "This is a plan as printed for people. It leaves out the references that explain each change.",
      text.includes("OpenTofu") ? "tofu" : "terraform",
    );
  }
  return notAPlan("This text holds no plan or state.");
}
