import type { Doubt } from "../../model/prediction.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";

/** Why an instance's action is a guess, as a sentence. */
export function doubtText({ kind, argument, from }: Doubt): Phrase {
  const name = argument === undefined ? "An argument" : code(argument);
  const source = from === undefined ? "something" : code(from);
  switch (kind) {
    case "no-facts":
      return say`whyplan has no facts about this resource type.`;
    case "effect":
      return say`${name} changes, and whyplan cannot tell whether the provider updates or replaces for that.`;
    case "alike":
      return say`${name} differs from the stored value in a way that the provider may overlook.`;
    case "value":
      return say`${name} needs a file, a variable or a function that whyplan cannot evaluate.`;
    case "upstream":
      return /(^|\.)data\./.test(from ?? "")
        ? say`It depends on ${source}, whose result only the provider knows.`
        : say`It depends on ${source}, which whyplan cannot predict in full.`;
    case "keys":
      return say`whyplan cannot work out the ${code("count")} or ${code("for_each")} that decides whether it exists${from !== undefined && say`, which reads ${source}`}.`;
    case "module":
      return say`${source} is not installed.`;
    case "import":
      return say`It is imported, and only the provider can read the object.`;
    case "provider":
      return say`Its provider has another version, account or region than whyplan knows it with.`;
    case "sensitivity":
      return say`${name} may become sensitive, or stop being so, which is an update.`;
    case "mismatch":
      return say`The real plan changes it in a way that whyplan cannot reproduce.`;
    case "clock":
      return say`It is due to be renewed.`;
    case "fails":
      return say`Planning fails here.`;
  }
}
