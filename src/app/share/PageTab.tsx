import { type ReactNode, useState } from "react";
import { useOpenSession } from "../state/session.ts";
import { choose, keepPageKey, type PageKey, useSharing } from "../state/sharing.ts";
import { Copyable } from "../ui/Copyable.tsx";
import { Check } from "../ui/Fields.tsx";
import { Icon } from "../ui/Icon.tsx";
import { ProblemView } from "../ui/Status.tsx";
import { type Problem, problemOf } from "../worker/protocol.ts";
import { Contents } from "./Contents.tsx";
import { download } from "./download.ts";
import { useDraft } from "./options.ts";
import { appHtml } from "./own-page.ts";

function PageKeys({ keys }: { keys: PageKey[] }): ReactNode {
  if (keys.length === 0) return null;
  return (
    <>
      <p>
        <strong className="font-semibold">Keep the key to each encrypted page.</strong> It is not in the file, and
        whyplan forgets it when you close this tab. Add it to the end of the page's address, or send it separately.
      </p>
      {keys.map(({ file, fragment, at }) => (
        <div key={fragment} className="mt-1.5">
          <p className="mb-0.5 text-muted text-xs">
            {file}, saved at {new Date(at).toLocaleTimeString("en", { timeStyle: "short" })}
          </p>
          <Copyable text={fragment} />
        </div>
      ))}
    </>
  );
}

export function PageTab(): ReactNode {
  const { client } = useOpenSession();
  const { options, pageKeys } = useSharing();
  const drafted = useDraft(undefined);
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();

  async function save(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    const page = await client
      .askWhole(async (review) => await review.page(drafted.request, await appHtml(), options.encrypt))
      .catch((error: unknown) => ({ problem: problemOf(error) }));
    setBusy(false);
    setProblem("problem" in page ? page.problem : undefined);
    if ("problem" in page) return;
    // Each key is listed with its file's name, so no two encrypted pages share one.
    const file = page.fragment && pageKeys.length > 0 ? `review-${pageKeys.length + 1}.html` : "review.html";
    download(file, new Blob([page.html], { type: "text/html" }));
    if (page.fragment) keepPageKey({ file, fragment: page.fragment, at: Date.now() });
  }

  return (
    <>
      <p className="text-muted">One HTML file that holds the app and the review, and opens offline on this view.</p>
      <div className="mt-3 flex flex-wrap items-center gap-x-4 gap-y-2">
        <button type="button" disabled={!drafted.draft} className="button button-primary" onClick={save}>
          <Icon name="download" /> {isBusy ? "Packing…" : "Download page"}
        </button>
        <Check checked={options.encrypt} set={(encrypt) => choose({ encrypt })}>
          Encrypt it, for a host that others can read
        </Check>
      </div>
      <div aria-live="polite" className="not-empty:mt-3">
        {problem && <ProblemView problem={problem} />}
        <PageKeys keys={pageKeys} />
      </div>
      <Contents drafted={drafted} />
    </>
  );
}
