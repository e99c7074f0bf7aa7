// The data sources that need no cloud, so that whyplan can work out their results.
import { toBase64 } from "@exodus/bytes/base64.js";
import { toHex } from "@exodus/bytes/hex.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { encodeJson } from "../../language/evaluate/functions/json.ts";
import { asPlanned } from "../../language/evaluate/holes.ts";
import { policyDocument } from "../../language/policies/document.ts";
import { listed, textOf } from "../../language/policies/policy.ts";
import { compareText, groupBy, unique } from "../../model/collections.ts";
import type { SourceFolder } from "../../model/sources.ts";
import { childOf, type Fields, hasUnknown, isEmpty, type Value } from "../../model/value.ts";
import { isRelativePath, joinPath } from "../../read/source/paths.ts";
import { decodeText } from "../../read/text.ts";

export { filesReadBy } from "./files.ts";

interface Surroundings {
  folder?: SourceFolder;
  /** A setting of the provider block. */
  setting(name: string): Value | undefined;
}

/** Gives the attributes that it can work out, or nothing if it cannot. */
type Compute = (config: Fields, around: Surroundings) => Fields | undefined;

const localFile: Compute = ({ filename }, { folder }) => {
  const bytes = typeof filename === "string" && isRelativePath(filename) ? folder?.read(joinPath(filename)) : undefined;
  if (!bytes) return undefined;
  return {
    id: toHex(sha1(bytes)),
    content: decodeText(bytes),
    content_base64: toBase64(bytes),
    content_md5: toHex(md5(bytes)),
    content_sha1: toHex(sha1(bytes)),
    content_sha256: toHex(sha256(bytes)),
    content_sha512: toHex(sha512(bytes)),
    content_base64sha256: toBase64(sha256(bytes)),
    content_base64sha512: toBase64(sha512(bytes)),
  };
};

const googlePolicy: Compute = ({ binding, audit_config }) => {
  if (!isEmpty(audit_config) || hasUnknown(asPlanned(binding ?? null))) return undefined;
  const conditionOf = (one: Value | undefined): Fields =>
    Object.fromEntries(Object.entries(childOf(childOf(one, "condition"), 0) ?? {}).filter(([, text]) => text));
  const groups = groupBy(listed(binding), (one) =>
    JSON.stringify([
      childOf(one, "role"),
      ...["expression", "title", "description"].map((name) => conditionOf(one)[name] ?? ""),
    ]),
  );
  const bindings = [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, alike]) => ({
      ...(!isEmpty(conditionOf(alike[0])) && { condition: conditionOf(alike[0]) }),
      members: unique(alike.flatMap((one) => listed(childOf(one, "members")).map(textOf))).sort(compareText),
      role: textOf(childOf(alike[0], "role")),
    }));
  return { policy_data: encodeJson(bindings.length > 0 ? { bindings } : {}) };
};

/** Only Go's compressor gives the same bytes, so a result with `gzip` is not known. */
const cloudInit: Compute = ({ gzip, base64_encode, boundary, part }) => {
  if (gzip !== false || hasUnknown(asPlanned(part ?? null))) return undefined;
  const mark = textOf(boundary) || "MIMEBOUNDARY";
  const parts = listed(part).map((one) => {
    const field = (name: string): string => textOf(childOf(one, name));
    const headers = [
      field("filename") && `Content-Disposition: attachment; filename="${field("filename")}"`,
      "Content-Transfer-Encoding: 7bit",
      `Content-Type: ${field("content_type") || "text/plain"}`,
      "Mime-Version: 1.0",
      field("merge_type") && `X-Merge-Type: ${field("merge_type")}`,
    ];
    return `--${mark}\r\n${headers.filter(Boolean).join("\r\n")}\r\n\r\n${field("content")}\r\n`;
  });
  const text = `Content-Type: multipart/mixed; boundary="${mark}"\nMIME-Version: 1.0\r\n\r\n${parts.join("")}--${mark}--\r\n`;
  return { rendered: base64_encode === false ? text : toBase64(new TextEncoder().encode(text)) };
};

const awsPartition: Compute = (_, { setting }) =>
  /^(?!us-gov|us-iso|eu-iso)(us|eu|ap|sa|ca|me|af|il|mx)-/.test(textOf(setting("region")))
    ? { id: "aws", partition: "aws", dns_suffix: "amazonaws.com", reverse_dns_prefix: "com.amazonaws" }
    : undefined;

const awsRegion: Compute = ({ name, region, endpoint }, { setting }) => {
  const found = name ?? region ?? (endpoint === null ? setting("region") : undefined);
  return typeof found === "string" ? { id: found, name: found, region: found } : undefined;
};

const COMPUTED = new Map<string, Compute>(
  Object.entries({
    aws_iam_policy_document: (config) => policyDocument((name) => childOf(config, name) ?? null),
    aws_partition: awsPartition,
    aws_region: awsRegion,
    cloudinit_config: cloudInit,
    google_iam_policy: googlePolicy,
    local_file: localFile,
    local_sensitive_file: localFile,
    null_data_source: ({ inputs = null, has_computed_default }) => ({
      id: "static",
      outputs: inputs,
      has_computed_default: has_computed_default ?? "default",
    }),
    template_cloudinit_config: cloudInit,
  } satisfies Record<string, Compute>),
);

/** `config` may have holes, which then show in the result. */
export function computedResult(type: string, config: Fields, around: Surroundings): Fields | undefined {
  return COMPUTED.get(type)?.(config, around);
}
