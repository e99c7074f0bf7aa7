import { editedFilesOf, hasEarlierConfiguration } from "../../report/edits/files.ts";
import { plural, say } from "../../report/phrase.ts";
import { causesLens } from "./causes.ts";
import { everythingLens } from "./everything.ts";
import type { Lens } from "./lens.ts";

/** The files stand above its graph, which is that of Causes. */
export const sourceLens: Lens = {
  ...causesLens,
  id: "source",
  name: "Source",
  appliesTo: (stack) =>
    stack.detail.input !== "state" && (stack.detail.configuration.endsWith("source") || hasEarlierConfiguration(stack)),
  count: () => undefined,
  answer(context, overview) {
    if (context.stack.predicted || !hasEarlierConfiguration(context.stack)) return causesLens.answer(context, overview);
    const { files, elsewhere, unknown } = editedFilesOf(context.stack, overview.causes, !context.only);
    const edits = files.flatMap((file) => file.edits);
    const idle = edits.filter(({ uncaused }) => uncaused?.isIdle).length;
    const facts = [
      `${plural(edits.filter(({ causes }) => causes.length > 0).length, "edit causes", "edits cause")} changes.`,
      idle > 0 && `${plural(idle, "changes", "change")} nothing.`,
      elsewhere.length > 0 && `${plural(elsewhere.length, "cause comes", "causes come")} from no edit.`,
      unknown.length > 0 && `For ${plural(unknown.length, "cause")}, whyplan cannot tell.`,
    ];
    return {
      ...causesLens.answer(context, overview),
      headline: `${plural(edits.length, "edit")} in ${plural(files.length, "file")}`,
      gist: say`${facts.filter(Boolean).join(" ")}`,
      sections: [],
    };
  },
};

/** A state has no causes until its source is edited. */
export const stateSourceLens: Lens = {
  ...everythingLens,
  id: sourceLens.id,
  name: sourceLens.name,
  appliesTo: (stack) => stack.detail.input === "state",
  count: sourceLens.count,
};
