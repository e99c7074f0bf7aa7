import type { Cause, CauseKind, Untied } from "../../model/cause.ts";
import type { EditDetail, Line } from "../../model/edit.ts";
import type { Stack } from "../../model/review.ts";
import type { CauseCard, EditedLine, EditNote, Notice, Phrase } from "../answers.ts";
import { code, plural, say } from "../phrase.ts";
import { toolName } from "../sentences/action.ts";
import { excerptAt } from "../sentences/names.ts";
import { shownPath } from "../sentences/places.ts";

export const ELSEWHERE = "Not from this pull request";

const UNTIED: Record<Untied, Phrase> = {
  shallow: say`the clone is too shallow to show where the branch began`,
  "no-source": say`the plan was read without its source`,
  "stale-source": say`the files in the working tree differ from those that the plan was made from`,
  variable: say`no tracked file gives the variable this value, so it may come from ${code("-var")} or the environment`,
  untracked: say`it comes from a file or module of which whyplan does not have both versions`,
  "old-module": say`the value comes from the module's caller, where it was not edited, and whyplan does not have the old module`,
  guess: say`the cause itself is not certain`,
  upstream: say`it starts in another stack of this review, where its chain goes on`,
  unconfirmed: say`no edit leads to it, but whyplan is not sure what the earlier configuration would plan. A plan of the base would show that`,
  "some-edit": say`the earlier configuration would not plan it, but no single edit accounts for it`,
  merged: say`no file differs from the base, as after a merge. To see what a merge changes, pass ${code("--base HEAD^")}`,
  "line-endings": say`only line endings differ, so the files may have been checked out on another system. Set ${code("eol=lf")} in ${code(".gitattributes")}`,
  indirect: say`lines that it depends on have changed, but whyplan cannot work out what they do`,
};

function reasonElsewhere(stack: Stack, kind: CauseKind): Phrase {
  switch (kind) {
    case "drift":
      return say`${toolName(stack)} found it during the refresh.`;
    case "data":
      return say`The data source's own lines are unchanged.`;
    case "function":
    case "always-deferred":
    case "check":
      return say`Every plan has it.`;
    case "upgrade":
      return say`The module call is unchanged, but ${code("init")} installed another version that fits its constraint.`;
    case "variable-file":
      return say`It comes from the options that the plan was made with.`;
    case "read-back":
    case "provider-forced":
      return say`It comes from the provider, and not from the source.`;
    case "tainted":
    case "deposed":
      return say`It is recorded in the state.`;
    case "requested":
    case "destroy":
      return say`It comes from the options that the plan was made with.`;
    default:
      return say`The earlier configuration would plan the same change.`;
  }
}

/** A Review may come from anyone, so only a plain https address becomes a link. */
function safeUrl(text: string | undefined): string | undefined {
  const url = text !== undefined && URL.canParse(text) ? new URL(text) : undefined;
  return url?.protocol === "https:" && !url.username && !url.password ? url.href : undefined;
}

export function editedLine(stack: Stack, { file, line }: Line, detail: EditDetail = {}): EditedLine {
  return {
    file,
    line,
    deleted: detail.deleted === true,
    label: line === null ? file : `${file}:${line}`,
    url: safeUrl(detail.url),
    before: excerptAt(stack, detail.before),
    after: excerptAt(stack, detail.after),
  };
}

function linesOf(stack: Stack, { edited, detail: { edits } }: Cause): EditedLine[] {
  return (edited ?? []).flatMap((line, at) => (edits?.[at]?.serves ? [] : editedLine(stack, line, edits?.[at])));
}

/** The changed lines of an upgraded module. */
export function moduleEditsOf(stack: Stack, { detail }: Cause): CauseCard["inModule"] {
  return detail.inModule?.map((edit) => {
    const file = shownPath(stack, edit.file);
    return { line: editedLine(stack, { ...edit, file }, edit), blocks: edit.blocks };
  });
}

/** Undefined without an earlier configuration: only that shows whether a line was edited. */
export function editNoteOf(stack: Stack, cause: Cause): EditNote | undefined {
  const { edited, detail } = cause;
  if (edited === undefined) return undefined;
  if (edited === null && detail.failedApply)
    return { kind: "unknown", text: say`It is left over from the apply that failed.`, lines: [] };
  if (edited === null) {
    const why = detail.untied && say`: ${UNTIED[detail.untied]}`;
    return { kind: "unknown", text: say`whyplan cannot tell whether it is from this pull request${why}.`, lines: [] };
  }
  if (edited.length === 0) {
    const text = say`${{ strong: `${ELSEWHERE}.` }} ${reasonElsewhere(stack, detail.kind)}`;
    return { kind: "elsewhere", text, lines: [] };
  }
  const lines = linesOf(stack, cause);
  return { kind: "edited", text: say`From ${lines.length > 1 ? "these edits" : "this edit"}:`, lines };
}

export function editNotices({ causes }: Stack): Notice[] {
  const foreign = causes.filter(({ edited }) => edited?.length === 0).length;
  if (foreign === 0) return [];
  const which =
    foreign === causes.length ? plural(foreign, "cause") : `${foreign} of ${plural(causes.length, "cause")}`;
  const text = say`${{ strong: `${which} ${foreign > 1 ? "are" : "is"} not from this pull request.` }} Apply will make those changes too.`;
  return [{ severity: "warning", text }];
}
