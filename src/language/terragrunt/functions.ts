// Terragrunt's own functions, as far as they need only files. The others are never run, and their values are not known.
import { constantExpression } from "../../model/constants.ts";
import type { Expression } from "../../model/expression.ts";
import { sourceTextOf } from "../../read/source/module.ts";
import { UNIT_FILE } from "../../read/source/terragrunt.ts";
import { assignmentsIn } from "../../read/source/variable-files.ts";
import { freeNames, isFileCall } from "../evaluate/names.ts";
import { hasFailed } from "../evaluate/term.ts";
import { callOf, fromFile, literal, notKnown, objectOf } from "./closed.ts";
import { ancestorsOf, parentOf, resolvePath, wayTo } from "./disk.ts";
import type { FileScope } from "./scope.ts";

type Call = Extract<Expression, { kind: "call" }>;
type PathFunction = (scope: FileScope, first?: string, second?: string) => string | undefined;

const inParents = ({ disk, folder }: FileScope, name: string): string | undefined =>
  ancestorsOf(folder)
    .map((parent) => resolvePath(parent, name))
    .find((path) => disk.exists(path));

const PATH_FUNCTIONS = new Map<string, PathFunction>(
  Object.entries({
    get_terragrunt_dir: ({ folder }) => folder,
    get_original_terragrunt_dir: ({ disk }) => disk.unit,
    get_parent_terragrunt_dir: (scope, name) => scope.includeFolder(name),
    path_relative_to_include: (scope, name) => wayTo(scope.includeFolder(name), scope.folder),
    path_relative_from_include: (scope, name) => wayTo(scope.folder, scope.includeFolder(name)),
    get_repo_root: ({ disk }) => disk.top(),
    get_path_from_repo_root: ({ disk, folder }) => wayTo(disk.top(), folder),
    get_path_to_repo_root: ({ disk, folder }) => wayTo(folder, disk.top()),
    find_in_parent_folders: (scope, name, fallback) => inParents(scope, name || UNIT_FILE) ?? fallback,
    abspath: ({ folder }, path) => resolvePath(folder, path),
    mark_as_read: (_, path) => path,
    get_terraform_command: () => "plan",
  } satisfies Record<string, PathFunction>),
);

const NEVER_RUN =
  /^(run_cmd|sops_decrypt_file|get_env|get_aws_\w+|get_platform|get_working_dir|pathexpand|timestamp|uuid)$/;

/** It fails, which `try` can catch. */
const missing = ({ place }: Call): Expression => ({ kind: "index", of: objectOf([]), key: literal(""), place });

function readConfig(scope: FileScope, call: Call): Expression {
  const { disk, closed, folder } = scope;
  const [written, fallback] = call.arguments;
  const text = closed.textOf(written);
  if (text === undefined) return written && hasFailed(closed.termOf(written)) ? missing(call) : notKnown(call.place);
  const named = resolvePath(folder, text);
  const path = disk.list(named).length > 0 ? resolvePath(named, UNIT_FILE) : named;
  if (!disk.read(path)) return fallback ?? missing(call);
  return fromFile(wayTo(disk.unit, path), scope.configAt(path) ?? notKnown(call.place), call.place);
}

function readVariables({ disk, closed, folder }: FileScope, call: Call): Expression {
  const text = closed.textOf(call.arguments[0]);
  const path = text === undefined ? undefined : resolvePath(folder, text);
  const bytes = path && disk.read(path);
  if (!bytes) return notKnown(call.place);
  const values = objectOf(assignmentsIn(disk.fromRoot(path), sourceTextOf(bytes)));
  return callOf("jsonencode", [fromFile(wayTo(disk.unit, path), values, call.place)], call.place);
}

/** The evaluator reads files by their paths from the root module's folder. */
function readFile({ disk, closed, path: own }: FileScope, call: Call): Expression {
  const [written, ...rest] = call.arguments;
  if (!written) return call;
  const text = closed.textOf(written);
  if (text === undefined) {
    // In a loop there is one path for each turn.
    const moved = callOf("replace", [written, literal(`${disk.top()}/`), literal(`${disk.fromRoot(disk.top())}/`)]);
    return { ...call, arguments: [moved, ...rest] };
  }
  const path = resolvePath(parentOf(own), text);
  if (call.name === "fileexists") return literal(!!disk.read(path), call.place);
  if (!disk.read(path) && call.name === "file") return missing(call);
  return { ...call, arguments: [literal(disk.fromRoot(path), written.place), ...rest] };
}

/** Picks the argument that is taken, where that is known, so that the others do not count as parts of the value. */
function chosen({ closed }: FileScope, call: Call): Expression | undefined {
  const [first, second, third] = call.arguments;
  if (!first || freeNames(call).some((name) => name !== "dependency")) return undefined;
  if (call.name === "jsondecode" && first.kind === "call" && first.name === "jsonencode") return first.arguments[0];
  if (call.name === "try") {
    const left = call.arguments.filter((part) => !hasFailed(closed.termOf(part)));
    return left[0] && (left.length === 1 || closed.termOf(left[0]).known) ? left[0] : undefined;
  }
  const key = call.name === "lookup" ? closed.textOf(second) : undefined;
  if (key === undefined || closed.entriesOf(first).isOpen) return undefined;
  const field = closed.entriesOf(first).fields.get(key) ?? third;
  return field && fromFile(`lookup ${key}`, field, call.place);
}

/** `call` has closed arguments. */
export function closedCall(scope: FileScope, call: Call): Expression {
  const { name, place } = call;
  const pathFunction = PATH_FUNCTIONS.get(name);
  if (pathFunction) {
    const texts = call.arguments.map((part) => scope.closed.textOf(part));
    if (texts.includes(undefined)) return notKnown(place);
    const path = pathFunction(scope, ...texts);
    return path === undefined ? missing(call) : literal(path, place);
  }
  if (NEVER_RUN.test(name)) return notKnown(place);
  if (name === "get_terraform_commands_that_need_vars") return constantExpression(["apply", "plan"]);
  if (name === "read_terragrunt_config") return readConfig(scope, call);
  if (name === "read_tfvars_file") return readVariables(scope, call);
  if (name === "deep_merge" && !call.expandsLast && !call.arguments.some((part) => scope.closed.entriesOf(part).isOpen))
    return call.arguments.reduce((base, later) => scope.closed.deepMerged(base, later), objectOf([]));
  return isFileCall(call) ? readFile(scope, call) : (chosen(scope, call) ?? call);
}
