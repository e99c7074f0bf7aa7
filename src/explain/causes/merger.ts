/** Union-find. The first of a pair that is joined stands for both. */
export class Merger<Item> {
  private readonly parents = new Map<Item, Item>();

  find(item: Item): Item {
    let top = item;
    for (let parent = this.parents.get(top); parent !== undefined; parent = this.parents.get(top)) top = parent;
    if (top !== item) this.parents.set(item, top);
    return top;
  }

  join(keeper: Item, other: Item): void {
    const [a, b] = [this.find(keeper), this.find(other)];
    if (a !== b) this.parents.set(b, a);
  }
}
