import { type ReactNode, useCallback } from "react";
import { plainText } from "../../report/phrase.ts";
import { CauseProof } from "../edits/CauseProof.tsx";
import { CauseMarks } from "../review/ResourceMarks.tsx";
import { UpstreamChains } from "../stacks/AcrossStacks.tsx";
import { useAnswer, useQuestion } from "../state/use-answer.ts";
import { CountPills } from "../ui/Action.tsx";
import { PhraseView } from "../ui/PhraseView.tsx";
import { Steps } from "../ui/Steps.tsx";
import { FilterNote, FindingsPart, Part, Rows, Scroller } from "./parts.tsx";
import { Suggestions } from "./Suggestions.tsx";

/** Where a cause starts, and all that it does. */
export function CauseExplanation({ id }: { id: string }): ReactNode {
  const { stack, filters } = useQuestion();
  const answer = useAnswer(
    useCallback(async (queries) => ({ story: await queries.causeStory(stack, id, filters) }), [stack, id, filters]),
  );
  if (!answer) return null;
  if (!answer.story) return <Suggestions />;
  const { card, start, direct, following, findings, shown } = answer.story;
  return (
    <>
      {shown && <FilterNote isHidden={shown.length === 0} />}
      <div className="shrink-0 space-y-1 border-line border-b px-4 py-3 tall:max-h-1/3 tall:overflow-y-auto short:py-2">
        <p className="eyebrow">{answer.story.isUpstream ? "Upstream stack" : "Cause"}</p>
        <h2 aria-live="polite" className="font-bold text-base leading-snug">
          <PhraseView phrase={card.title} withLinks={false} />
        </h2>
        <CountPills counts={card.counts} withWords />
      </div>
      <Scroller key={card.id}>
        <Part title="Where it starts">
          <Steps steps={start} />
          <CauseProof cause={card} />
        </Part>
        <UpstreamChains cause={card.id} />
        {direct.length > 0 && (
          <Part title="What it changes directly">
            <Rows rows={direct} first={12} />
          </Part>
        )}
        {following.length > 0 && (
          <Part title="What follows from that">
            <Rows rows={following} first={12} />
          </Part>
        )}
        <FindingsPart findings={findings} />
      </Scroller>
      {!answer.story.isUpstream && (
        <CauseMarks key={`marks ${card.id}`} id={card.id} name={plainText(card.title)} shown={shown} />
      )}
    </>
  );
}
