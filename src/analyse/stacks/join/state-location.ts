import { childOf, scalarText, type Value } from "../../../model/value.ts";
import { isRelativePath, joinPath } from "../../../read/source/paths.ts";

export interface StateAddress {
  type: string;
  config: Value;
  workspace?: string;
}

/** The settings that tell one state from another. Those with a `?` may be left out. The rest are about access. */
const NAMING_SETTINGS = new Map(
  Object.entries({
    s3: "bucket key",
    gcs: "bucket prefix?",
    azurerm: "storage_account_name container_name key",
    consul: "path",
    http: "address",
    pg: "conn_str schema_name?",
    kubernetes: "secret_suffix namespace?",
    oss: "bucket prefix? key?",
    cos: "bucket prefix? key?",
    oci: "bucket namespace key?",
  }),
);

function textAt(config: Value, ...path: string[]): string | undefined {
  // A nested block is a list of one in some versions.
  const unwrap = (value: Value | undefined): Value | undefined => (Array.isArray(value) ? value[0] : value);
  return scalarText(path.reduce<Value | undefined>((value, step) => unwrap(childOf(value, step)), config)) || undefined;
}

function localLocation({ config, workspace = "default" }: StateAddress, folder: string): string {
  const path =
    workspace === "default"
      ? (textAt(config, "path") ?? "terraform.tfstate")
      : `${textAt(config, "workspace_dir") ?? "terraform.tfstate.d"}/${workspace}/terraform.tfstate`;
  return isRelativePath(path) ? `local ${joinPath(folder, path)}` : `absolute ${joinPath(path)}`;
}

function hostedLocation({ config, workspace }: StateAddress): string | undefined {
  const [organization, prefix] = [textAt(config, "organization"), textAt(config, "workspaces", "prefix") ?? ""];
  const name = textAt(config, "workspaces", "name") ?? (workspace && prefix + workspace);
  return organization && name ? JSON.stringify(["hosted", organization, name]) : undefined;
}

/** The same text for a backend and for every read of its state. Undefined if the settings at hand do not tell. */
export function stateLocationOf(address: StateAddress, folder: string): string | undefined {
  const { type, config, workspace = "default" } = address;
  if (type === "local") return localLocation(address, folder);
  if (type === "remote" || type === "cloud") return hostedLocation(address);
  const names = NAMING_SETTINGS.get(type)?.split(" ");
  const settings = names?.map((name) => textAt(config, name.replace("?", "")) ?? (name.endsWith("?") ? "" : undefined));
  if (!settings?.every((setting) => setting !== undefined)) return undefined;
  if (type !== "s3") return JSON.stringify([type, workspace, ...settings.map((setting) => setting.replace(/\/$/, ""))]);
  // A reader may spell out the key under which S3 keeps a workspace.
  const prefix = workspace === "default" ? "" : `${textAt(config, "workspace_key_prefix") ?? "env:"}/${workspace}/`;
  return JSON.stringify([type, settings[0], prefix + settings[1]]);
}

/** A relative path says little when the plan was moved from where it was made. */
export const isRelativeLocation = (location: string): boolean => location.startsWith("local ");
export const isLocalLocation = (location: string): boolean => /^(local|absolute) /.test(location);
