import { Button, Quoting } from "./controls";
import type { Fault, Reply, Worded } from "./engine/protocol";
import { useWords, type Words } from "./words";

/** Put into words only when it is shown, since the language may change. */
export type Notice = (words: Words) => string;

export const describe = ({ message, hint }: Fault, words: Words) =>
  words.causeAndHint(message[words.language], hint?.[words.language]);

/** What did not happen, with the reason if the input is at fault. */
export function explained(failure: string, reply: Reply<unknown>, words: Words) {
  return reply.state === "refused" ? `${failure} ${describe(reply.fault, words)}` : failure;
}

/** The library's notes, a line each, under any `first` words. */
export function withNotes(notes: Worded[], first?: Notice): Notice | undefined {
  if (!first && notes.length === 0) return undefined;
  return (words) => [first?.(words) ?? [], notes.map((note) => note[words.language])].flat().join("\n");
}

/** Something that a notice offers to do. */
export interface Offer {
  label: Notice;
  act: () => void;
}

/** It floats, so that it is seen wherever the page is scrolled to. */
export function Toast({ say, offer, onClose }: { say: Notice; offer?: Offer; onClose: () => void }) {
  const words = useWords();
  return (
    <div class="notice toast" role="alert">
      <span>
        <Quoting text={say(words)} />
      </span>
      {offer && (
        <Button
          label={offer.label(words)}
          onClick={() => {
            onClose();
            offer.act();
          }}
        />
      )}
      <Button quiet bare icon="close" label={words.close} onClick={onClose} />
    </div>
  );
}
