import { parseAddress } from "../../model/address.ts";
import type { LoggedError, StepAction } from "../../model/applied.ts";
import { canonicalAddress } from "../identity.ts";
import { OBJECT } from "../log/wording.ts";
import type { Lines } from "../printed/lines.ts";
import { blockIn, type LogBuilder } from "./steps.ts";

const PROGRESS = new RegExp(`^${OBJECT}: ([A-Z].*)$`, "u");
const WORDS: [StepAction, starts: string, goesOn: string, ends: string][] = [
  ["create", "Creating...", "Still creating...", "Creation complete"],
  ["update", "Modifying...", "Still modifying...", "Modifications complete"],
  ["delete", "Destroying...", "Still destroying...", "Destruction complete"],
  ["read", "Reading...", "Still reading...", "Read complete"],
];
const DURATION = /(?:after |\[|, )(?:(\d{1,6})h)?(?:(\d{1,6})m)?(\d{1,6})s(?: elapsed\]|$| \[)/;
const TOTALS =
  /^(?:Apply|Destroy) complete! Resources: (?:\d+ imported, )?(?:(\d+) added, (\d+) changed, )?(\d+) destroyed/;

function secondsIn(text: string): number | undefined {
  const [, hours = 0, minutes = 0, seconds] = DURATION.exec(text) ?? [];
  return seconds === undefined ? undefined : (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
}

/** Reads a line such as `aws_vpc.main: Creating...`, or the one that ends a successful apply. */
export function readProgress(line: string, builder: LogBuilder): void {
  const totals = TOTALS.exec(line);
  if (totals) builder.log.totals = totals.slice(1).map((count) => Number(count ?? 0));
  const [, address = "", deposed, text = ""] = PROGRESS.exec(line) ?? [];
  if (!text || !parseAddress(address)?.resource) return;
  if (text.startsWith("Provisioning with ")) builder.noteProvisioner(address);
  for (const [action, starts, goesOn, ends] of WORDS) {
    if (text.startsWith(starts)) builder.start(address, action, { deposed, id: /\[id=(.*)\]$/.exec(text)?.[1] });
    if (text.startsWith(goesOn)) builder.find(address, action, deposed).seconds = secondsIn(text);
    if (text.startsWith(ends)) builder.end(builder.find(address, action, deposed), "done", secondsIn(text));
  }
}

const ERROR = /^(│ )?Error: (.*)$/;
const WITH = /^\s*with (\S.*),$/;
const PLACE = /^\s*on (.{1,500}?) line (\d{1,9})(.*)/;
/** The source that the CLI quotes, and the values that it prints below that. */
const SNIPPET = /^\s*(\d+:( |$)|[├│|])/;
/** Without colours an error has no frame, so only what follows it shows where it ends. */
const AFTER_ERROR =
  /^(╷|╵|```|(Error|Warning): |Releasing state lock|Outputs:|##\[|::|\[Pipeline\]|exit status |ERROR: Job failed|Cleaning up )/;
const MAX_UNFRAMED_LINES = 60;

const ACTION_ADDRESS = String.raw`((?:module\.\S.{0,2000}?\.)?action\.[^.\s]+\.[^.\s[:]+(?:\[.{1,2000}?\])?)`;
const ACTION = new RegExp(
  String.raw`^Action (?:(started|complete|failed): )?${ACTION_ADDRESS}(?: \(triggered by (.{1,5000}?)\))?(?=$|: ?| - )`,
);
const ACTION_STATES = { started: "running", complete: "done", failed: "failed" } as const;

/** The CLI sets its own headings apart by an empty line. One without is quoted, unless the log has lost such lines. */
const isQuoted = (line: string, body: string[]): boolean =>
  /^(Error|Warning): /.test(line) && body.includes("") && body.at(-1) !== "";

function takeBody(lines: Lines, isFramed: boolean): string[] {
  const body: string[] = [];
  for (let line = lines.peek(); line !== undefined; line = lines.peek()) {
    const hasEnded = isFramed
      ? !line.trimStart().startsWith("│")
      : (AFTER_ERROR.test(line) && !isQuoted(line, body)) ||
        ACTION.test(line) ||
        TOTALS.test(line) ||
        PROGRESS.test(line) ||
        body.length >= MAX_UNFRAMED_LINES ||
        (line === "" && body.at(-1) === "" && body.at(-2) === "");
    if (hasEnded) break;
    body.push(isFramed ? line.trimStart().slice(2) : line);
    lines.take();
  }
  return body;
}

/** Reads a line about an `action` block. What the action prints after it is no line of the CLI, whatever it says. */
export function readAction(line: string, lines: Lines, builder: LogBuilder): boolean {
  const [, word, address, trigger] = ACTION.exec(line) ?? [];
  if (!address) return false;
  if (word) builder.noteAction(address, trigger, ACTION_STATES[word as keyof typeof ACTION_STATES]);
  if (!word || word === "failed") takeBody(lines, false);
  return true;
}

/** Reads an error, if `line`, the line just taken, starts one. */
export function readError(line: string, lines: Lines): LoggedError | undefined {
  const [, frame, summary] = ERROR.exec(line) ?? [];
  // The CI system's closing line, which is not part of the error.
  if (summary === undefined || /^(Process completed|(Terraform|OpenTofu) exited) with/.test(summary)) return undefined;
  const body = takeBody(lines, frame !== undefined);
  const address = body.map((each) => WITH.exec(each)?.[1]).find((found) => found && parseAddress(found)?.resource);
  const [, file, number, context] = body.map((each) => PLACE.exec(each)).find(Boolean) ?? [];
  const prose = body.filter((each) => !WITH.test(each) && !PLACE.test(each) && !SNIPPET.test(each));
  // The CLI wraps its text, also inside a secret that has spaces. Joined again, such a secret is found and masked.
  const detail = prose
    .map((each) => each.trim())
    .filter(Boolean)
    .join(" ");
  return {
    address: address && canonicalAddress(address),
    message: [summary, detail].filter(Boolean).join("\n"),
    file,
    line: number ? Number(number) : undefined,
    block: blockIn(context),
  };
}
