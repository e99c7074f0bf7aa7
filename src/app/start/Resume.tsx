import { type ReactNode, useState } from "react";
import { visible } from "../../report/phrase.ts";
import { showStartPage } from "../state/choices.ts";
import { forgetReview, keptReview, nameOf } from "../state/restoring.ts";
import { open, useSession } from "../state/session.ts";

const BAR =
  "mt-6 flex flex-wrap items-center gap-x-3 gap-y-2 rounded-xl border border-accent/50 bg-accent-soft px-4 py-3";

/** The way back to the review that is still open, or that was open before a reload. */
export function Resume(): ReactNode {
  const session = useSession((state) => state.session);
  const [kept, setKept] = useState(keptReview);
  if (session) {
    return (
      <div className={BAR}>
        <p className="wrap-anywhere min-w-40 flex-1">
          The review of <strong className="font-semibold">{visible(nameOf(session.summary))}</strong> is still open.
        </p>
        <button type="button" className="button button-primary" onClick={() => showStartPage(false)}>
          Return to it
        </button>
      </div>
    );
  }
  if (!kept) return null;

  function forget(): void {
    forgetReview();
    setKept(undefined);
  }

  return (
    <div className={BAR}>
      <p className="wrap-anywhere min-w-40 flex-1">
        You were reviewing <strong className="font-semibold">{visible(kept.name)}</strong>. This tab has kept the
        review, with its secrets masked.
      </p>
      <button type="button" className="button button-primary" onClick={() => void open({ hash: kept.hash })}>
        Restore it
      </button>
      <button type="button" className="button" onClick={forget}>
        Forget it
      </button>
    </div>
  );
}
