import type { ReactNode } from "react";
import { useMarks } from "../state/marks.ts";
import { Icon } from "../ui/Icon.tsx";

export function StorageWarning(): ReactNode {
  const reason = useMarks(({ unsaved }) => unsaved.values().next().value);
  if (!reason) return null;
  return (
    <section aria-label="Storage" data-tone="warning" className="shrink-0 border-line border-b bg-tone-soft">
      <p role="status" className="flex gap-2 px-3.5 py-1.5 text-[12.5px]">
        <Icon name="warning" className="mt-0.5 text-tone-ink" />
        <span>
          <strong className="font-semibold">{reason}</strong> Your ticks and notes last until you close or reload this
          tab. Share a link or a page to keep them.
        </span>
      </p>
    </section>
  );
}
