// The edits that whyplan makes for the reader, each in one click.
import type { ReactNode } from "react";
import type { CauseCard, Explanation } from "../../report/answers.ts";
import { editsOf, useEdits } from "../state/edits.ts";
import { setReplaced, tryFix, undoCause } from "../state/source.ts";
import { useStack } from "../state/use-answer.ts";

function TryButton({ run, children }: { run(): Promise<void>; children: ReactNode }): ReactNode {
  if (useStack().source !== "editable") return null;
  return (
    <button
      type="button"
      className="relative z-1 inline-flex h-6 shrink-0 items-center whitespace-nowrap rounded-md border border-accent/50 bg-surface px-2 font-semibold text-accent text-xs hover:bg-accent-soft max-sm:hidden"
      onClick={run}
    >
      {children}
    </button>
  );
}

export function TryFix({ id }: { id?: string }): ReactNode {
  const stack = useStack();
  return id !== undefined && <TryButton run={() => tryFix(stack, id)}>Try this fix</TryButton>;
}

export function UndoEdit({ cause: { id, edit } }: { cause: Pick<CauseCard, "id" | "edit"> }): ReactNode {
  const stack = useStack();
  const hasText = edit?.lines.some(({ line }) => line !== null);
  return hasText && <TryButton run={() => undoCause(stack, id)}>Undo this edit</TryButton>;
}

export function WhatIfReplaced({ explanation: { address, name, action } }: { explanation: Explanation }): ReactNode {
  const stack = useStack();
  const isAsked = useEdits((state) => editsOf(stack.index, state).edits.replace.includes(address)) && stack.isPredicted;
  if (isAsked) return <TryButton run={() => setReplaced(stack, address, false)}>Do not replace it</TryButton>;
  const stays = /^(no-op|update|move)$/.test(action) && !/^(data|ephemeral)\./.test(name);
  return stays && <TryButton run={() => setReplaced(stack, address, true)}>What if it is replaced?</TryButton>;
}
