import { type Command, InvalidArgumentError, Option } from "commander";
import type { Path } from "../model/path.ts";
import type { Review } from "../model/review.ts";
import { plural } from "../report/phrase.ts";
import type { ValueChoice } from "../share/hide.ts";
import { OMISSION_NAMES, type SharePreview } from "../share/preview.ts";
import { type Trimming, trim } from "../share/trim.ts";
import type { InputOptions } from "./inputs.ts";
import { tell } from "./output.ts";

export interface ShareOptions extends InputOptions {
  values?: Trimming["values"];
  excerpts: boolean;
  hide?: ValueChoice[];
  cause?: string;
  address?: string;
}

const QUOTED = /"[^"\\]*(?:\\["\\/bfnrt][^"\\]*)*"/.source;
const CHOICE = new RegExp(`^((?:[^:"]|${QUOTED})+)(?::(.+))?$`, "s");
const STEP = new RegExp(`\\.?([^.[\\]"]+)|\\[(\\d+|${QUOTED})\\]`, "gy");

function parsePath(text: string): Path | undefined {
  const steps = [...text.matchAll(STEP)];
  if (steps.map(([step]) => step).join("") !== text) return undefined;
  return steps.map(([, name, key = ""]) => name ?? (key.startsWith('"') ? JSON.parse(key) : Number(key)));
}

function addChoice(text: string, earlier: ValueChoice[] = []): ValueChoice[] {
  const [, address, attribute = ""] = CHOICE.exec(text) ?? [];
  const path = parsePath(attribute);
  if (!address || !path) throw new InvalidArgumentError("Write it like aws_instance.web:tags.Owner");
  return [...earlier, { address, path }];
}

export function valuesOption(usual?: Trimming["values"]): Option {
  const option = new Option("--values <which>", "include all values, only those that terraform plan prints, or none");
  return option.choices(["all", "changed", "none"]).default(usual, usual ?? "changed, or all for a state");
}

export function appUrlOption(): Option {
  return new Option("--app-url <url>", "where your team hosts the app").env("WHYPLAN_APP_URL");
}

/** Adds the options that choose what a link or page holds. */
export function withShareOptions(command: Command, values?: Trimming["values"]): Command {
  return command
    .addOption(valuesOption(values))
    .option("--hide <address[:attribute]>", "hide a value and its copies; * matches any text (repeatable)", addChoice)
    .option("--no-excerpts", "leave out the text of source lines")
    .option("--cause <id>", "share only what one cause changes")
    .option("--address <address>", "share only one resource and the chains that lead to it");
}

export function trimmed(whole: Review, { excerpts, ...options }: ShareOptions): Review {
  const { review, hiddenTextRemains } = trim(whole, { ...options, source: excerpts });
  if (hiddenTextRemains) {
    tell("Warning: the text of a hidden value is also part of an address, a key or another name, and is still there.");
  }
  return review;
}

export function tellPreview(preview: SharePreview): void {
  const included = [
    `${plural(preview.resources, "resource")} (${preview.resourcesWithValues} with values)`,
    plural(preview.causes, "cause"),
    plural(preview.findings, "finding"),
    plural(preview.excerpts, "source excerpt"),
    ...(preview.ticks + preview.notes > 0 ? [plural(preview.ticks, "tick"), plural(preview.notes, "note")] : []),
  ];
  tell(`Includes: ${included.join(", ")}.`, `Masked:   ${plural(preview.masked, "sensitive value")}.`);
  if (preview.omitted.length > 0) tell(`Left out: ${preview.omitted.map((what) => OMISSION_NAMES[what]).join("; ")}.`);
}
