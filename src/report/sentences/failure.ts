import type { Failure } from "../../model/prediction.ts";
import type { Phrase } from "../answers.ts";
import { code, say } from "../phrase.ts";

export function failureText({ kind, address, name = "", line }: Failure): Phrase {
  const [block, argument] = [code(address), code(name)];
  const texts: Record<Failure["kind"], Phrase> = {
    expression: say`${name && say`${argument} of `}${block} ends in an error`,
    undeclared: say`${argument} is not declared`,
    "missing-argument": say`${block} needs the argument ${argument}`,
    "unsupported-argument": say`${block} takes no argument ${argument}`,
    "unknown-keys": say`the ${argument} of ${block} is not known until apply`,
    "prevent-destroy": say`${block} would be destroyed, and has ${code("prevent_destroy")}`,
    condition: say`a condition of ${block} does not hold`,
    cycle: say`${block} is part of a cycle`,
    "still-declared": say`${block} is moved or removed, but is still declared`,
  };
  return say`${texts[kind]}${line && say` (${code(`${line.file}:${line.line}`)})`}`;
}
