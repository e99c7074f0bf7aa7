import type { ReactNode } from "react";
import { showInputs } from "../state/inputs.ts";
import { useOpenSession } from "../state/session.ts";

/** The way to proof. A link or a page has no plan to analyse again, so its reader is told what to ask for. */
export function AddEarlier(): ReactNode {
  const { canReveal: hasPlan, inputs } = useOpenSession().summary;
  if (!hasPlan || !inputs) {
    return (
      <p className="text-muted">
        For proof, make this review again with <code>--base REF</code> or <code>--before DIR</code>.
      </p>
    );
  }
  return (
    <button type="button" className="link text-left" onClick={() => showInputs(true)}>
      Add the earlier configuration for proof
    </button>
  );
}
