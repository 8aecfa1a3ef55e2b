// A sheet is decided by its order. A new order replaces the stored one only once it has made a puzzle.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Language, Order, Worksheet } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import type { Desk } from "../state/desk";

export const GENERATING_SECONDS = 120;

interface Made {
  order: Order;
  language: Language;
  sheet: Worksheet;
}

export function useSheet(desk: Desk, language: Language) {
  const { order } = desk.work;
  const [wanted, setWanted] = useState<{ order: Order; language: Language } | null>(null);
  const [made, setMade] = useState<Made>();
  const terms = { seconds: GENERATING_SECONDS };

  const attempt = useAnswer(wanted && { topic: "worksheet", ...wanted }, terms);
  useLayoutEffect(() => {
    if (!wanted || !attempt.value?.made) return;
    desk.keep({ order: wanted.order });
    setMade({ ...wanted, sheet: attempt.value });
    setWanted(null);
  }, [attempt.value]);

  // After a reload, or in another language, the stored order's sheet is made again.
  const atHand = made?.order === order && made.language === language ? made.sheet : undefined;
  const again = useAnswer(order && !atHand ? { topic: "worksheet", order, language } : null, terms);
  const stored = atHand ?? again.value;

  return {
    sheet: stored?.made ? stored : undefined,
    /** The latest order's work, while it lasts or if it came to nothing. */
    inquiry: wanted ? attempt : again,
    latest: wanted ? attempt.value : stored,
    isKeptBack: wanted !== null && attempt.state !== "working",
    make: (next: Order) => setWanted({ order: next, language }),
  };
}
