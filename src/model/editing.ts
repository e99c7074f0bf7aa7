// What the app's editor and its worker pass between them. Each text has a token in the place of each secret.

/** Holds the root variables that no file sets. It is in no folder, and stands for the `-var` options. */
export const VARIABLES_FILE = "command-line.tfvars";

export const SECRET_TOKEN = /‹secret (\d+)›/g;
export const secretToken = (number: number): string => `‹secret ${number}›`;
export const hasToken = (text = ""): boolean => text.search(SECRET_TOKEN) >= 0;

export interface EditorFile {
  /** From the root module's folder. */
  path: string;
  /** Empty for a file that only the earlier configuration has. */
  text: string;
  /** Set where the earlier configuration has another text. Empty for a new file. */
  earlier?: string;
  /** `installed`: `init` wrote it. `unused`: a variable file that the plan was not made with. */
  kind?: "installed" | "unused";
}

/** What a reader tries out. */
export interface Edits {
  /** The text of each changed file, by its path. */
  files: Record<string, string>;
  /** Instances, as for `-replace`. */
  replace: string[];
}

export const NO_EDITS: Edits = { files: {}, replace: [] };

export const hasEdits = ({ files, replace }: Edits): boolean => Object.keys(files).length + replace.length > 0;
