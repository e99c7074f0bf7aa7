import { targetAddress } from "../../query/lenses/targets.ts";

export interface Pasted {
  addresses: string[];
  exclude?: boolean;
  /** Undefined where the text does not say, as flags without a command do not. */
  destroy?: boolean;
  /** The options that change a plan, and that a what-if cannot follow. Values of variables may be secret, and are cut. */
  dropped: string[];
}

const VALUE = String.raw`(?:'[^']*'|"(?:\\.|[^"\\])*"|\S)+`;
const TAKES_VALUE = "target|exclude|replace|var|var-file|target-file|exclude-file|invoke|state";
/** An option with its value, bare or in a shell's quotes, or any other word. PowerShell puts the quote before the option. */
const WORD = new RegExp(
  String.raw`(['"]?)--?(?:(${TAKES_VALUE})\s+|([a-z][\w-]*)=?)((?<=[\s=])${VALUE})?|${VALUE}`,
  "g",
);
/** These change how a plan is run or shown, and not what it holds. */
const HARMLESS =
  /^(out|no-color|input|lock|lock-timeout|parallelism|json|compact-warnings|concise|detailed-exitcode|auto-approve)$/;

function addressIn(word: string, outerQuote: string): string | undefined {
  const bare = (outerQuote + word).replace(/^(['"])(.*)\1$/s, "$2");
  return targetAddress(bare) ?? targetAddress(bare.replace(/\\(.)/g, "$1"));
}

/** Reads an address, or a command with `-target` or `-exclude` flags. Undefined if one of them is no address. */
export function pastedTargets(text: string): Pasted | undefined {
  const words = Array.from(text.matchAll(WORD), ([whole, quote = "", spaced, joined, value = ""]) => ({
    whole,
    quote,
    name: spaced ?? joined,
    value,
  }));
  const flags = words.filter(({ name }) => name === "target" || name === "exclude");
  const named =
    flags.length > 0 ? flags.map(({ value, quote }) => addressIn(value, quote)) : [addressIn(text.trim(), "")];
  const addresses = named.filter((address) => address !== undefined);
  const [kind, other] = new Set(flags.map(({ name }) => name));
  if (addresses.length < named.length || other) return undefined;
  if (!kind) return { addresses, dropped: [] };
  const command = words.find(({ whole }) => /^(plan|apply|destroy)$/.test(whole))?.whole;
  const flag = words.findLast(({ name }) => name === "destroy");
  const destroy = command === "destroy" || (flag ? !/^(false|0)/i.test(flag.value) : command ? false : undefined);
  const dropped = words.flatMap(({ whole, name }) => {
    if (!name || name === kind || name === "destroy" || HARMLESS.test(name)) return [];
    return name === "var" ? `-var ${/[\w-]+(?==)/.exec(whole.replace(/^['"]?-+var/, "")) ?? ""}=…` : whole;
  });
  return { addresses, exclude: kind === "exclude", destroy, dropped };
}
