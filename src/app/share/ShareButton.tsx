import { type ReactNode, useState } from "react";
import { useFigure } from "../export/figure.ts";
import { PictureTab } from "../export/PictureTab.tsx";
import { refreshHidden, useSharing } from "../state/sharing.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { useKeys } from "../ui/events.ts";
import { LinkTab } from "./LinkTab.tsx";
import { hostedUrl } from "./own-page.ts";
import { PageTab } from "./PageTab.tsx";

type Tab = "Link" | "Page" | "Picture";

function ShareDialog({ close }: { close(): void }): ReactNode {
  const hasGraph = useFigure(({ figure }) => figure !== undefined);
  const [first, second] = hostedUrl() ? (["Link", "Page"] as const) : (["Page", "Link"] as const);
  const [tab, setTab] = useState<Tab>(useSharing.getState().options.encrypt ? "Page" : first);
  const tabs = (
    <div className="flex gap-0.5 rounded-xl border border-line p-0.5">
      {[first, second, ...(hasGraph ? (["Picture"] as const) : [])].map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === tab}
          className="h-7 rounded-lg px-3 font-medium hover:bg-inset aria-pressed:bg-ink aria-pressed:text-surface"
          onClick={() => setTab(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
  return (
    <Dialog title="Share" tabs={tabs} close={close}>
      {tab === "Link" && <LinkTab showPage={() => setTab("Page")} />}
      {tab === "Page" && <PageTab />}
      {tab === "Picture" && <PictureTab />}
    </Dialog>
  );
}

export function ShareButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);

  function show(): void {
    refreshHidden();
    setOpen(true);
  }
  useKeys({ s: show });

  return (
    <>
      <button type="button" className="button button-primary max-sm:px-2" onClick={show}>
        Share
      </button>
      {isOpen && <ShareDialog close={() => setOpen(false)} />}
    </>
  );
}
