import type { Remote } from "comlink";
import { type ReactNode, useCallback } from "react";
import type { AcrossStacks } from "../../report/forecast/index.ts";
import { Part } from "../explanation/parts.tsx";
import { explain } from "../state/choices.ts";
import { useStack } from "../state/use-answer.ts";
import { useWhole } from "../state/use-whole.ts";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";
import type { Sharing } from "../worker/sharing.ts";
import { ChainView } from "./ChainView.tsx";
import { ForecastView } from "./ForecastView.tsx";

/* What the panes of one stack show of the other stacks. */

/** Above a stack's own list, and set apart from it by its dashed frame. */
export function OwnForecast(): ReactNode {
  const { index } = useStack();
  const { answer } = useWhole(useCallback((review: Remote<Sharing>) => review.forecast(index), [index]));
  if (!answer) return null;
  const showChain = ({ instance }: { instance?: number }): boolean => {
    if (instance !== undefined) explain(instance);
    return instance !== undefined;
  };
  return (
    <section aria-label="Forecast" className="mt-2.5 rounded-xl border border-line-strong border-dashed px-3 py-2">
      <h2 className="mb-1 text-muted">
        <span className="font-semibold text-ink">Forecast</span>, <PhraseView phrase={answer.when} />
      </h2>
      <ForecastView forecast={answer} onChoose={showChain} />
    </section>
  );
}

/** The chains that reach an instance or a cause from other stacks. */
export function UpstreamChains({ instance, cause }: { instance?: number; cause?: string }): ReactNode {
  const { index } = useStack();
  const ask = (review: Remote<Sharing>): Promise<AcrossStacks[]> => review.acrossStacks(index, instance, cause);
  const { answer, isCurrent } = useWhole(useCallback(ask, [index, instance, cause]));
  return renderEach(isCurrent ? (answer ?? []) : [], ({ title, text, chain }) => (
    <Part title={title}>
      <p className="mb-2 text-muted">
        <PhraseView phrase={text} withLinks={false} />
      </p>
      <ChainView chain={chain} />
    </Part>
  ));
}
