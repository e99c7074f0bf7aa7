// Follows a fix's code as a person would: HCL goes where its comment says, and commands are handed back to be run.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PLACED = /^# In \S+ \((?<file>.+):(?<line>\d+)\)(?<how>.*):\n(?<hcl>.*)$/s;
const SUBSTITUTE = /^# In place of (?<old>\S+):\n(?<hcl>.*)$/s;

/** @type {(block: string, how: string, hcl: string) => string} */
function editedBlock(block, how, hcl) {
  const list = /add to the (\w+) list/.exec(how)?.[1];
  if (list) return block.replace(new RegExp(`${list}\\s*=\\s*\\[`), (start) => `${start}${hcl}, `);
  if (how.includes("inside its lifecycle")) return block.replace(/lifecycle \{\n/, (start) => `${start}${hcl}\n`);
  const argument = new RegExp(`^\\s*${/^\w+/.exec(hcl)?.[0]}\\s*=.*$`, "m");
  const own = block.slice(0, block.indexOf("\n}"));
  return argument.test(own) ? block.replace(argument, () => hcl) : block.replace("{\n", () => `{\n${hcl}\n`);
}

/** @type {(folder: string, file: string, edit: (text: string) => string) => void} */
export function editFile(folder, file, edit) {
  writeFileSync(join(folder, file), edit(readFileSync(join(folder, file), "utf8")));
}

/**
 * @returns {string[]} The shell commands in the code.
 * @type {(folder: string, code: string) => string[]}
 */
export function paste(folder, code) {
  if (/^(?:terraform|tofu) /.test(code)) return code.replaceAll(" \\\n  ", " ").split("\n");
  const pieces = code.split(/\n\n(?=\S)/);
  const placed = pieces.flatMap((piece) => PLACED.exec(piece)?.groups ?? []);
  // From the bottom up, so that the line numbers still hold.
  for (const { file, line, how, hcl } of placed.sort((a, b) => b.line - a.line)) {
    editFile(folder, file, (text) => {
      const lines = text.split("\n");
      return [...lines.slice(0, line - 1), editedBlock(lines.slice(line - 1).join("\n"), how, hcl)].join("\n");
    });
  }
  for (const piece of pieces.filter((each) => !PLACED.test(each))) {
    const { old, hcl } = SUBSTITUTE.exec(piece)?.groups ?? {};
    if (old) editFile(folder, "main.tf", (text) => text.replaceAll(old, hcl));
    else if (!piece.startsWith("#")) appendFileSync(join(folder, "main.tf"), `\n${piece}\n`);
  }
  return [];
}
