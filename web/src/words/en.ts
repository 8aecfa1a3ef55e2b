// Everything that the page says in English. zh.ts has the same shape.

import type { Flaw } from "../engine/protocol";
import { englishExamples } from "./examples-en";
import { figures, roughly } from "./numbers";

const amount = (count: bigint | number, one: string, many = `${one}s`) =>
  `${figures(count)} ${Number(count) === 1 ? one : many}`;

const FLAWS: Record<Flaw, string> = {
  unreadable: "its rules have a mistake",
  noSolution: "it has no solution",
  several: "it has more than one solution",
  undecided: "its solutions are not known",
};

export const en = {
  language: "en" as "en" | "zh",
  tagline: "Exact answers to number puzzles",
  description:
    "Solve, count, explain and print magic squares, sudoku and other number puzzles, in your browser.",
  otherLanguage: "中文",
  darkTheme: "Dark colours",
  close: "Close",
  loadFailed: "The solver could not be loaded. Reload the page, or try a newer browser.",
  privacy: "Everything runs in your browser. Nothing that you type is sent anywhere.",
  licences: "Licences",
  manual: "Manual",
  manualFile: "manual.html",
  notSaved:
    "This browser will not store your latest work, which lasts only while this page is open. Delete some of your puzzles in the gallery, or share a link to keep it.",
  causeAndHint: (cause: string, hint?: string) => (hint ? `${cause}; ${hint}` : cause),
  activity: "Activity",
  modes: { play: "Play", make: "Make" },
  cannotPlay: "Only a puzzle whose rules can be read and whose figure can be drawn can be played.",
  undo: "Undo",
  redo: "Redo",

  gallery: "Gallery",
  galleryTitle: "Pick a puzzle",
  audiences: {
    school: "For school",
    newspaper: "Newspaper puzzles",
    contest: "Contest problems",
    research: "For research",
  },
  examples: englishExamples,
  ownPuzzles: "Your puzzles",
  showAll: (count: number) => `Show all ${figures(count)}`,
  entered: (count: number, open: number) => `${figures(count)} of ${figures(open)} filled in`,
  wasSolved: "✓ Solved",
  date: (date: Date) => date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
  goOn: "Go on",
  startAfresh: "Start afresh",
  delete: (title: string) => `Delete ${title}`,
  restore: (title: string) => `Bring back ${title}`,
  newPuzzle: "Write a new one",
  openFile: "Open a file",
  fileTooLarge: "That file is larger than a puzzle may be (2 MB).",
  fileUnreadable: "That file could not be read.",
  encodingTitle: "Choose the file's encoding",
  notUtf8:
    "That file could not be read: it is not all UTF-8 text. Choose the encoding in which it was saved, and check that it looks right.",
  encoding: "Encoding",
  /** By their labels in the WHATWG Encoding Standard. */
  encodings: {
    "utf-8": "UTF-8",
    gb18030: "Simplified Chinese (GBK)",
    big5: "Traditional Chinese (Big5)",
    "windows-1252": "Western European (Windows-1252)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    shift_jis: "Japanese (Shift JIS)",
    "euc-kr": "Korean (EUC-KR)",
    "utf-16le": "UTF-16 LE",
    "utf-16be": "UTF-16 BE",
  },
  decoded: "The file's text",
  open: "Open",
  mayBeErased:
    "This browser may erase your puzzles and counts by itself, as Safari does after a week without a visit.",
  saveBackup: "Save a backup",
  backupName: "loshu backup",
  restoreBackup: "Restore a backup",
  restored: (added: number, present: number) => {
    if (added > 0) return `The backup has brought ${amount(added, "puzzle")} back to the gallery.`;
    return present > 0
      ? "Every puzzle in that backup is in the gallery already."
      : "That backup holds no puzzles.";
  },
  partlyRestored: (added: number, refused: number) =>
    `The backup has brought ${amount(added, "puzzle")} back. This browser has no room for ${figures(refused)} more, so keep the file.`,
  showRestored: "Show them",
  backupFaults: {
    damaged: "That backup is damaged or cut short, so nothing was restored.",
    newer: "That backup is from a later version of the page, so it was not opened.",
    tooLarge: "That file is larger than a backup may be (50 MB).",
  },
  foreignFile: "That file is not a puzzle, a board or a backup. A spreadsheet must be saved as CSV first.",
  emptyFile: "That file is empty.",
  notPasted: "What was pasted is not a puzzle, a board, a link or a game ID that can be read.",
  openAsRules: "Open it in the editor",
  sudoku: "Sudoku",
  sudokuUnreadable: "That was not read as a sudoku:",
  inLine: (line: number, cause: string) => `in line ${line}, ${cause}`,
  resized: (name: string, size: string) => `The size ${name} is now ${size}, to fit the board.`,
  openIn: (title: string) => `Open it in “${title}”`,
  boardClashes: "With these rules, the board has no solution. As a plain sudoku it has one.",
  openAsSudoku: "Open as a sudoku",
  boardUnreadable: "That was not read as a board:",
  pasteAnywhere: "Or paste a board, a game ID from Simon Tatham's puzzles, or an f-puzzles link.",
  /** By the titles that the library gives to imported puzzles. */
  games: new Map<string, string>(),
  notImported: "That puzzle was not opened:",
  readAsSudoku: "The board was read as a sudoku. Any puzzle of your own that it replaced is in the gallery.",
  givensReplaced: "The board has replaced the puzzle's own givens.",
  givensLeft: "These are new rules, so the numbers that you typed stay with the old ones, in the gallery.",
  untitled: "Untitled puzzle",

  share: "Share",
  shareTitle: "Share this puzzle",
  shareNote:
    "The link itself holds the rules and the givens, but not what a player has filled in. Nothing is uploaded.",
  shareToPlay: "Open it to play, with the answer hidden",
  unfitToPlay: {
    unreadable: "The rules have a mistake, so nobody can play this puzzle yet.",
    noSolution: "This puzzle has no solution, so a player cannot finish it.",
    several: "This puzzle has more than one solution, so a player will have to guess.",
    undecided: "It is not known whether this puzzle has exactly one solution.",
  },
  openInSudokuPad: "Open in SudokuPad",
  sudokuPadNote: "Another site, which gets the puzzle only if you follow this link.",
  notForSudokuPad: "This puzzle cannot go to SudokuPad:",
  link: "Link",
  copy: "Copy",
  copied: "Copied",
  copyByHand: "The browser would not copy it. Select the link and copy it yourself.",
  linkFaults: {
    damaged: "This link is damaged or cut short, so it was not opened. Ask for it again.",
    newer: "This link is for another version of the page, so it was not opened.",
    tooLarge: "This link holds more than a puzzle may, so it was not opened.",
  },

  answer: "Answer",
  verdicts: { none: "No solution", unique: "Unique", several: "Several" },
  uniqueUpToSymmetry: "Unique up to symmetry",
  why: "Why?",
  withTyped: (count: number) =>
    `This takes in the ${count === 1 ? "number" : amount(count, "number")} that you typed into the figure.`,
  solutionsAfter: (count: bigint): string => (count === 1n ? "solution" : "solutions"),
  classes: (total: bigint) => `Symmetric ones count as one; ${figures(total)} in all.`,
  searching: "Searching…",
  counting: "Counting…",
  working: "Working…",
  undecided: "Undecided",
  unfinished: "The count is not finished",
  atLeast: (count: bigint) => `At least ${figures(count)}, perhaps many more.`,
  countAll: "Count them all",
  countOn: "Carry on counting",
  progress: "Progress",
  onCores: (workers: number) => `on ${amount(workers, "core")}`,
  timeLeft: (time: string) => `about ${time} left`,
  timeLeftUnknown: "time left not yet known",
  duration: (value: number, unit: "millisecond" | "second" | "minute" | "hour" | "day" | "year") =>
    unit === "millisecond"
      ? `${roughly(value)} ms`
      : `${roughly(value)} ${unit}${roughly(value) === "1" ? "" : "s"}`,
  stop: "Stop",
  stopped: "Stopped before the answer was known.",
  keepGoing: "Search with no time limit",
  failed: "The solver broke down, and there is no answer. It may have run out of memory.",
  best: (value: string) => `Best value: ${value}`,
  bestCount: (count: bigint) =>
    count === 1n ? "Only one solution reaches it." : `${figures(count)} solutions reach it.`,
  bestCountPending: "Counting the best solutions…",
  bestPending: "Looking for the best solution…",
  faulty: "The rules have a mistake",
  empty: "Write a puzzle, or pick one from the gallery",
  showMistake: "Show me",

  figure: "Figure",
  show: "What the figure shows",
  views: { puzzle: "Puzzle", possible: "Possible", solution: "Solution" },
  typeHere: "Choose a cell and type a number, or paste a whole board.",
  oneOfSeveral: "This is one of several solutions. The Solutions tab has the others.",
  bestOfSeveral: "This is the best of several solutions.",
  clashes: {
    outside: (value: string) => `${value} is not one of the numbers for its cell.`,
    repeated: (value: string) => `${value} is repeated where it may not be.`,
    broken: (): string => "The marked numbers break a rule.",
  },
  drawing: {
    draw: "Draw",
    invitation: "Type a number in a cell, paste a board, or drag across cells to draw a clue.",
    howTo: "Tap or drag across the cells of a clue, or tap beside a row or a column.",
    bar: "The selected cells",
    selected: (count: number) => `${amount(count, "cell")} selected`,
    nthSelected: (order: number) => `Selected, number ${order}`,
    kind: "Kind of clue",
    label: "Label",
    add: "Add",
    change: "Change",
    reverse: "Reverse its direction",
    remove: "Delete the clue",
    cancel: "Deselect",
    notDrawn: (label: string) =>
      label ? `The clue labelled ${label} was not drawn.` : "The clues were not changed.",
    madeByLoop: (line: number) =>
      `A \`for\` makes this clue, on line ${line} of the rules, so it cannot be changed alone. Change the loop there.`,
    cluesHere: "Clues on the chosen cell",
    needless: "Unneeded clues",
    needlessPending: "Trying the puzzle without each clue…",
    needlessWithoutSolution: "A puzzle with no solution cannot tell which clues it needs.",
    needlessFound: (count: number) =>
      count === 0
        ? "Every clue is needed."
        : count === 1
          ? "The lit clue can go, and the solutions stay the same."
          : `Any one of these ${figures(count)} lit clues can go, and the solutions stay the same.`,
  },
  shaping: {
    newFigure: "Draw a figure",
    starter: "title My figure\nfigure:\n  a\n",
    cells: "Add or remove cells",
    holes: "Holes",
    howToCells: "Choose a dot to put a cell there, or a cell to remove it. The lines come next.",
    howToHoles: "Choose a cell to make it a hole, or a hole to make it a cell.",
    howToCurves: "Choose the cells of a line or a circle, one after another.",
    done: "Done",
    makeHoles: (count: number): string => (count === 1 ? "Make it a hole" : "Make them holes"),
    removeCells: (count: number): string => (count === 1 ? "Remove the cell" : "Remove the cells"),
    addCurve: { line: "Line", circle: "Circle", area: "Area" },
    removeCurve: (kind: "line" | "circle" | "area", cells: string) => `Remove the ${kind} ${cells}`,
    equalSums: "Give them all the same sum",
    unchanged: "The figure was not changed:",
  },
  pad: "Number pad",
  size: (name: string) => `Size ${name}`,
  decrease: (label: string) => `${label}: one less`,
  increase: (label: string) => `${label}: one more`,
  constantStays: (name: string) => `${name} was not changed.`,
  possiblePending: "Working out what each cell can take…",
  canTake: (cell: string) => `${cell} can take`,
  fixed: (cell: string) => `${cell} is set in the rules.`,
  erase: "Erase",
  clearGivens: "Clear my numbers",
  saveSvg: "Save SVG",
  tooLargeToDraw: "This figure is too large to draw here.",
  gridCell: (row: number, column: number) => `Row ${row}, column ${column}`,
  cell: (index: number) => `Cell ${index}`,
  box: (index: number) => `Box ${index}`,
  sign: (index: number) => `Sign ${index}`,
  brackets: "Brackets",

  pencil: "Pencil",
  pencilled: (marks: string[]) => `Pencil marks: ${marks.join(", ")}`,
  check: "Check",
  shortHint: "Hint",
  nextReason: "Next reason",
  previousReason: "Back",
  lastReason: "Skip to the end",
  reasonOf: (reason: number, reasons: number) => `Reason ${reason} of ${reasons}`,
  playKeys: "The arrow keys move, P takes up the pencil, H gives a hint, and Ctrl+Z undoes.",
  partingMarks: "A comma or a pause parts two marks.",
  howToShade:
    "Tap a cell to shade it, again to cross it out, and again to empty it. Crosses are only for you.",
  hand: "Cards and signs",
  newHand: "New hand",
  notWithoutBrackets: "That is not it yet. Try brackets, or change a number or a sign.",
  onlyBrackets: "All right so far. Now choose the brackets.",
  finished: "Solved! Every rule holds.",
  notYet: "Every cell is filled, but something is wrong. Check shows what.",
  unsolvable: "This puzzle has no solution. Choose Make to see why.",
  mistakes: (count: number) =>
    `${count === 1 ? "The marked number is" : `The ${count} marked numbers are`} wrong.`,
  offTheBest: (count: number) =>
    `No rule is broken, but the best solution does not have the marked ${count === 1 ? "number" : "numbers"}.`,
  outdone: {
    byLarger: "Every rule holds, but this is not the largest there is.",
    bySmaller: "Every rule holds, but this is not the smallest there is.",
  },
  rubOut: "Rub out",
  soFarRight: (entered: number, left: number) =>
    `${entered > 0 ? "All right so far." : "Nothing is filled in yet."} ${amount(left, "cell")} to go.`,
  another: "Another like this",
  sameLevel: "Same difficulty",
  noOther: "No other puzzle was found. There are more in the gallery.",
  noOtherOfLevel: "No other puzzle of that difficulty was found.",

  tools: "Tools",
  tabs: {
    rules: "Rules",
    solutions: "Solutions",
    explain: "Explain",
    search: "Search",
    worksheet: "Worksheet",
  },
  needsPuzzle: "This needs a puzzle whose rules can be read.",

  editor: "The puzzle's rules",
  placeholder:
    "Type or paste a puzzle, such as SEND + MORE = MONEY, a sudoku, a game ID or an f-puzzles link",
  controlCharacter: "Control character",
  place: (line: number, column: number) => `Line ${line}, column ${column}`,
  saveText: "Save as a file",
  savedWithoutGivens: "The rules were saved without the numbers in the figure, which stay on this page.",
  guide: "How to write a puzzle",
  wholeLanguage: "The whole language, in the manual",
  guideRows: {
    numbers: "Each is used once, unless you add `repeat`.",
    figure: "Or row, ring, triangle, pyramid, hexagon, star.",
    sums: "These lines all add up to the same.",
    distinct: "No number repeats in a row.",
    blocks: "Nor in a box of 2 by 2, as in a sudoku.",
    pairs: "A rule for each pair of neighbours.",
    cell: "A rule about single cells, by row and column.",
    letters: "Each letter is a different digit.",
    boxes: "Each box is a cell of its own.",
    signs: "Each circle takes a sign. `any brackets` allows brackets.",
    clues: "A clue that is drawn. Or thermo, arrow, greater, skyscraper and more.",
    symmetry: "Turned and mirrored ones count as one.",
    best: "Look for the best solution.",
    drawing: "A grid with a given, empty cells and a hole.",
    ownFigure: "A figure of your own. Each cell stands where you write it.",
    lines: "Its lines, with the same sum. Or `circles`, `areas`.",
    ownClue: "A kind of clue of your own.",
  },

  inOrder: "In increasing order",
  goTo: "Go to",
  solution: (number: number) => `Solution ${figures(number)}`,
  range: (first: number, last: number, count?: bigint) =>
    `${figures(first)}–${figures(last)}${count === undefined ? "" : ` of ${figures(count)}`}`,
  pages: { first: "First page", previous: "Previous page", next: "Next page", last: "Last page" },
  noSolutions: "There is no solution to show.",
  pastTheEnd: "There are not that many solutions.",

  explainIntro: "See how a person would reason it out. The cells that matter light up in the figure.",
  hint: "Give me a hint",
  nextHint: "Next hint",
  freeChoice: (cell: string, value: string) =>
    `More than one solution is still open, so you may choose. ${cell} can be ${value}.`,
  bestChoice: (cell: string, value: string) =>
    `The rules force no number here. In the best solution, ${cell} is ${value}.`,
  symmetryApart:
    "The count takes symmetric solutions as one. An explanation tells them apart, so it sees more.",
  explainAll: "Explain it all",
  fillIn: "Fill it in",
  addSettling: (givens: number) => (givens === 1 ? "Add this given" : `Add these ${figures(givens)} givens`),
  steps: "Steps",
  stepOf: (step: number, steps: number) => `Step ${step} of ${steps}`,
  previousStep: "Previous step",
  nextStep: "Next step",
  level: "Difficulty",
  levels: { easy: "Easy", medium: "Medium", hard: "Hard" },

  searchIntro:
    "Watch a computer place numbers and back out. The sooner it sees a dead end, the less it tries.",
  ways: "Ways of pruning",
  play: "Play",
  pause: "Pause",
  restart: "Start again",
  speed: "Speed",
  tried: "Numbers placed",
  deadEnds: "Dead ends",
  found: "Solutions",
  ready: "Press Play, or go step by step.",
  placed: (cell: string, value: string) => `${cell}: try ${value}.`,
  removed: (cell: string) => `${cell}: take it back.`,
  cut: (rule: string) => `Dead end: ${rule}`,
  cutBy: (values: string[], touch: boolean, rule: string) =>
    touch
      ? `Dead end: ${values.join(" and ")} touch, which breaks ${rule}`
      : `Dead end: with ${values.join(", ")} in place, this fails: ${rule}`,
  solved: "A solution!",
  searchOver: "The search is over.",
  filmOver: "The search goes on, but only its start is shown here.",
  nodes: (count: string) => `${count} ${count === "1" ? "number" : "numbers"} placed`,
  engineNodes: (count: string) =>
    `${count} ${count === "1" ? "guess" : "guesses"}, apart from forced numbers`,
  engineDiffers:
    "Here each number is placed and counted, even a forced one. The engine itself counts only its guesses, and saves some by symmetry and by remembering, so its count below is another.",

  estimateNote: "The bars go by powers of ten. ≈ marks an estimate, where a search would take too long.",

  worksheetIntro: "Make puzzles from these rules, each with exactly one solution, and an answer key.",
  sheetTitle: "Heading",
  sheetHeading: "Number puzzles",
  sheetRules: "The other rules, in your own words",
  ownWordsReplace: "What you write here is printed in place of the formulas.",
  wordsCover: {
    some: "There are rules that these words were not written for. They are printed as formulas.",
    others: "A rule has changed since you wrote these words, so they are not printed.",
  },
  wordsCoverAll: "My words cover all the rules",
  sheetStays: "The earlier sheet is still shown.",
  afresh: "Leave out this puzzle's givens",
  newClues: "Give each puzzle new clues and givens",
  oneAnswer: (hasGivens: boolean): string =>
    hasGivens
      ? "All these puzzles have the same answer. Leave out this puzzle's givens to get different ones."
      : "All these puzzles have the same answer, and differ only in what is given.",
  earlierSheet: "This sheet was made before the puzzle was last changed.",
  remadeSheet:
    "An earlier version of the page stored only this sheet's settings. Its puzzles may differ from any that you printed then.",
  sheetKind: "What is on the worksheet",
  sheetKinds: { generated: "New ones like this", collected: "My own" },
  collectionIntro:
    "Choose among the open puzzle and your others. They are printed in that order, with an answer key.",
  sheetIsFull: "A worksheet holds no more puzzles.",
  leftOut: (puzzle: string, flaw: Flaw) => `${puzzle} is left off the sheet: ${FLAWS[flaw]}.`,
  quotedTitle: (title: string) => `“${title}”`,
  puzzleNumbered: (number: number) => `Puzzle ${number}`,
  levelSet: (levels: string[]) =>
    levels.length > 1 ? `${levels[0] ?? ""} to ${levels.at(-1)?.toLowerCase() ?? ""}` : (levels[0] ?? "Any"),
  levelFellShort: (level: string, made: number) =>
    `Too few ${level.toLowerCase()} puzzles were found, so the set ends there, with ${amount(made, "puzzle")}.`,
  sheetCaption: (level: string, rating: number | null) =>
    level.toLowerCase() + (rating === null ? "" : `, rating ${rating}`),
  clueSizes: { fewest: "Smallest clue", most: "Largest clue" },
  usualSize: "As usual",
  cellCount: (count: number) => amount(count, "cell"),
  perPage: "On each page",
  asManyAsFit: "All that fit",
  atMost: (count: number) => (count === 1 ? "1" : `Up to ${count}`),
  nameLine: "Name and date",
  amount: "Puzzles",
  generate: "Make a worksheet",
  generateAgain: "Make another",
  print: "Print",
  saveHtml: "Save HTML",
  preview: "Worksheet preview",
  shortfalls: {
    noSolution: () => "This puzzle has no solution, so no worksheet can be made from it.",
    exhausted: (made: number) =>
      `These rules and givens allow ${made === 0 ? "no puzzle" : `only ${amount(made, "puzzle")}`} of that difficulty.`,
    hiddenGiven: () => "A worksheet cannot show given brackets. Leave out this puzzle's givens.",
    gaveUp: (made: number) =>
      `${made === 0 ? "No puzzle" : `Only ${amount(made, "puzzle")}`} of that difficulty could be found.`,
  },
};

export type Words = typeof en;
