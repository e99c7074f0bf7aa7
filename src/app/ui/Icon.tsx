import type { ReactNode } from "react";

const PATHS = {
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "M6 3.5 10.5 8 6 12.5",
  down: "M3.5 6 8 10.5 12.5 6",
  close: "m4 4 8 8m0-8-8 8",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  check: "m3 8.5 3.5 3.5L13 4.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  filter: "M2 4h12M4.5 8h7M6.5 12h3",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0Zm-1.2 3.3L14 14",
  lock: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  warning: "M8 2 1.5 13.5h13zM8 6.5v3m0 2v.01",
  note: "M2.5 3h11v8H7.5l-3 2.5V11h-2z",
  pen: "m3 13 .6-3L11 2.6 13.4 5 6 12.4z",
  download: "M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10",
  out: "M6.5 3.5h-3v9h9v-3M9 3h4v4m0-4L7.5 8.5",
  files: "M2.5 3.5h4M5 8h8.5M5 12.5h8.5M2.5 3.5v9H3M2.5 8H3M9 3.5h4.5",
  home: "M2.5 7.5 8 2.5l5.5 5M4 6.5v7h8v-7",
  leftPane: "M2 3h12v10H2zM6 3v10",
  rightPane: "M2 3h12v10H2zM10 3v10",
  info: "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0ZM8 7.5V11m0-6v.01",
};

export function Icon({ name, className = "" }: { name: keyof typeof PATHS; className?: string }): ReactNode {
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 16 16"
      className={`size-3.5 shrink-0 fill-none stroke-[1.6] stroke-current ${className}`}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Wordmark(): ReactNode {
  return (
    <span className="font-bold tracking-tight">
      why<span className="text-accent">plan</span>
    </span>
  );
}
