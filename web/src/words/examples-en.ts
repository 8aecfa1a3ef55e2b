// The built-in puzzles in English.

export interface ExampleWords {
  title: (name: string, title: string) => string;
  /** A comment in a puzzle's text; undefined to leave it out. */
  comment: (comment: string) => string | undefined;
  /** By puzzle, the rules for which the library has no words. Each line is one instruction. */
  rules: Partial<Record<string, string>>;
}

const TITLES: Partial<Record<string, string>> = {
  sudoku: "Sudoku",
  "nine-palaces": "Complete a 3×3 magic square",
  binairo: "Binairo",
  signpost: "Signpost",
};

export const englishExamples: ExampleWords = {
  // A contest problem's title opens with its Chinese name.
  title: (name, title) =>
    TITLES[name] ?? title.replace(/^\p{Script=Han}[^:]*: (.)/u, (_all, first: string) => first.toUpperCase()),
  comment: (comment) => comment,
  rules: {
    binairo: "No three cells side by side, across or down, hold the same number.",
    associative:
      "Two cells that are opposite through the centre add up to the least number plus the greatest.",
    costas:
      "The differences between neighbours, right minus left, are all different. So are those between cells two apart, three apart, and so on.",
    "exclusive-square": "The square of the number ABCDEF has none of its six digits.",
    cube: "The four numbers on each face of the cube add up to the same total.",
    langford: "In each column, the lower number is the upper number plus the number of the column plus 1.",
    "largest-square": "Read from left to right, the digits make a square number.",
    queens:
      "Each cell stands for a row of a chessboard, and its number is the column of that row's queen.\nNo two queens may be on one diagonal.",
    stamps: "The cells that hold a 1 must join along their sides into one piece.",
  },
};
