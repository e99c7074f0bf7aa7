import { Refusal } from "../model/refusal.ts";
import { withoutColours } from "./log/streams.ts";
import { APPLY_STEP } from "./log/wording.ts";
import { MAKE_A_PLAN, planCommands } from "./refusals.ts";

const SHOW_JSON = "terraform show -json plan.tfplan > plan.json";
const PULL_STATE = "terraform state pull > state.json";

function notAPlan(message: string, cli?: string): Refusal {
  return new Refusal(message, MAKE_A_PLAN, planCommands(cli));
}

function applyLog(): Refusal {
  return new Refusal(
    "This is the log of an apply, without its plan.",
    "Open the plan that was applied, and add this log: drop it on the plan in the app, or name it with --applied.",
    ["whyplan explain plan.tfplan --applied apply.log"],
  );
}

function progressLog(text: string): Refusal {
  return notAPlan(
    "This is the progress log that plan -json prints. It has no values and no references.",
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
      [SHOW_JSON],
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
  if (keys.has("level") && keys.has("msg")) {
    return new Refusal(
      "This is a log in JSON lines, as Terragrunt writes with --log-format json.",
      "Take its messages out, and open those.",
      ["jq --raw-output .msg FILE > plan.txt"],
    );
  }
  if (keys.has("formatVersion") && keys.has("stacks"))
    return notAPlan("This is a review. It holds too little of its plan to predict or to fix it.");
  if (keys.has("provider_schemas")) return notAPlan("This JSON holds provider schemas, not a plan.");
  return undefined;
}

/** Text that is a plan in some wrapping, or that stands in place of one. */
function describeWrapping(text: string): Refusal | undefined {
  const start = text.slice(0, 4_000).trimStart();
  if (start.startsWith("version https://git-lfs.")) {
    return new Refusal(
      "This is a Git LFS pointer, which stands in for a file that was not downloaded.",
      "Fetch the file itself, and open it again.",
      ["git lfs pull"],
    );
  }
  if (
    /^"?(UEsDB|H4sI|e[yw][\w+/]{2})[\w+/\r\n-]{16}[\w+/\s=-]*"?\s*$/.test(start) ||
    /^[A-Za-z\d+/]{60}[A-Za-z\d+/\r\n=]*$/.test(start)
  ) {
    return new Refusal("This file is encoded as base64.", "Decode it, and open the result.", [
      "base64 --decode < FILE > plan",
    ]);
  }
  if (/^["']?\{(\s|\\[nrt])*(\\"|"")|^["']\{/.test(start)) {
    return new Refusal("This is JSON that was quoted as one string.", "Take the quotes off, and open the result.", [
      start.startsWith('"') ? "jq --raw-output . FILE > plan.json" : SHOW_JSON,
    ]);
  }
  return undefined;
}

const PRINTED_STATE = /^# \S{1,500}:.{0,20}\r?\n(resource|data) "/m;
const HCL = /^[ \t]*((resource|data|module|variable|output|provider)[ \t]+"|(terraform|locals)[ \t]*\{)/m;
const SOURCE_NAME = /\.(tf|tofu|tfvars)(\.json)?$|\.hcl$/i;
/** Enough to hold the start of a plan after a long refresh log. */
const SAMPLE_LENGTH = 5_000_000;

/** The refusal for text that holds no plan or state. `keys` are those of the first JSON object in it. */
export function describeOtherInput(name: string, whole: string, keys: ReadonlySet<string>): Refusal {
  const text = withoutColours(whole.slice(0, SAMPLE_LENGTH));
  const known = describeJson(keys) ?? describeWrapping(text);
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
  if (/^diff --git |^@@ -\d+(,\d+)? \+\d/m.test(text))
    return notAPlan(
      "This is a diff. It gives the earlier configuration of a plan: add the plan, or name the diff with --before.",
    );
  if (APPLY_STEP.test(text)) return applyLog();
  if (/"@level"\s*:/.test(text)) return progressLog(text);
  const isJson = /^\s*(\{|\[\s*[[\]{"\d])/.test(text);
  if (PRINTED_STATE.test(text)) {
    return new Refusal(
      "This is a state as show prints it, without its dependencies.",
      "Fetch the state itself, and open that.",
      [PULL_STATE],
    );
  }
  if (SOURCE_NAME.test(name) || (!isJson && HCL.test(text))) return configurationAlone();
  if (isJson) return notAPlan("This JSON is neither a plan nor a state.");
  if (/\bError: /.test(text))
    return notAPlan("This text holds no plan or state. It shows an error, so planning may have failed.");
  return notAPlan("This text holds no plan or state.");
}

export function configurationAlone(): Refusal {
  return notAPlan(
    "This is Terraform configuration, with no plan or state. whyplan reads the plan that is made from it.",
  );
}
