// A built-in puzzle's text with a gap for each constant, by which it is known with other values too.

/** Stands for a constant's value. No puzzle has this character. */
export const GAP = "\0";

export class Template {
  private readonly parts: string[];

  constructor(withGaps: string) {
    this.parts = withGaps.split(GAP);
  }

  /** What `text` has in the gaps, if those are numbers and the rest is the same. */
  valuesIn(text: string): string[] | undefined {
    const [first = "", ...others] = this.parts;
    if (!text.startsWith(first)) return undefined;
    const values: string[] = [];
    let rest = text.slice(first.length);
    for (const part of others) {
      const value = /^(-?\d+|\[[-\d, ]+\])/.exec(rest)?.[0];
      if (value === undefined || !rest.startsWith(part, value.length)) return undefined;
      values.push(value);
      rest = rest.slice(value.length + part.length);
    }
    return rest === "" ? values : undefined;
  }

  filled(values: string[]): string {
    return this.parts.map((part, at) => part + (values[at] ?? "")).join("");
  }
}
