import type { ReactNode } from "react";
import { FORECAST_TITLE, type ForecastReport, UPSTREAM_TITLE } from "../../report/forecast/index.ts";
import { visible } from "../../report/phrase.ts";
import { useOpenSession } from "../state/session.ts";
import { Disclosure, Some } from "../ui/Disclosure.tsx";
import { NoticeView } from "../ui/FindingView.tsx";
import { PhraseView, renderEach } from "../ui/PhraseView.tsx";
import { ChainView } from "./ChainView.tsx";
import { ForecastView } from "./ForecastView.tsx";
import { openStack } from "./open-stack.ts";

/** On the overview of the stacks: what each will plan later, and the causes that cross from one to another. */
export function ReviewForecast({ report: { order, stacks, causes, notices } }: { report: ForecastReport }): ReactNode {
  const { summary } = useOpenSession();
  return (
    <>
      {order && (
        <section aria-label="Forecast" className="space-y-2 pt-5">
          <h2 className="eyebrow">{FORECAST_TITLE}</h2>
          <p>
            <PhraseView phrase={order} />
          </p>
          <Some
            items={stacks}
            first={10}
            render={(forecast) => (
              <div className="rounded-xl border border-line-strong border-dashed bg-canvas px-4 py-3">
                <h3 className="wrap-anywhere mb-1 text-muted">
                  <button
                    type="button"
                    className="link text-left font-semibold"
                    onClick={() => openStack(summary, forecast.stack)}
                  >
                    {visible(forecast.name)}
                  </button>
                  , <PhraseView phrase={forecast.when} />
                </h3>
                <ForecastView forecast={forecast} />
              </div>
            )}
          />
        </section>
      )}
      {causes.length > 0 && <h2 className="eyebrow pt-5">{UPSTREAM_TITLE}</h2>}
      <Some
        items={causes}
        first={10}
        render={({ name, title, chain }) => (
          <Disclosure title={<PhraseView phrase={["In ", { code: name }, ", ", ...title]} withLinks={false} />}>
            <ChainView chain={chain} />
          </Disclosure>
        )}
      />
      {renderEach(notices, (notice) => (
        <NoticeView notice={notice} />
      ))}
    </>
  );
}
