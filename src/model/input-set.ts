// What a user has given whyplan. A review is worked out from the whole set, and never from the last thing added.

import { groupBy } from "./collections.ts";

/** What a user can say that an item is. Without a role, its content decides. */
export type Role = "plan" | "source" | "earlier";

/** One file or folder. A folder's files are named by their paths, which start with its name. */
export interface Item<File extends { name: string }> {
  id: string;
  name: string;
  files: File[];
  /** Counts the drops. It decides only between two plans that say nothing of which came first. */
  drop: number;
  role?: Role;
  /** In a git checkout: the branch to compare with. */
  baseBranch?: string;
}

export interface InputSet<File extends { name: string }> {
  items: Item<File>[];
  /** The names that the user gave, by `StackInputs.key`. */
  names: Record<string, string>;
}

/** An item, or the part of it that `label` names. */
export interface Use {
  item: string;
  label: string;
}

/** What one stack was worked out from. */
export interface StackInputs {
  /** Stays the same while other items come and go. */
  key: string;
  plan?: Use;
  source?: Use;
  earlier?: Use & { branch?: string; branches?: string[] };
  settings?: Use;
  log?: Use;
  /** The plan that this one came after. */
  previous?: Use;
}

export const isFolder = ({ name, files }: Item<{ name: string }>): boolean => files[0]?.name !== name;

/** Each folder is one item, and so is each other file, whatever its name. */
export function itemsOf<File extends { name: string }>(files: File[], drop = 0): Item<File>[] {
  const groups = groupBy(files, (file) =>
    file.name.includes("/") ? file.name.slice(0, file.name.indexOf("/")) : file,
  );
  return Array.from(groups, ([key, own], at) => ({
    id: `${drop}.${at}`,
    name: typeof key === "string" ? key : key.name,
    files: own,
    drop,
  }));
}
