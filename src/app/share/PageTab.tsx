import { type ReactNode, useState } from "react";
import { useOpenSession } from "../state/session.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Check } from "../ui/Fields.tsx";
import { Icon } from "../ui/Icon.tsx";
import { ProblemView } from "../ui/Status.tsx";
import { type Problem, problemOf } from "../worker/protocol.ts";
import { Contents } from "./Contents.tsx";
import { download } from "./download.ts";
import { type Choosing, useDraft } from "./options.ts";
import { appHtml, IS_ONE_FILE } from "./own-page.ts";

export function PageTab({ choosing }: { choosing: Choosing }): ReactNode {
  const { client } = useOpenSession();
  const { options, choose } = choosing;
  const drafted = useDraft(options, "all");
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();

  async function save(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    const page = await client
      .askWhole(async (review) => await review.page(drafted.request, appHtml(), options.encrypt))
      .catch((error: unknown) => ({ problem: problemOf(error) }));
    setBusy(false);
    setProblem("problem" in page ? page.problem : undefined);
    if ("problem" in page) return;
    download("review.html", page.file);
    choosing.keepKey(page.fragment);
  }

  return (
    <>
      <p className="text-muted">
        {IS_ONE_FILE
          ? "One HTML file that holds the app and the review, and opens offline on this view."
          : "Only the built app can write a page: run npm run build, and open dist/index.html."}
      </p>
      <div className="mt-3 flex flex-wrap items-center gap-x-4 gap-y-2">
        <button
          type="button"
          disabled={!IS_ONE_FILE || !drafted.draft}
          className="button button-primary"
          onClick={save}
        >
          <Icon name="download" /> {isBusy ? "Packing…" : "Download page"}
        </button>
        <Check checked={options.encrypt} set={(encrypt) => choose({ encrypt })}>
          Encrypt it, for a host that others can read
        </Check>
      </div>
      <div aria-live="polite" className="not-empty:mt-3">
        {problem && <ProblemView problem={problem} />}
        {choosing.pageKey && (
          <>
            <p className="mb-1.5">
              <strong className="font-semibold">Keep the key to the page that you just saved.</strong> It is not in the
              file. Add it to the end of the page's address, or send it apart.
            </p>
            <Copyable text={choosing.pageKey} />
          </>
        )}
      </div>
      <Contents choosing={choosing} drafted={drafted} />
    </>
  );
}
