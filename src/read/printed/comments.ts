// What Atlantis and tfcmt do to a plan when they post it on a pull request.

/** Atlantis splits a long comment anywhere, also inside a line, and closes and reopens its markup around the split. */
const SPLIT =
  /(?:\r?\n```)?(?:\r?\n<\/details>)?\s{0,6}(?:<br>\s{0,6})?\*{0,2}Warning\*{0,2}: Output length greater than max comment size\. Continued in next comment\.[\s\S]{0,2000}?Continued (?:\w+ output )?from previous comment\.\r?\n(?:\s{0,6}(?:<details><summary>)?Show Output(?:<\/summary>)?\s{0,4}\n)?(?:```\w{0,10}\r?\n)?/g;
const SHORTENED = /Output truncated\.|Continued in next comment\.|from previous comment\.$|content is omitted by tfcmt/;
const ENTITIES: Record<string, string> = { "#34": '"', quot: '"', "#39": "'", lt: "<", gt: ">", amp: "&", "#43": "+" };

/** Joins the parts of a split comment, and turns code that is written as HTML back into text. */
export function withoutCommentMarkup(text: string): string {
  const joined = text.includes("Continued in next comment.") ? text.replace(SPLIT, "") : text;
  const [start = "", ...blocks] = joined.split("<pre><code>");
  const asText = (block: string): string => {
    const [code = "", ...rest] = block.split("</code></pre>");
    return [code.replace(/&(#?\w{2,4});/g, (entity, name) => ENTITIES[name] ?? entity), ...rest].join("\n");
  };
  return [start, ...blocks.map(asText)].join("\n");
}

/** Whether a line says that the comment lacks part of the output. */
export const saysShortened = (line: string): boolean => SHORTENED.test(line);

/** Whether a line says that one project of a comment has no plan. */
export const saysFailed = (line: string): boolean => /^(\*\*|## :x: )?Plan (Error|Failed)\b/.test(line);

export function projectCount(line: string): number | undefined {
  const count = /^Ran (?:Plan|Apply) for (\d+) projects/.exec(line)?.[1];
  return count ? Number(count) : undefined;
}

/** The heading of one project's part of a comment. The backticks are gone where it was copied from the page. */
export function projectIn(line: string): { label: string; folder?: string } | undefined {
  const atlantis =
    /^(?:(### )?\d+\. |(Ran (?:Plan|Apply) for ))(?:project: `?([^`]{1,200}?)`? )?dir: `?([^`]{1,400}?)`? workspace: `?([^`\s]{1,200})/.exec(
      line,
    );
  if (!atlantis) {
    const tfcmt =
      /^(?:## (?::\w+: )?)?(?:Plan Result|Plan Failed|Apply Succeeded|Apply Failed)(?: \((.{1,200})\))?$/.exec(line);
    return tfcmt ? { label: tfcmt[1] ?? "" } : undefined;
  }
  const [, , , project, folder = "", workspace] = atlantis;
  const byFolder = workspace === "default" ? folder.replace(/^\.$/, "") : `${folder} (${workspace})`;
  return { label: project ?? byFolder, folder };
}

/** From Atlantis's summary. With `--hide-unchanged-plan-comments`, these projects have no part of their own. */
export function unchangedCount(line: string): number | undefined {
  const count = /^\d+ projects?, \d+ with changes, (\d+) with no changes, \d+ failed/.exec(line)?.[1];
  return count ? Number(count) : undefined;
}
