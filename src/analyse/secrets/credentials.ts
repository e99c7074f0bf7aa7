import { remember } from "../../model/collections.ts";

const SECRET_WORD =
  /(^|_)(password|passwd|pwd|passphrase|secret|token|credentials?|apikey|connection_string|(api|access|secret|private|master|encryption|signing|license|shared|account)_key|private_key_(pem|openssh|pkcs8)|secret_(string|value)|kube_?config(_raw)?)$/;
/** Names that only point at a secret, switch something, or hold a token that guards nothing. */
const NO_SECRET =
  /(^|_)(is|has|use|enable|require|manage|create|generate|allow|automount|image_pull|existing|client_request|creation|idempotency|lock|next)_|^client_token$/;
const secretNames = new Map<string, boolean>();

/** Whether an attribute or key is named like a secret: `password`, `DB_PASSWORD`, `apiKey`. */
export function isSecretName(name: string): boolean {
  return remember(secretNames, name, () => {
    const words = name
      .slice(-80)
      .replace(/([a-z])([A-Z])/g, "$1_$2")
      .replace(/[-. ]/g, "_")
      .toLowerCase();
    return SECRET_WORD.test(words) && !NO_SECRET.test(words);
  });
}

/** An address of a secret, such as an ARN, is not the secret. */
export function mayBeSecret(text: string): boolean {
  return (
    text !== "" &&
    !/^(arn:|projects\/|\/subscriptions\/|\$\{|\{\{|(true|false|required|optional|enabled|disabled)$)/i.test(text)
  );
}

const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^-]*(?:-----END [A-Z ]{0,50}-----)?/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_live_|sk-ant-|sk-proj-|hvs\.|npm_|AIza)[\w-]{20,}/,
  /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,}/,
  /hooks\.slack\.com\/services\/([\w/]{20,})/,
  /:\/\/[^\s/:@"']{0,100}:([^\s/@"']{1,200})@/,
  /\b(?:Bearer|Basic) ([\w.+/=-]{20,})/,
];
const ASSIGNMENTS = [
  /(?:password|passwd|pwd|secret|token|api_?key|access_?key|accountkey|\bsig)\\?["']?(?:=\\?["']?| = \\?["']|: ?\\?["']|: )([^\s"'\\;&,{}[\]]{4,})/,
  /(?:password|secret|token|api_?key)",\s{0,40}"value":\s?"([^"]{4,})/,
];
const PATTERNS = [
  ...SHAPES.map(({ source }) => new RegExp(source, "g")),
  ...ASSIGNMENTS.map(({ source }) => new RegExp(source, "gi")),
];
/** Cheaper than the patterns, and true whenever one of them could match. */
const WORTH_A_LOOK =
  /-----|A[KS]IA|gh[pousr]_|_pat_|glpat|xox|k_live|sk-|hvs\.|npm_|AIza|eyJ|slack|@|Bearer|Basic|passw|pwd|secret|token|key|sig=/i;

/** The parts of a text that look like credentials: private keys, tokens, passwords in URLs and settings. */
export function credentialsIn(text: string): string[] {
  if (text.length < 10 || !WORTH_A_LOOK.test(text)) return [];
  return PATTERNS.flatMap((pattern) => Array.from(text.matchAll(pattern), (match) => match[1] ?? match[0])).filter(
    mayBeSecret,
  );
}
