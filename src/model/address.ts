export type InstanceKey = string | number | undefined;
export type Mode = "managed" | "data" | "ephemeral";

export interface ModuleStep {
  name: string;
  key: InstanceKey;
}

/** A module, block or instance, as `-target` takes it. */
export interface Address {
  modules: ModuleStep[];
  resource?: { mode: Mode; type: string; name: string; key: InstanceKey };
}

// Written without alternation inside the repeat, so that a long key cannot overflow the regex stack.
const KEY = /\[(\d+|"[^"\\]*(?:\\.[^"\\]*)*")\]/gs;
const SEGMENT = new RegExp(`([^.[\\]"\\s]+)(?:${KEY.source})?(?:\\.(?=.)|$)`, "ys");
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const ESCAPED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

export function parseKey(text: string | undefined): InstanceKey {
  if (text === undefined) return undefined;
  if (!text.startsWith('"')) return Number(text);
  return text
    .slice(1, -1)
    .replace(
      /\\u([\da-fA-F]{4})|\\U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|\\(.)|\$(\$\{)|%(%\{)/gs,
      (_, short, long, char, dollar, percent) => {
        if (short ?? long) return String.fromCodePoint(Number.parseInt(short ?? long, 16));
        return dollar ?? percent ?? ESCAPES[char] ?? char;
      },
    );
}

function escapeCharacter(char: string): string {
  const hex = (char.codePointAt(0) ?? 0).toString(16);
  return ESCAPED[char] ?? (hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`);
}

/** Quotes a string as Terraform does in addresses, which is also valid HCL. */
export function quoteHcl(text: string): string {
  return `"${text.replace(/["\\\p{C}]|(?! )\p{Z}/gu, escapeCharacter).replace(/([$%])\{/g, "$1$1{")}"`;
}

export function formatKey(key: InstanceKey): string {
  if (key === undefined) return "";
  return `[${typeof key === "number" ? key : quoteHcl(key)}]`;
}

/** Returns undefined if the text is not an address. */
export function parseAddress(text: string): Address | undefined {
  const segments: ModuleStep[] = [];
  for (SEGMENT.lastIndex = 0; SEGMENT.lastIndex < text.length; ) {
    const match = SEGMENT.exec(text);
    if (!match) return undefined;
    segments.push({ name: match[1] ?? "", key: parseKey(match[2]) });
  }
  const modules: ModuleStep[] = [];
  let at = 0;
  for (let step = segments[1]; step && segments[at]?.name === "module"; step = segments[at + 1]) {
    if (segments[at]?.key !== undefined) return undefined;
    modules.push(step);
    at += 2;
  }
  const rest = segments.slice(at);
  if (rest.length === 0) return modules.length > 0 ? { modules } : undefined;
  const prefix = rest[0]?.name;
  const mode = prefix === "data" || prefix === "ephemeral" ? prefix : "managed";
  const [type, name, extra] = mode === "managed" ? rest : rest.slice(1);
  if (!type || !name || extra || type.key !== undefined) return undefined;
  return { modules, resource: { mode, type: type.name, name: name.name, key: name.key } };
}

export function formatModules(modules: readonly ModuleStep[]): string {
  return modules.map((step) => `module.${step.name}${formatKey(step.key)}`).join(".");
}

export function formatAddress({ modules, resource }: Address): string {
  if (!resource) return formatModules(modules);
  const local = localBlockAddress(resource.mode, resource.type, resource.name) + formatKey(resource.key);
  return within(formatModules(modules), local);
}

/** A block's address inside its own module: `aws_vpc.main`, `data.aws_region.here`. */
export function localBlockAddress(mode: Mode, type: string, name: string): string {
  return mode === "managed" ? `${type}.${name}` : `${mode}.${type}.${name}`;
}

/** Puts a module's address, which is empty for the root, in front of a name. */
export function within(module: string, name: string): string {
  return module ? `${module}.${name}` : name;
}

/** Drops every key, which turns an instance into its block and a module instance into its call. */
const MODULE_STEP = new RegExp(String.raw`module\.[^.[]+(?:${KEY.source})?\.`, "gys");

/** `module.a[0]` and `module.a[0].module.b`, for an address inside the latter. */
export function enclosingModules(address: string): string[] {
  const modules: string[] = [];
  while (MODULE_STEP.test(address)) modules.push(address.slice(0, MODULE_STEP.lastIndex - 1));
  return modules;
}

export function blockOf(address: string): string {
  return address.includes("[") ? address.replace(KEY, "") : address;
}

/**
 * Whether `-target=target` names this instance. A module call without a key covers its instances only at the end of the
 * target.
 */
export function covers(target: Address, address: Address): boolean {
  const { modules, resource } = target;
  if (modules.length > address.modules.length) return false;
  const inModule = modules.every((step, index) => {
    const other = address.modules[index];
    const anyKey = !resource && index === modules.length - 1 && step.key === undefined;
    return step.name === other?.name && (anyKey || step.key === other.key);
  });
  if (!inModule || !resource) return inModule;
  const other = address.resource;
  if (!other || modules.length !== address.modules.length) return false;
  const sameBlock = resource.mode === other.mode && resource.type === other.type && resource.name === other.name;
  return sameBlock && (resource.key === undefined || resource.key === other.key);
}

/** Orders addresses the same on every machine, with `[2]` before `[10]`. */
export function addressSortKey(address: string): string {
  return address.replace(/\[(\d+)\]/g, (_, digits: string) => `[${digits.padStart(10, "0")}]`);
}
