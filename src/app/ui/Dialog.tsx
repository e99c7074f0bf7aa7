import { type ReactNode, useId } from "react";
import { Icon } from "./Icon.tsx";
import { Boundary } from "./Status.tsx";

interface DialogProps {
  title: string;
  close(): void;
  /** Stands beside the title. */
  tabs?: ReactNode;
  isWide?: boolean;
  children: ReactNode;
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

/** Open for as long as it is rendered. It hangs from the top, so that it does not jump as its contents change. */
export function Dialog({ title, close, tabs, isWide, children }: DialogProps): ReactNode {
  const titleId = useId();
  return (
    <dialog
      ref={showModal}
      closedby="any"
      aria-labelledby={titleId}
      className={`floating mx-auto mt-2 max-h-[calc(100dvh-1rem)] max-w-[calc(100vw-1rem)] p-4 font-sans text-[13.5px] backdrop:bg-black/40 sm:mt-[7dvh] sm:max-h-[86dvh] sm:p-5 ${isWide ? "w-300" : "w-140 has-data-roomy:w-190"}`}
      onClose={close}
    >
      <div className="mb-3.5 flex items-center gap-4">
        <h2 id={titleId} className="wrap-anywhere font-bold text-[17px]">
          {title}
        </h2>
        {tabs}
        <button
          type="button"
          aria-label="Close"
          className="ml-auto rounded-md p-1.5 hover:bg-inset"
          onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}
        >
          <Icon name="close" />
        </button>
      </div>
      <Boundary>{children}</Boundary>
    </dialog>
  );
}
