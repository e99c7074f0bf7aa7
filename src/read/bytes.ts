import { fromBase64 } from "@exodus/bytes/base64.js";

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The content of a file that the build has inlined. */
export function inlinedBytes(dataUrl: string): Uint8Array<ArrayBuffer> {
  return fromBase64(dataUrl.slice(dataUrl.indexOf(",") + 1));
}

export const sameBytes = (a?: Uint8Array, b?: Uint8Array): boolean =>
  a?.length === b?.length && !a?.some((byte, at) => byte !== b?.[at]);
