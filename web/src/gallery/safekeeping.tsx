// A warning and a backup, for as long as the browser has not promised to keep what the page stores.

import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls";
import { download } from "../download";
import { backupText } from "../state/backup";
import { isLasting } from "../state/storage";
import { useWords } from "../words";

/** In Sweden's way, which is year, month and day, and so sorts. */
const today = () => new Date().toLocaleDateString("sv");

/** The backup is `always` offered, or else only beside the warning. */
export function Safekeeping({ always }: { always?: boolean }) {
  const words = useWords();
  const [isAtRisk, setAtRisk] = useState(false);
  // The promise may be given at any time, so it is looked for after each drawing.
  useEffect(() => {
    void isLasting().then((lasts) => setAtRisk(!lasts));
  });
  if (!isAtRisk && !always) return null;
  return (
    <p class="aside safekeeping">
      {isAtRisk && <span>{words.mayBeErased}</span>}
      <Button
        quiet
        icon="download"
        label={words.saveBackup}
        onClick={() => download(`${words.backupName} ${today()}`, "json", backupText())}
      />
    </p>
  );
}
