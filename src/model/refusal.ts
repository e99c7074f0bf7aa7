/** Input that whyplan will not read. Front ends show `message`, then `advice`, then `commands` ready to copy. */
export class Refusal extends Error {
  readonly advice: string;
  readonly commands: string[];

  /** `message` says what the input is and `advice` what to do next. Both are sentences that quote no value. */
  constructor(message: string, advice = "", commands: string[] = []) {
    super(message);
    this.name = "Refusal";
    this.advice = advice;
    this.commands = commands;
  }
}

export class SyntaxRefusal extends Refusal {
  readonly at: { file: string; line: number };

  constructor(at: SyntaxRefusal["at"]) {
    super(`There is a syntax error at ${at.file}:${at.line}.`, "Correct it, and try again.");
    this.at = at;
  }
}
