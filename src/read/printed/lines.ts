/** One line of a printed diff. */
export interface DiffLine {
  /** `+`, `-`, `~`, `-/+` and so on, or empty. */
  sign: string;
  text: string;
  /** Where `text` starts. Moving the sign to the first column, as Atlantis does, leaves this as it was. */
  column: number;
}

const SIGN = /^\s*(?:(-\/\+|\+\/-|[-+.]\/[-+.]|<=|[-+~!.])\s+)?/;

export function diffLine(line: string): DiffLine {
  const [start = "", sign = ""] = SIGN.exec(line) ?? [];
  return { sign: sign === "!" ? "~" : sign, text: line.slice(start.length).trimEnd(), column: start.length };
}

/** A position in the lines of a stream. */
export class Lines {
  at = 0;
  private readonly all: readonly string[];

  constructor(all: readonly string[]) {
    this.all = all;
  }

  peek(): string | undefined {
    return this.all[this.at];
  }

  take(): string | undefined {
    return this.all[this.at++];
  }

  since(start: number): readonly string[] {
    return this.all.slice(start, this.at);
  }
}
