import { editedFilesOf, hasEarlierConfiguration } from "../../report/edits/files.ts";
import { plural, say } from "../../report/phrase.ts";
import { causesLens } from "./causes.ts";
import type { Lens } from "./lens.ts";

/** Its middle pane is the diff. The graph behind it is that of Causes, for an export. */
export const editsLens: Lens = {
  ...causesLens,
  id: "edits",
  name: "Edits",
  appliesTo: hasEarlierConfiguration,
  count: () => undefined,
  answer(context, overview) {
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
