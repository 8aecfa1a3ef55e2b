import { Button, Icon } from "./controls";
import type { Settings } from "./state/settings";
import { useWords } from "./words";

interface Props {
  settings: Settings;
  choose: (change: Partial<Settings>) => void;
  onGallery: () => void;
  onShare: () => void;
}

export function Header({ settings, choose, onGallery, onShare }: Props) {
  const words = useWords();
  const other = settings.language === "en" ? "zh" : "en";
  const isDark = settings.theme === "dark";
  return (
    <header>
      <div class="brand">
        <img src="icon.svg" alt="" width={32} height={32} />
        <span class="name">loshu</span>
        <span class="tagline">{words.tagline}</span>
      </div>
      <Button primary icon="gallery" label={words.gallery} onClick={onGallery} />
      <Button compact icon="share" label={words.share} onClick={onShare} />
      <a class="button quiet compact" href={words.manualFile} target="_blank" title={words.manual}>
        <Icon name="book" />
        <span>{words.manual}</span>
      </a>
      <span lang={other}>
        <Button
          quiet
          label={words.otherLanguage}
          onClick={() => {
            choose({ language: other });
          }}
        />
      </span>
      <Button
        quiet
        bare
        icon="moon"
        label={words.darkTheme}
        pressed={isDark}
        onClick={() => {
          choose({ theme: isDark ? "light" : "dark" });
        }}
      />
    </header>
  );
}
