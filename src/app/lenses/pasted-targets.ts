import { targetAddress } from "../../query/lenses/targets.ts";

/** A flag with its address, bare or in a shell's quotes. PowerShell puts the quote before the flag. */
const FLAG = /(?:^|\s)(['"]?)--?(target|exclude)(?:=|\s+)('[^']*'|"(?:\\.|[^"\\])*"|(?:\["(?:\\.|[^"\\])*"\]|\S)+)/g;

function addressIn(word: string, outerQuote: string): string | undefined {
  const bare = (outerQuote + word).replace(/^(['"])(.*)\1$/s, "$2");
  return targetAddress(bare) ?? targetAddress(bare.replace(/\\(.)/g, "$1"));
}

/** Reads an address, or any `-target` or `-exclude` flags in a command. Undefined if one of them is no address. */
export function pastedTargets(text: string): { addresses: string[]; exclude?: boolean } | undefined {
  const flags = [...text.matchAll(FLAG)];
  const words =
    flags.length > 0
      ? flags.map(([, quote = "", , word = ""]) => addressIn(word, quote))
      : [addressIn(text.trim(), "")];
  const addresses = words.filter((address) => address !== undefined);
  const [kind, other] = new Set(flags.map(([, , name]) => name));
  if (addresses.length < words.length || other) return undefined;
  return kind ? { addresses, exclude: kind === "exclude" } : { addresses };
}
