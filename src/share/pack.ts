import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { deflateSync, FlateErrorCode, Inflate } from "fflate";
import { formatMegabytes } from "../model/limits.ts";
import { Refusal } from "../model/refusal.ts";
import type { Review } from "../model/review.ts";
import { cutShort, damaged } from "./refusals.ts";
import { validReview } from "./validate.ts";

export const MAX_REVIEW_BYTES = 150_000_000;
/** Deflate expands at most about 1,000 times, so the cap is never passed by more than 16 MB. */
const STEP_BYTES = 16_384;

function tooLarge(advice: string): Refusal {
  return new Refusal(
    `This review is larger than ${formatMegabytes(MAX_REVIEW_BYTES)} unpacked, which is the limit.`,
    advice,
  );
}

function jsonWithinLimit(review: Review): Uint8Array {
  try {
    const json = new TextEncoder().encode(JSON.stringify(review));
    if (json.length <= MAX_REVIEW_BYTES) return json;
  } catch (error) {
    // A `RangeError` means that the JSON is too long even for a string.
    if (!(error instanceof RangeError)) throw error;
  }
  throw tooLarge(
    'Share only the values that change: set Values to "Only those that Terraform prints" in the app, or pass --values changed. If it is still too large, share one cause or fewer stacks.',
  );
}

export function deflateReview(review: Review): Uint8Array {
  const json = jsonWithinLimit(review);
  return deflateSync(json, { level: json.length < 2 ** 22 ? 9 : 6 });
}

export function inflateReview(bytes: Uint8Array): Review {
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  const inflate = new Inflate((chunk, final) => {
    size += chunk.length;
    if (size > MAX_REVIEW_BYTES) throw tooLarge("Ask for a smaller part of it, or for the plan itself.");
    text += decoder.decode(chunk, { stream: !final });
  });
  try {
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      inflate.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw (error as { code?: number }).code === FlateErrorCode.UnexpectedEOF
      ? cutShort()
      : damaged("it does not unpack");
  }
  return parseReview(text);
}

export function parseReview(json: string): Review {
  if (json.length > MAX_REVIEW_BYTES) throw tooLarge("Open the plan itself.");
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw json.trimEnd().endsWith("}") ? damaged("it is not JSON") : cutShort();
  }
  return validReview(data);
}

export function decodePacked(packed: string): Uint8Array<ArrayBuffer> {
  try {
    return fromBase64url(packed) as Uint8Array<ArrayBuffer>;
  } catch {
    // Chat programs end what they shorten with dots.
    throw /^[\w-]*[.…]*$/.test(packed) ? cutShort() : damaged("it has characters that whyplan does not write");
  }
}

/** The Review as JSON, raw-deflated, in base64url. */
export function pack(review: Review): string {
  return toBase64url(deflateReview(review));
}

export function unpack(packed: string): Review {
  return inflateReview(decodePacked(packed));
}
