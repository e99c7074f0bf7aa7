import { type ReactNode, useState } from "react";
import { pickedInFolder } from "../start/dropped.ts";
import { addEarlier, useOpenSession } from "../state/session.ts";
import { Dialog } from "../ui/Dialog.tsx";

function Picker({ isFolder, children }: { isFolder?: boolean; children: ReactNode }): ReactNode {
  return (
    <label className="button cursor-pointer outline-accent has-focus-visible:outline-2">
      {children}
      <input
        type="file"
        className="sr-only"
        ref={(input) => {
          if (input) input.webkitdirectory = isFolder ?? false;
        }}
        onChange={({ target }) => {
          target.closest("dialog")?.close();
          addEarlier(pickedInFolder([...(target.files ?? [])]));
        }}
      />
    </label>
  );
}

/** The way to proof. A link or a page has no plan to analyse again, so its reader is told what to ask for. */
export function AddEarlier(): ReactNode {
  const { canReveal: hasPlan, readFrom } = useOpenSession().summary;
  const [isOpen, setOpen] = useState(false);
  if (!hasPlan || !readFrom) {
    return (
      <p className="text-muted">
        For proof, make this review again with <code>--base REF</code> or <code>--before DIR</code>.
      </p>
    );
  }
  if (readFrom.lacksSource) {
    return (
      <p className="text-muted">
        For proof, open the saved plan or drop the .tf files, and then add the earlier configuration.
      </p>
    );
  }
  return (
    <>
      <button type="button" className="link text-left" onClick={() => setOpen(true)}>
        Add the earlier configuration for proof
      </button>
      {isOpen && (
        <Dialog title="Add the earlier configuration" close={() => setOpen(false)}>
          <p>
            With the configuration as it was before this change, whyplan proves which edited line causes each change,
            and shows the edits that change nothing. The files do not leave your browser.
          </p>
          <div className="mt-3 flex flex-wrap gap-2">
            <Picker isFolder>Choose the root module's earlier folder</Picker>
            <Picker>Choose an earlier saved plan</Picker>
          </div>
        </Dialog>
      )}
    </>
  );
}
