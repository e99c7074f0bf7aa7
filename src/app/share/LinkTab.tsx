import { type ReactNode, useContext, useState } from "react";
import { sameJson } from "../../model/collections.ts";
import { listOf, plural, say } from "../../report/phrase.ts";
import { isLocalUrl, parseAppUrl } from "../../share/link.ts";
import type { LinkFit } from "../../share/preview.ts";
import { choose, useSharing } from "../state/sharing.ts";
import { StackContext } from "../state/use-answer.ts";
import { CopyButton } from "../ui/Copyable.tsx";
import { FIELD } from "../ui/Fields.tsx";
import { NoticeView } from "../ui/FindingView.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import { ProblemView } from "../ui/Status.tsx";
import { type Problem, problemOf } from "../worker/protocol.ts";
import { Contents } from "./Contents.tsx";
import { useDraft } from "./options.ts";
import { hostedUrl, rememberedUrl, rememberUrl } from "./own-page.ts";
import { useScopes } from "./scopes.ts";

const ENCRYPTED = "This review is set to stay encrypted. A link cannot be: anyone who sees it can read it.";

function AppUrlForm({ url, done }: { url?: string; done(url: string): void }): ReactNode {
  const [typed, setTyped] = useState(url ?? "");
  const [problem, setProblem] = useState<Problem>();

  function submit(): void {
    try {
      const parsed = parseAppUrl(typed.trim());
      parsed.hash = "";
      rememberUrl(parsed.href);
      done(parsed.href);
    } catch (error) {
      setProblem(problemOf(error));
    }
  }

  return (
    <form className="space-y-2.5" action={submit}>
      <p className="text-muted">
        A link needs a copy of whyplan that your colleagues can reach, and this one will not do. Give your team's once,
        and this browser remembers it. A page needs none.
      </p>
      <div className="flex items-end gap-2">
        <label className="flex-1 font-medium">
          Your team's app URL
          <input
            value={typed}
            inputMode="url"
            placeholder="https://example.com/whyplan/"
            className={`${FIELD} mt-1 font-normal`}
            onChange={({ target }) => setTyped(target.value)}
          />
        </label>
        <button type="submit" className="button button-primary">
          Make the link
        </button>
      </div>
      {problem && <ProblemView problem={problem} />}
    </form>
  );
}

function Fit({ fit: { length, tooLongFor, verdict } }: { fit: LinkFit }): ReactNode {
  const where = tooLongFor.length > 0 ? say`Too long for ${listOf(tooLongFor, 5)}.` : say`Short enough for chat.`;
  const text = verdict === "unusable" ? say`No browser opens a link this long.` : where;
  return <PhraseView phrase={say`${{ strong: `${plural(length, "character")}.` }} ${text}`} />;
}

function ShorterScopes(): ReactNode {
  const { options } = useSharing();
  const { ofSelection } = useScopes();
  return ofSelection
    .filter(({ scope }) => !sameJson(scope, options.scope))
    .map(({ scope, offer, label }) => (
      <button key={offer} type="button" title={label} className="button" onClick={() => choose({ scope })}>
        {offer}
      </button>
    ));
}

function Shorter({ showPage }: LinkProps): ReactNode {
  const { options } = useSharing();
  const hasStack = useContext(StackContext) !== undefined;
  return (
    <fieldset data-tone="warning" className="mt-3 rounded-lg bg-tone-soft px-3 py-2.5">
      <legend className="float-left mb-1.5 w-full font-medium">Send something shorter</legend>
      <div className="clear-both flex flex-wrap gap-1.5 text-xs [&>button]:px-2.5">
        {hasStack && <ShorterScopes />}
        {options.values !== "none" && (
          <button type="button" className="button" onClick={() => choose({ values: "none" })}>
            Structure without values
          </button>
        )}
        <button type="button" className="button" onClick={showPage}>
          A page
        </button>
      </div>
    </fieldset>
  );
}

interface LinkProps {
  showPage(): void;
}

function Link({ showPage, appUrl, children }: LinkProps & { appUrl: string; children: ReactNode }): ReactNode {
  const drafted = useDraft("changed", appUrl);
  const { draft, isCurrent, problem } = drafted;
  const fit = draft?.preview.link;
  return (
    <>
      <p className="wrap-anywhere text-muted">
        The link holds the review and opens on this view. Anyone who sees it can read it. {children}
      </p>
      <div className="mt-3 flex flex-wrap items-center gap-x-3 gap-y-2">
        <CopyButton
          text={isCurrent && fit?.verdict !== "unusable" ? draft?.link : undefined}
          label="Copy link"
          isPrimary
        />
        <p role="status" className="min-w-48 flex-1 text-muted">
          {isCurrent ? fit && <Fit fit={fit} /> : "Packing…"}
        </p>
      </div>
      {draft && isLocalUrl(appUrl) && (
        <div className="mt-3">
          <NoticeView notice={{ severity: "warning", text: ["A link to this address opens on this machine only."] }} />
        </div>
      )}
      {(problem || (fit && fit.verdict !== "fine")) && <Shorter showPage={showPage} />}
      <Contents drafted={drafted} />
    </>
  );
}

function Unencrypted({ showPage }: LinkProps): ReactNode {
  return (
    <>
      <NoticeView notice={{ severity: "warning", text: [ENCRYPTED] }} />
      <div className="mt-3 flex flex-wrap gap-2">
        <button type="button" className="button button-primary" onClick={showPage}>
          Send an encrypted page
        </button>
        <button type="button" className="button" onClick={() => choose({ encrypt: false })}>
          Stop encrypting, and make a link
        </button>
      </div>
    </>
  );
}

export function LinkTab(props: LinkProps): ReactNode {
  const [appUrl, setAppUrl] = useState(() => hostedUrl() ?? rememberedUrl());
  const [isAsking, setAsking] = useState(false);
  if (useSharing(({ options }) => options.encrypt)) return <Unencrypted {...props} />;
  if (appUrl === undefined || isAsking) {
    const done = (url: string): void => {
      setAppUrl(url);
      setAsking(false);
    };
    return <AppUrlForm url={appUrl} done={done} />;
  }
  return (
    <Link {...props} appUrl={appUrl}>
      {!hostedUrl() && (
        <>
          It uses the app at <code className="text-xs">{appUrl}</code>{" "}
          <button type="button" className="link" onClick={() => setAsking(true)}>
            Change
          </button>
        </>
      )}
    </Link>
  );
}
