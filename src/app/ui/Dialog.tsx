import { type ReactNode, useId } from "react";
import { Icon } from "./Icon.tsx";
import { Boundary } from "./Status.tsx";

interface DialogProps {
  title: string;
  close(): void;
  /** Stands beside the title. */
  tabs?: ReactNode;
  children: ReactNode;
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

/** Open for as long as it is rendered. It hangs from the top, so that it does not jump as its contents change. */
export function Dialog({ title, close, tabs, children }: DialogProps): ReactNode {
  const titleId = useId();
  return (
    <dialog
      ref={showModal}
      closedby="any"
      aria-labelledby={titleId}
      className="floating mx-auto mt-2 max-h-[calc(100dvh-1rem)] w-140 max-w-[calc(100vw-1rem)] p-4 backdrop:bg-black/40 sm:mt-[7dvh] sm:max-h-[86dvh] sm:p-5"
      onClose={close}
    >
      <div className="mb-3.5 flex items-center gap-4">
        <h2 id={titleId} className="font-bold text-[17px]">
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
