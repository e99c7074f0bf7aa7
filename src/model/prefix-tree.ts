interface Branch {
  /** The characters that lead here from the branch above. */
  text: string;
  isEnd: boolean;
  below?: Map<string, Branch>;
}

/** A set of texts that can tell which of them start at a position, however many share their first characters. */
export class PrefixTree {
  private readonly root: Branch = { text: "", isEnd: false };

  add(text: string): void {
    let branch = this.root;
    for (let at = 0; at < text.length; at += branch.text.length) {
      branch.below ??= new Map();
      const first = text.charAt(at);
      const next = branch.below.get(first) ?? { text: text.slice(at), isEnd: false };
      branch.below.set(first, next);
      if (!text.startsWith(next.text, at)) splitAtDifference(next, text, at);
      branch = next;
    }
    branch.isEnd = true;
  }

  /** Where each text of the set that starts at `start` ends, the shortest first. */
  endsFrom(text: string, start: number): number[] {
    const ends: number[] = [];
    let at = start;
    let branch = this.root.below?.get(text.charAt(at));
    while (branch && text.startsWith(branch.text, at)) {
      at += branch.text.length;
      if (branch.isEnd) ends.push(at);
      branch = branch.below?.get(text.charAt(at));
    }
    return ends;
  }
}

function splitAtDifference(branch: Branch, text: string, start: number): void {
  let shared = 0;
  while (branch.text[shared] === text[start + shared]) shared++;
  const lower = { ...branch, text: branch.text.slice(shared) };
  branch.text = branch.text.slice(0, shared);
  branch.isEnd = false;
  branch.below = new Map([[lower.text.charAt(0), lower]]);
}
