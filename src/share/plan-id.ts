import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { remember } from "../model/collections.ts";
import type { Stack } from "../model/review.ts";

const ids = new WeakMap<Stack, string>();

function digest(data: unknown, digits: number): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(data)))).slice(0, digits);
}

function workOut({ instances }: Stack): string {
  const managed = instances.filter(({ action, detail }) => action !== "no-op" || !detail.unplanned);
  const changes = (managed.length > 0 ? managed : instances).map((one) => [one.address, one.deposed, one.action]);
  const fingerprints = instances.flatMap(({ detail }) => detail.fingerprint ?? []);
  // Values give few digits: enough to tell two plans apart, too few to confirm a guess at a hidden value.
  return digest(changes, 16) + digest(fingerprints, 4);
}

/** Names "the same plan", whatever its file was called and however it was trimmed since. */
export function planIdOf(stack: Stack): string {
  return stack.detail.planId ?? remember(ids, stack, () => workOut(stack));
}
