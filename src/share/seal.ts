import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { Refusal } from "../model/refusal.ts";
import type { Review } from "../model/review.ts";
import { decodePacked, deflateReview, inflateReview } from "./pack.ts";

/** Base64url has no dot, so this cannot be the start of a plain review. */
const PREFIX = "aes-gcm.";
const KEY_BYTES = 32;
const NONCE_BYTES = 12;

/** The review would open with the right key, so a front end can ask for one. */
export class KeyRefusal extends Refusal {
  constructor(message: string) {
    super(
      message,
      "Add the #key=… that came with it to the end of the page's address. The CLI takes it as --page-key.",
    );
  }
}

function importKey(bytes: Uint8Array, use: "encrypt" | "decrypt"): ReturnType<typeof crypto.subtle.importKey> {
  return crypto.subtle.importKey("raw", new Uint8Array(bytes), "AES-GCM", false, [use]);
}

function assertWebCrypto(): void {
  if (crypto.subtle) return;
  throw new Refusal("Browsers allow no encryption on a plain http:// page.", "Open it over https://, or from a file.");
}

export function isSealed(packed: string): boolean {
  return packed.startsWith(PREFIX);
}

/** Encrypts under a new random key. */
export async function seal(review: Review): Promise<{ sealed: string; key: string }> {
  assertWebCrypto();
  const key = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = new Uint8Array(deflateReview(review));
  const cipher = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await importKey(key, "encrypt"), plain);
  // Twelve bytes are sixteen characters exactly, so the two parts read back as one.
  return { sealed: PREFIX + toBase64url(iv) + toBase64url(new Uint8Array(cipher)), key: toBase64url(key) };
}

/** `key` may be the key alone, or an address or fragment that ends in it. */
export async function unseal(sealed: string, key: string | undefined): Promise<Review> {
  if (!key) throw new KeyRefusal("This review is encrypted, and no key was given.");
  assertWebCrypto();
  const bytes = decodePacked(sealed.slice(PREFIX.length));
  let plain: ArrayBuffer;
  try {
    const secret = await importKey(fromBase64url(/key=([\w-]*)/.exec(key)?.[1] ?? key.trim()), "decrypt");
    const iv = bytes.subarray(0, NONCE_BYTES);
    plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv }, secret, bytes.subarray(NONCE_BYTES));
  } catch {
    throw new KeyRefusal("This is the wrong key for this review, or the page was altered.");
  }
  return inflateReview(new Uint8Array(plain));
}
