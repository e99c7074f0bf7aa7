import type { ModuleCall } from "../../model/configuration.ts";
import { joinPath } from "../../read/source/paths.ts";

export type Call = Pick<ModuleCall, "source" | "version">;

/** A module's `source` in its parts. */
export interface ModuleAddress {
  /** What is downloaded, without a version. */
  package: string;
  /** The module's folder in it. */
  folder: string;
  ref?: string;
}

export function addressOf(source: string): ModuleAddress {
  const [, path = "", query = ""] = /^([^?]*)\??(.*)$/s.exec(source) ?? [];
  const [, top = path, folder = "."] = /^(.*?)\/\/(.*)$/s.exec(path.replace("://", ":\0")) ?? [];
  const ref = new URLSearchParams(query).get("ref") ?? undefined;
  return { package: top.replace(":\0", "://"), folder: joinPath(folder), ref };
}

/** Terragrunt names a registry's module as `tfr://HOST/NAME?version=VERSION`, and any other as Terraform does. */
export function callOfUnit(source: string): Call {
  const [, name, query] = /^tfr:\/\/\/?([^?]*)\??(.*)$/s.exec(source) ?? [];
  return name
    ? { source: name.replace(/\/\/\.?$/, ""), version: new URLSearchParams(query).get("version") ?? undefined }
    : { source };
}
