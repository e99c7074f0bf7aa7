import { remember } from "../model/collections.ts";
import { decodeBase64, isBase64 } from "../model/encoded.ts";
import { SENSITIVE_TEXT } from "../model/shown.ts";

const SECRET_KEYS =
  "api|access|secret|private|master|encryption|signing|license|shared|account|client|auth|app|application";
const SECRET_WORD = new RegExp(
  `(^|_)(pass(words?|wd|phrases?|code)?|pwd?|psk|secret|token|creds|credentials?|apikeys?|connection_string|(${SECRET_KEYS})_keys?|private_key_(pem|openssh|pkcs8)|secret_(string|value)|kube_?config(_raw)?)$`,
);
/** Names that only point at a secret, switch something, or hold a token that guards nothing. */
const NO_SECRET =
  /(^|_)(is|has|use|enable|require|manage|create|generate|allow|automount|image_pull|client_request|creation|idempotency|lock|next)_|^client_token$|(^|_)(proxy|fastcgi|grpc|first|second|single|two|multi)_pass$/;
/** In Helm charts, these give the name of a Kubernetes secret. */
const NAMES_A_SECRET =
  /(^|_)(existing_(\w*_)?secret(_|$)|(tls|pull|password|credentials?|cert|certificate|ca)_secret$)/;
const secretNames = new Map<string, boolean>();

function wordsOf(name: string): string {
  return name
    .slice(-80)
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[-. ]/g, "_")
    .toLowerCase();
}

function soundsSecret(name: string): boolean {
  const words = wordsOf(name);
  return SECRET_WORD.test(words) && !NO_SECRET.test(words) && !NAMES_A_SECRET.test(words);
}

/** Whether an attribute or key is named like a secret: `password`, `DB_PASSWORD`, `apiKey`. */
export const isSecretName = (name: string): boolean => remember(secretNames, name, soundsSecret);

/** A map that is named like `passwords` or `api_keys` holds a secret under each of its keys. */
export const namesSecrets = (name: string): boolean => isSecretName(name) && /(key|word|phrase)s$/i.test(name);

/** An address of a secret, such as an ARN, is not the secret. */
export function mayBeSecret(text: string): boolean {
  return (
    text !== "" &&
    !/^(arn:|projects\/|\/subscriptions\/|\$\{|\{\{|(true|false|required|optional|enabled|disabled)$)/i.test(text)
  );
}

/** Mixes letters of both cases and digits without a break, as generated secrets do and names do not. */
export function looksRandom(text: string): boolean {
  return text
    .split(/[^A-Za-z\d]/)
    .some((run) => run.length >= 16 && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run)));
}

// No pattern has an open range such as `{20,}`, which overflows the stack on a text of several megabytes.
const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^-]*(?:-----END [A-Z ]{0,50}-----)?/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_live_|sk-ant-|sk-proj-|hvs\.|npm_|AIza)[\w-]{20}[\w-]*/g,
  /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8}[\w-]*/g,
  /hooks\.slack\.com\/services\/([\w/]{20}[\w/]*)/g,
  /:\/\/[^\s/:@"']{0,100}:([^\s/@"']{1,200})@/g,
  /(?:https?|git):\/\/(?!git@)([^\s/:@"']{8,200})@/g,
  /(?<![\w-])--?(?:[a-z]{1,20}-){0,3}(?:token|password|passwd|pass|pwd?|secret|(?:api|access|secret|auth|client)-?key) {1,9}\\?["']?([^\s"'\\$<|&;(-][^\s"'\\]{3,500})/gi,
  /(?<![\w-])(?:-u|-U|--user|--proxy-user)[ =]{0,9}\\?["']?[^\s:"']{1,100}:(?!\d{1,5}\b)([^\s"'\\$][^\s"'\\]{3,500})/g,
  /\b(?:mysql\w{0,10}|mariadb|sshpass)\b[^\n]{0,200}? -p ?\\?["']?([^\s"'\\$-][^\s"'\\]{3,500})/g,
  /\b(?:Bearer|Basic) ([\w.+/=-]{20}[\w.+/=-]*)/g,
  /(?:password|(?<!existing_?)secret|token|api_?key)",\s{0,40}"value":\s?"([^"]{4}[^"]*)/gi,
];
const ASSIGNMENT =
  /(password|passwd|pwd|(?<![a-z])(?:pass|pw)|secret|token|(?:api|access|client|ssh)_?key|accountkey|\bsig)(\\?["']?(?:=\\?["']?| = \\?["']|: ?\\?["']|: ))([^\s"'\\;&,{}[\]]{4}[^\s"'\\;&,{}[\]]*)/gi;
const NAME_LENGTH = 60;
/** A piece of each shape, setting and name above. A pattern skips through a text by the length of its shortest piece. */
const PIECES = [
  /----|_pat_|mysql|mariadb|a[ks]ia|aiza|basic|bearer|connection.?string|cred|gh[pousr]_|glpat|hvs\.|k_live|kube.?config|npm_|pass|proxy-u|secret|sig[\\"'=: ]|slack|token/i,
  new RegExp(`key(?<=(?:${SECRET_KEYS}|ssh).?key)|eyj|psk|sk-|xox`, "i"),
  /pw|-u(?<=(?<![\w-])--?u)/i,
  /@/,
];

/** A long value in base64, as a string of JSON. Digests and ids are shorter. */
const ENCODED_LENGTH = 66;
const ENCODED_VALUE = new RegExp(String.raw`"[A-Za-z\d+/]{${ENCODED_LENGTH}}`);
const IS_BASE64 = Array.from({ length: 128 }, (_, code) => /[A-Za-z\d+/]/.test(String.fromCharCode(code)));

/** Looks back from every 66th character, so that most of a text is never read. */
function hasEncodedValue(text: string): boolean {
  for (let start = 0; start + ENCODED_LENGTH < text.length; ) {
    let at = start + ENCODED_LENGTH;
    while (at > start && IS_BASE64[text.charCodeAt(at)]) at--;
    if (at === start) return ENCODED_VALUE.test(text);
    start = at;
  }
  return false;
}

/** Quick, and true of any text that holds a credential, the name of a secret, or a script in base64. */
export const mayHoldCredential = (text: string): boolean =>
  PIECES.some((pieces) => pieces.test(text)) || hasEncodedValue(text);

/** The value of a setting such as `password: …`, unless it names a secret or is only a word in a sentence. */
function assignedSecret(text: string, match: RegExpExecArray): string[] {
  const [whole, word = "", sign, value = ""] = match;
  const before = text.slice(Math.max(0, match.index - NAME_LENGTH), match.index);
  const name = (/[\w.-]*$/.exec(before)?.[0] ?? "") + word;
  const after = text.slice(match.index + whole.length, match.index + whole.length + 2);
  const isProse =
    sign === ": " && /^\p{L}[\p{Ll}-]*[.!?]?$/u.test(value) && (/^ \w/.test(after) || /\w $/.test(before));
  return isProse || NAMES_A_SECRET.test(wordsOf(name)) ? [] : [value];
}

/** A URL without its user, password and query. Only the `ref` of a module's address stays. */
export function withoutLogin(url: string): string {
  return url
    .replace(/(?<=:\/\/)(?!git@)[^/\s]*@/, `${SENSITIVE_TEXT}@`)
    .replace(/(?<=[?&](?!ref=|depth=|version=|archive=)[\w.-]{1,100}=)[^&\s]*/g, SENSITIVE_TEXT);
}

/** The parts of a text that look like credentials: private keys, tokens, passwords in URLs and settings. */
export function credentialsIn(text: string): string[] {
  if (isBase64(text)) return [...plainCredentialsIn(text), ...plainCredentialsIn(decodeBase64(text).text)];
  return plainCredentialsIn(text);
}

function plainCredentialsIn(text: string): string[] {
  if (text.length < 10 || !mayHoldCredential(text)) return [];
  return [
    ...SHAPES.flatMap((pattern) => Array.from(text.matchAll(pattern), (match) => match[1] ?? match[0])),
    ...[...text.matchAll(ASSIGNMENT)].flatMap((match) => assignedSecret(text, match)),
  ].filter(mayBeSecret);
}
