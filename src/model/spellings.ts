// The encodings in which a text can appear inside another. Masking and hiding use them to remove every copy.
import { quoteHcl } from "./address.ts";
import { decodeBase64 } from "./encoded.ts";

// `{14,}` would overflow the stack on a run of several megabytes.
const BASE64_RUN = /[A-Za-z\d+/]{14}[A-Za-z\d+/]*={0,2}/g;

/** As Terraform's `jsonencode` writes a string, with HTML's characters escaped. */
export function quoteJson(text: string): string {
  const asEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, asEscape);
}

/** A text as it reads inside JSON, HCL or a URL. */
export function escapedForms(text: string): string[] {
  const quoted = [JSON.stringify(text), quoteJson(text), quoteHcl(text)].map((form) => form.slice(1, -1));
  const inUrl = new URLSearchParams({ "": text }).toString().slice(1);
  return [...quoted, inUrl, inUrl.replaceAll("+", "%20")];
}

/** A script passed as `user_data_base64`, gzipped or not, holds a secret at an offset that no encoding of it matches. */
export function maskBase64(text: string, scrub: (decoded: string) => string, mask: string): string {
  return text.replace(BASE64_RUN, (run) => {
    if (run.length % 4 !== 0) return run;
    const decoded = decodeBase64(run).text;
    return scrub(decoded) === decoded ? run : mask;
  });
}
