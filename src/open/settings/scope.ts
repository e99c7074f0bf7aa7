// Which stacks and resources an entry of the settings is about.

import { blockOf } from "../../model/address.ts";
import type { Remark } from "../../model/gate.ts";
import type { Stack } from "../../model/review.ts";
import { fitsPieces } from "../../model/wildcards.ts";
import { joinPath, splitPath } from "../../read/source/paths.ts";
import { matchesAddress } from "../../share/glob.ts";
import type { Scope, Settings } from "./schema.ts";

export interface Places {
  /** The path from the folder of the settings file, given a stack's name or a root module's folder. */
  pathOf?(path: string): string;
  /** The folders of a stack's root module, now and on the base, wherever its plan lies. */
  rootsOf?(stack: number): string[];
}

const fits = (pattern: string | undefined, text: string): boolean => !pattern || fitsPieces(pattern.split("*"), text);

export function isAt({ address: pattern, type }: Scope, address: string): boolean {
  return (
    (!type || fits(type, blockOf(address).split(".").at(-2) ?? "")) && (!pattern || matchesAddress(pattern, address))
  );
}

/** `live/prod/db` gives `live`, `live/prod`, `prod`, `prod/db` and so on. */
function partsOf(path: string): string[] {
  const steps = path.split("/");
  return steps.flatMap((_, start) =>
    steps.slice(start).map((_, length) => steps.slice(start, start + length + 1).join("/")),
  );
}

/**
 * The entries that concern one stack. One that tightens the gate may match any part of the stack's path. One that loosens
 * it must match the whole path, or else a folder's whole name: `dev*` is for `envs/dev`, but not for `prod/dev-tools`.
 */
export function settingsFor(stack: Stack, position: number, settings: Settings, { pathOf, rootsOf }: Places): Settings {
  const { name } = stack.detail;
  const [path = "", ...roots] = [name, ...(rootsOf?.(position) ?? [])].map((one) => joinPath(pathOf?.(one) ?? one));
  const whole = [name, splitPath(name).folder, path, splitPath(path).folder, ...roots];
  const parts = [path, ...roots].flatMap(partsOf);
  // Folders above the settings, such as a home folder, say nothing about the stack.
  const own = [path, ...roots].filter((one) => !one.startsWith("..")).flatMap(partsOf);
  const isAnywhere = ({ stack: pattern }: Scope): boolean => [...whole, ...parts].some((one) => fits(pattern, one));
  const tightening = [...settings.protect, ...settings.severity.filter(({ level }) => level === "danger")];
  const isClaimed = (pattern?: string): boolean =>
    tightening.some((entry) => entry.stack && entry.stack !== pattern && isAnywhere(entry));
  const isSurely = ({ stack: pattern }: Scope): boolean =>
    whole.some((one) => fits(pattern, one)) ||
    (!isClaimed(pattern) && own.some((one) => fits(pattern?.replace(/\*$/, ""), one)));
  return {
    severity: settings.severity.filter((entry) => (entry.level === "danger" ? isAnywhere(entry) : isSurely(entry))),
    protect: settings.protect.filter(isAnywhere),
    accept: settings.accept.filter(isSurely),
  };
}

/** The `protect` and `severity` entries that are about no stack or no resource here, as after a typing mistake. */
export function unmatchedEntries(stacks: Stack[], settings: Settings, places: Places): Remark[] {
  const byStack = stacks.map((stack, position) => ({ stack, own: settingsFor(stack, position, settings, places) }));
  return (["protect", "severity"] as const).flatMap((setting) =>
    settings[setting].flatMap((entry): Remark[] => {
      const { stack, type, address, line } = entry;
      const remark = { kind: "unused", setting, stack, type, address, line } as const;
      const concerned = byStack.filter(({ own }) => own[setting].some((one) => one === entry));
      if (concerned.length === 0) return stack ? [{ ...remark, reason: "stack" }] : [];
      const isUsed = concerned.some(({ stack: { instances } }) =>
        instances.some((one) => isAt(entry, one.address) || (!!one.movedFrom && isAt(entry, one.movedFrom))),
      );
      return isUsed || !(type || address) ? [] : [remark];
    }),
  );
}
