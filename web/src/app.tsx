// The page as a whole: the header, the open puzzle, and the dialogs.

import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { EncodingChoice } from "./encoding";
import { type Catalogue, CatalogueContext } from "./gallery/catalogue";
import { Gallery } from "./gallery/gallery";
import { Safekeeping } from "./gallery/safekeeping";
import { Header } from "./header";
import { type Notice, type Offer, Toast } from "./notice";
import { openers } from "./opening";
import { Share } from "./share";
import { Desk } from "./state/desk";
import { useSettings } from "./state/use-settings";
import { hasStoredWork, hasUnsaved } from "./state/storage";
import type { Work } from "./state/work";
import { isForPuzzle, useUndoKeys } from "./undoing";
import { WORDS, WordsContext } from "./words";
import { Workbench } from "./workbench";

export function App({ catalogue }: { catalogue: Catalogue }) {
  const [settings, choose] = useSettings();
  const words = WORDS[settings.language];
  const [desk] = useState(
    () => new Desk({ text: catalogue.text("magic", words), givens: {} }, (text) => catalogue.isBuiltIn(text)),
  );
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  desk.onChange = () => redraw(undefined);
  useUndoKeys(desk);

  // A dialog goes as soon as another puzzle opens, which may want the focus.
  const [called, call] = useState<{ kind: "gallery" | "share"; opened: number } | null>(null);
  const dialog = called?.opened === desk.opened ? called.kind : null;
  const closeDialog = () => call(null);
  const showGallery = () => call({ kind: "gallery", opened: desk.opened });
  // A notice is about the puzzle as it was, and goes when that changes.
  const [notice, setNotice] = useState<
    ({ say: Notice; offer?: Offer } & Pick<Work, "source" | "progress">) | null
  >(null);
  const tell = (say: Notice, offer?: Offer) => setNotice({ ...desk.work, say, offer });
  const { source, progress, mode } = desk.work;
  const [undecoded, askEncoding] = useState<File | null>(null);
  const { pick, followLink, pasteInEditor, pasteOnPage, openFile, openText } = openers(
    { desk, catalogue, words, tell },
    { askEncoding, showGallery },
  );
  const onceDone = (opening: Promise<void>) => void opening.then(closeDialog);

  const [isFollowing, setFollowing] = useState(location.hash !== "");
  useEffect(() => {
    void followLink().then(() => setFollowing(false));
  }, []);

  useLayoutEffect(() => {
    onhashchange = followLink;
    // A tab that was frozen or hidden may have missed what another stored.
    onstorage = desk.reclaim;
    onpagehide = desk.reclaim;
    onbeforeunload = (event) => {
      if (hasUnsaved()) event.preventDefault();
    };
    document.onpaste = (event) => {
      const { target, clipboardData } = event;
      const text = clipboardData?.getData("text") ?? "";
      const isIn = (part: string) => target instanceof Element && target.closest(part) !== null;
      if (!(isForPuzzle(event) || dialog === "gallery") || isIn(".editor")) return;
      if (text.trim() !== "") onceDone(pasteOnPage(text, isIn(".fields")));
    };
    // Left to itself, the browser would leave the page to show a dropped file.
    document.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    document.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      onceDone(openFile(file));
    };
  });

  useLayoutEffect(() => {
    const text = catalogue.translated(desk.work.source.text, words);
    if (text) desk.keep({ source: { ...desk.work.source, text } }, true);
  }, [words]);

  return (
    <WordsContext.Provider value={words}>
      <CatalogueContext.Provider value={catalogue}>
        <Header
          {...{ settings, choose }}
          onGallery={showGallery}
          onShare={() => call({ kind: "share", opened: desk.opened })}
        />
        <main>
          {hasUnsaved() && (
            <p class="notice" role="alert">
              {words.notSaved}
            </p>
          )}
          {!isFollowing && (
            <Workbench key={desk.opened} desk={desk} onNotice={tell} onBoard={pasteInEditor} />
          )}
          {notice?.source === source && notice.progress === progress && (
            <Toast say={notice.say} offer={notice.offer} onClose={() => setNotice(null)} />
          )}
        </main>
        <footer>
          {hasStoredWork() && dialog !== "gallery" && <Safekeeping />}
          {words.privacy} <a href="licences.txt">{words.licences}</a>
        </footer>
        {dialog === "gallery" && (
          <Gallery
            onPick={(text) => onceDone(pick(text))}
            onFile={(file) => onceDone(openFile(file))}
            onResume={(piece) => desk.open(piece, piece.mode)}
            onDiscard={desk.onChange}
            onClose={closeDialog}
          />
        )}
        {dialog === "share" && <Share source={source} isPlayed={mode === "play"} onClose={closeDialog} />}
        {undecoded && (
          <EncodingChoice
            file={undecoded}
            onOpen={(text) => {
              askEncoding(null);
              void openText(text);
            }}
            onClose={() => askEncoding(null)}
          />
        )}
      </CatalogueContext.Provider>
    </WordsContext.Provider>
  );
}
