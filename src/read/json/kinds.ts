export type DocumentKind = "plan" | "shown-state" | "state-v4" | "state-v3";

/** The top-level members of a JSON object, each with the start of its value. */
export type Members = ReadonlyMap<string, string>;

export function documentKind(members: Members): DocumentKind | undefined {
  const has = (name: string): boolean => members.has(name);
  if (has("resource_changes") || has("planned_values")) return "plan";
  if (has("format_version") && ["configuration", "prior_state", "output_changes"].some(has)) return "plan";
  if (has("format_version") && has("values")) return "shown-state";
  const version = Number.parseFloat(members.get("version") ?? "");
  if (version === 4 && (has("resources") || has("lineage")) && !has("encrypted_data")) return "state-v4";
  if (version === 3 && has("modules") && !has("backend")) return "state-v3";
  return undefined;
}

/** The text may end inside a string. If that did not match, it would be searched again from each escaped quote. */
const TOKEN = /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)(\s*:\s*)?|[{}[\]]/g;
export const VALUE_START_LENGTH = 60;

function membersAtStart(text: string): Members {
  const members = new Map<string, string>();
  let depth = 0;
  for (const { 0: token, 1: quoted, 2: colon, index } of text.matchAll(TOKEN)) {
    const end = index + token.length;
    if (quoted && colon && depth === 1) members.set(quoted.slice(1, -1), text.slice(end, end + VALUE_START_LENGTH));
    if (!quoted) depth += "{[".includes(token) ? 1 : -1;
    // No later member can make it anything but a plan.
    if (depth === 0 || (depth === 1 && members.has("planned_values"))) break;
  }
  return members;
}

/** The same for the start of a file, where one large member may push out the members that identify it. */
export function documentKindAtStart(head: string): DocumentKind | undefined {
  const start = head.search(/^\{\s*"\w+"\s*:/m);
  if (start < 0) return undefined;
  const members = membersAtStart(head.slice(start));
  const has = (name: string): boolean => members.has(name);
  const opensAsPlan =
    has("applyable") ||
    (has("format_version") && has("variables")) ||
    /^\{\s*"(provider_config|root_module)"/.test(members.get("configuration") ?? "");
  const opensAsState = has("lineage") && has("terraform_version");
  return documentKind(members) ?? (opensAsPlan ? "plan" : opensAsState ? "state-v4" : undefined);
}
