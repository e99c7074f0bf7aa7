import type { ReactNode } from "react";
import { create } from "zustand";
import type { Excerpt } from "../../model/review-parts.ts";
import { ExcerptView } from "./ExcerptView.tsx";

const useOpened = create<{ excerpt?: Excerpt }>(() => ({}));

/** The one way to take the reader to an expression. It shows the excerpt in place. */
export function openExpression(excerpt: Excerpt | undefined): void {
  useOpened.setState({ excerpt });
}

/** The excerpt while it is the open one, and otherwise the children. */
export function OpenedExpression({ excerpt, children }: { excerpt: Excerpt; children: ReactNode }): ReactNode {
  return useOpened((opened) => opened.excerpt === excerpt) ? <ExcerptView excerpt={excerpt} /> : children;
}
