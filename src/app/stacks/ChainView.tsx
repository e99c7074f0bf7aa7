import type { ReactNode } from "react";
import type { Leg } from "../../report/forecast/chains.ts";
import { visible } from "../../report/phrase.ts";
import { useChoices } from "../state/choices.ts";
import { useOpenSession } from "../state/session.ts";
import { NO_FILTERS } from "../state/view.ts";
import { renderEach } from "../ui/PhraseView.tsx";
import { Steps } from "../ui/Steps.tsx";
import { openStack } from "./open-stack.ts";

function LegView({ leg: { stack, name, steps, cause } }: { leg: Leg }): ReactNode {
  const { summary } = useOpenSession();
  const isHere = useChoices((choices) => choices.stack === stack);
  const view = { lens: "causes", selection: undefined, cause, filters: NO_FILTERS, pane: "why" } as const;
  return (
    <li className="rounded-lg border border-line bg-surface px-3 py-2">
      <p className="wrap-anywhere mb-1.5 font-semibold text-muted text-xs">
        In{" "}
        {isHere ? (
          "this stack"
        ) : (
          <button type="button" className="link text-left" onClick={() => openStack(summary, stack, view)}>
            {visible(name)}
          </button>
        )}
      </p>
      <Steps steps={steps} />
    </li>
  );
}

/** A chain through several stacks, with a box for each. A stack's name leads into it. */
export function ChainView({ chain }: { chain: Leg[] }): ReactNode {
  return (
    <ol className="space-y-1.5">
      {renderEach(chain, (leg) => (
        <LegView leg={leg} />
      ))}
    </ol>
  );
}
