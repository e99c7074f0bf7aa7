import { remember } from "../../model/collections.ts";
import { SECRET_TOKEN, secretToken } from "../../model/editing.ts";
import type { Range } from "../../model/expression.ts";

/** Shorter secrets would also be found inside other words. */
const MIN_SOUGHT_LENGTH = 4;

function merged(ranges: Range[]): Range[] {
  const result: [number, number][] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

/** Puts a numbered token in the place of each secret, and back. The editor and the browser's storage get only tokens. */
export class Veil {
  private readonly numbers = new Map<string, number>();
  private readonly secrets: string[] = [];

  /** Each line of a secret has a token of its own, so that lines keep their numbers. */
  cover(text: string, ranges: Range[]): string {
    let [result, copied] = ["", 0];
    // A text that reads like a token must come back as itself.
    const alike = Array.from(
      text.matchAll(SECRET_TOKEN),
      ({ index, 0: token }): Range => [index, index + token.length],
    );
    for (const [start, end] of merged([...ranges, ...alike])) {
      result += text.slice(copied, start) + text.slice(start, end).replace(/\S.*/g, (line) => this.tokenOf(line));
      copied = end;
    }
    return result + text.slice(copied);
  }

  /** Covers a changed text. Its unchanged lines are covered as they were, and the others wherever those secrets stand. */
  coverLike(covered: string, text: string, secretsIn: (line: string) => Range[]): string {
    const lines = new Map(covered.split("\n").map((line) => [this.uncover(line), line]));
    const secrets = Array.from(covered.matchAll(SECRET_TOKEN), ([token]) => this.uncover(token));
    const placesIn = (line: string): Range[] =>
      secrets.flatMap((secret): Range[] => {
        const at = secret.length < MIN_SOUGHT_LENGTH ? line.indexOf(`"${secret}"`) + 1 || -1 : line.indexOf(secret);
        return at < 0 ? [] : [[at, at + secret.length]];
      });
    return text
      .split("\n")
      .map((line) => lines.get(line) ?? this.cover(line, [...placesIn(line), ...secretsIn(line)]))
      .join("\n");
  }

  uncover(text: string): string {
    return text.replace(SECRET_TOKEN, (token, number) => this.secrets[number - 1] ?? token);
  }

  /** The offset in a covered text of an offset in the uncovered one. */
  coveredOffset(covered: string, offset: number): number {
    let shift = 0;
    for (const { index, 0: token } of covered.matchAll(SECRET_TOKEN)) {
      if (index + shift >= offset) break;
      shift += this.uncover(token).length - token.length;
    }
    return offset - shift;
  }

  private tokenOf(secret: string): string {
    return secretToken(remember(this.numbers, secret, () => this.secrets.push(secret)));
  }
}
