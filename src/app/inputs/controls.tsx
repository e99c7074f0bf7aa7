import type { ReactNode } from "react";
import { type Item, isFolder, type Role } from "../../model/input-set.ts";
import { visible } from "../../report/phrase.ts";
import { SMALL_BUTTON } from "../review/Notes.tsx";
import { pickedInFolder } from "../start/dropped.ts";
import { addInputs, changeInput, removeInput } from "../state/inputs.ts";
import { Icon } from "../ui/Icon.tsx";
import type { PickedFile } from "../worker/protocol.ts";

export const SELECT = "h-7 max-w-full rounded-lg border border-line-strong bg-surface px-1.5 text-ink text-xs";

interface PickerProps {
  label: string;
  takesFolder?: boolean;
  given?: Parameters<typeof addInputs>[1];
  children: ReactNode;
}

export function Picker({ label, takesFolder = false, given, children }: PickerProps): ReactNode {
  return (
    <label className="button relative h-7 cursor-pointer px-2 text-xs outline-accent has-focus-visible:outline-2">
      {children}
      <input
        type="file"
        multiple
        aria-label={label}
        className="sr-only"
        ref={(input) => {
          if (input) input.webkitdirectory = takesFolder;
        }}
        onChange={({ target }) => {
          addInputs(pickedInFolder([...(target.files ?? [])]), given);
          target.value = "";
        }}
      />
    </label>
  );
}

const ROLES: [Role, string][] = [
  ["plan", "A stack of its own"],
  ["source", "Source"],
  ["earlier", "Earlier configuration"],
];

export function RoleMenu({ item }: { item: Item<PickedFile> }): ReactNode {
  const roles = ROLES.filter(([role]) => role !== "plan" || !isFolder(item));
  return (
    <select
      aria-label={`Use ${visible(item.name)} as`}
      className={`${SELECT} w-24`}
      value={item.role ?? ""}
      onChange={({ target }) => changeInput(item.id, { role: roles.find(([role]) => role === target.value)?.[0] })}
    >
      <option value="">{item.role ? "Let whyplan decide" : "Use as…"}</option>
      {roles.map(([role, name]) => (
        <option key={role} value={role}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Remove({ item }: { item: Item<PickedFile> }): ReactNode {
  const label = `Remove ${visible(item.name)}`;
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={SMALL_BUTTON}
      onClick={() => removeInput(item.id)}
    >
      <Icon name="close" />
    </button>
  );
}
