import { Gunzip } from "fflate";
import type { InputKind } from "../model/plan.ts";
import { decodeText } from "../read/text.ts";

export const HEAD_BYTES = 16_384;

function headOf(bytes: Uint8Array): string {
  return decodeText(bytes.subarray(0, HEAD_BYTES)).trimStart();
}

/** Tells whyplan's own exports from their first bytes, so that a large plan is decoded only by its reader. */
export function sharedKind(bytes: Uint8Array): "review" | "link" | "page" | undefined {
  const head = headOf(bytes);
  if (/^\{\s*"(formatVersion|stacks|detail)"/.test(head) && /"(formatVersion|omitted|causes)"/.test(head)) {
    return "review";
  }
  if (/^<(!doctype html|html|!--)/i.test(head)) return "page";
  // A link may be pasted with some words before it, but not with a plan.
  return /^[^{\0]*[#&]review=/.test(head) ? "link" : undefined;
}

function gunzippedHead(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  let head = bytes;
  try {
    new Gunzip((chunk) => {
      if (head === bytes) head = chunk;
    }).push(bytes.subarray(0, HEAD_BYTES / 2));
  } catch {
    // Damaged: its name decides whether it is reported.
  }
  return head;
}

/** What a file found in a folder seems to be, from its first bytes alone. */
export function planKind(bytes: Uint8Array): InputKind | undefined {
  const head = headOf(gunzippedHead(bytes));
  // A zip names its first entry 30 bytes in.
  if (head.startsWith("PK\x03\x04"))
    return /tfplan|tfstate|tfconfig/.test(head.slice(0, 64)) ? "saved-plan" : undefined;
  const start = /^\{\s*"(\w+)"\s*:/m.exec(head)?.[1] ?? "";
  if (/^(applyable|checks|complete|configuration|errored|planned_values|resource_changes)$/.test(start)) {
    return /"(applyable|root_module|provider_config|actions)"\s*:/.test(head) ? "plan-json" : undefined;
  }
  if (/^(format|terraform)_version$/.test(start)) {
    if (/"(planned_values|resource_changes|variables|configuration)"\s*:/.test(head)) return "plan-json";
    return /"values"\s*:/.test(head) ? "state" : undefined;
  }
  return /"lineage"\s*:/.test(head) && /"terraform_version"\s*:/.test(head) ? "state" : undefined;
}
