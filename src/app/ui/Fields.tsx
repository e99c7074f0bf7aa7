import type { ReactNode } from "react";

export const FIELD =
  "h-8 w-full min-w-0 rounded-lg border border-line-strong bg-surface px-2.5 text-ink placeholder:text-muted";

interface CheckProps {
  checked: boolean;
  disabled?: boolean;
  set(checked: boolean): void;
  children: ReactNode;
}

export function Check({ checked, disabled, set, children }: CheckProps): ReactNode {
  return (
    <label className="flex w-fit items-center gap-2 py-0.5 has-enabled:cursor-pointer has-disabled:text-muted">
      <input
        type="checkbox"
        className="size-3.5 shrink-0 accent-accent"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => set(target.checked)}
      />
      <span>{children}</span>
    </label>
  );
}
