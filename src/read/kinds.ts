import { Inflate } from "pako";
import { remember } from "../model/collections.ts";
import { formatMegabytes, LIMITS } from "../model/limits.ts";
import type { InputFile, InputKind } from "../model/plan.ts";
import type { Refusal } from "../model/refusal.ts";
import { documentKindAtStart } from "./json/kinds.ts";
import { withoutColours } from "./log/streams.ts";
import { APPLY_STEP, PLAN_HEADING, PLAN_PREAMBLE } from "./log/wording.ts";
import { jsonTooLarge, pastLimit } from "./refusals.ts";
import { decodeText } from "./text.ts";

export type FileKind = InputKind | "zip" | "tar" | "apply-log" | "review" | "link" | "page";

/** How much of a file `kindOf` looks at. */
export const HEAD_BYTES = 65_536;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

export const headOf = (file: InputFile): Uint8Array => file.head?.() ?? file.bytes.subarray(0, HEAD_BYTES);

const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;

/** Each kind of input, and how its first bytes show it. The first row that fits counts. */
const KINDS: [FileKind, (head: string, bytes: Uint8Array) => boolean][] = [
  // A zip names its first entry 30 bytes in. An artifact may start with a file named `tfplan` too: see `isSavedPlan`.
  ["saved-plan", (_, bytes) => isZip(bytes) && /^tf(plan|state|config)/.test(decodeText(bytes.subarray(30, 40)))],
  ["zip", (_, bytes) => isZip(bytes)],
  ["tar", (_, bytes) => decodeText(bytes.subarray(257, 262)) === "ustar" && bytes.subarray(0, 257).includes(0)],
  [
    "review",
    (head) => /^\{\s*"(formatVersion|stacks|detail)"/.test(head) && /"(formatVersion|omitted|causes)"/.test(head),
  ],
  ["page", (head) => /^<(!doctype html|html)/i.test(head) || (head.startsWith("<!--") && !PLAN_HEADING.test(head))],
  // A link may be pasted with some words before it, but not with a plan.
  ["link", (head) => /^[^{\0]*[#&]review=/.test(head)],
  ["plan-json", (head) => documentKindAtStart(head) === "plan"],
  ["state", (head) => documentKindAtStart(head) !== undefined],
  ["printed-plan", (head) => PLAN_HEADING.test(head)],
  ["apply-log", (head) => APPLY_STEP.test(head) || /"type":\s*"apply_start"|Apply complete!/.test(head)],
  // The refresh of a large stack can fill the whole head.
  ["printed-plan", (head) => PLAN_PREAMBLE.test(head) && !head.includes('"@level"')],
];

function gunzippedHead(bytes: Uint8Array): Uint8Array {
  let head: Uint8Array | undefined;
  const inflater = new Inflate({ chunkSize: HEAD_BYTES });
  inflater.onData = (chunk): void => {
    head ??= chunk;
  };
  // An error is left for the file's reader to report.
  inflater.push(bytes.subarray(0, HEAD_BYTES / 4), true);
  return head ?? bytes;
}

const kinds = new WeakMap<Uint8Array, { kind?: FileKind }>();

/** What a file seems to be, from its first bytes alone, gzipped or not. A long log may hide a plan further on. */
export function kindOf(file: Uint8Array): FileKind | undefined {
  return remember(kinds, file, () => {
    const bytes = isGzip(file) ? gunzippedHead(file) : file.subarray(0, HEAD_BYTES);
    const head = withoutColours(decodeText(bytes)).trimStart();
    return { kind: KINDS.find(([, fits]) => fits(head, bytes))?.[0] };
  }).kind;
}

/** Whether a file shows an apply, which may come after a long plan. */
export function isApplyLog({ bytes }: InputFile): boolean {
  const kind = kindOf(bytes);
  const isText = kind === "printed-plan" || (kind === undefined && !bytes.subarray(0, HEAD_BYTES).includes(0));
  return kind === "apply-log" || (isText && APPLY_STEP.test(withoutColours(decodeText(bytes))));
}

/** The refusal of a file past the size limit, given its first bytes if they are at hand. */
export function fileTooLarge(head?: Uint8Array, name = "the file"): Refusal {
  const refusal = pastLimit(`${name} is larger than ${formatMegabytes(LIMITS.fileBytes)}`);
  return head && kindOf(head) === "plan-json" ? jsonTooLarge(refusal) : refusal;
}

/** A unified diff, as git, `diff -u` or a forge writes it. A plan's text has no hunk headers. */
export function isDiff(file: InputFile): boolean {
  const head = withoutColours(decodeText(headOf(file)));
  return /^diff --git |^--- .*\r?\n\+\+\+ .*\r?\n@@ -\d/m.test(head.slice(0, head.search(PLAN_HEADING) >>> 0));
}
