import { navigate, viewLeftIn } from "../state/choices.ts";
import { openingView, type View } from "../state/view.ts";
import type { Summary } from "../worker/protocol.ts";

/** Opens a stack as the reader left it, apart from what `view` changes. */
export function openStack(summary: Summary, stack: number, view?: Parameters<typeof navigate>[0]): void {
  const left: View = viewLeftIn(stack) ?? openingView(summary, stack);
  navigate({ ...left, ...(view && "selection" in view && { cause: undefined }), ...view });
}
