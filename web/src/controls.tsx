// The small parts that the whole page is made of.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Picture, Reply } from "./engine/protocol";
import type { Inquiry } from "./engine/use-answer";
import { isWholeNumber } from "./state/shapes";
import { useWords } from "./words";

/** Strokes on a square of side 20. */
const ICONS = {
  gallery: "M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM11.5 11.5H17V17h-5.5z",
  share: "M10 13V3M6.5 6.5 10 3l3.5 3.5M4 11v6h12v-6",
  download: "M10 3v10M6.5 9.5 10 13l3.5-3.5M4 17h12",
  moon: "M16.5 12A7 7 0 0 1 8 3.5 7 7 0 1 0 16.5 12z",
  close: "M5 5l10 10M15 5 5 15",
  erase: "M7 4.5h10.5v11H7L2.5 10zM10 8l4 4M14 8l-4 4",
  plus: "M10 4v12M4 10h12",
  file: "M2.5 16V4.5h5l2 2h8V16z",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  stop: "M5 5h10v10H5z",
  first: "M5 5v10M14 5l-5 5 5 5",
  previous: "M12.5 5l-5 5 5 5",
  next: "M7.5 5l5 5-5 5",
  last: "M15 5v10M6 5l5 5-5 5",
  bulb: "M8 17.5h4M7.5 14.5V12.3a5 5 0 1 1 5 0v2.2z",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4",
  pencil: "M3 17l1-4L13.5 3.5l3 3L7 16zM11.5 5.5l3 3",
  lasso: "M3 6V3h3M8.5 3h3M14 3h3v3M3 8.5v3M3 14v3h3M10 10l7.5 2.7-3.3 1.5-1.5 3.3z",
  reverse: "M4 7h12M13 4l3 3-3 3M16 13H4M7 10l-3 3 3 3",
  tick: "M3.5 10.5 8 15l8.5-9.5",
  minus: "M4 10h12",
  bin: "M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5 6 17h8l1-11.5",
  book: "M10 5.5V17M10 5.5C8 3.5 5 3.5 2.5 4v11.5C5 15 8 15 10 17c2-2 5-2 7.5-1.5V4C15 3.5 12 3.5 10 5.5z",
  print: "M6 7V3h8v4M6 14H3V7h14v7h-3M6 11.5h8V17H6z",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: keyof typeof ICONS;
  primary?: boolean;
  /** Without a border. */
  quiet?: boolean;
  /** Only the icon is seen. */
  bare?: boolean;
  /** Only the icon is seen on a narrow screen. */
  compact?: boolean;
  /** A double click counts once, since the first click changes what the button does. */
  single?: boolean;
  pressed?: boolean;
  disabled?: boolean;
}

export function Button({ label, onClick, icon, single, pressed, disabled, ...looks }: ButtonProps) {
  const classes = Object.entries(looks).flatMap(([look, on]) => (on ? [look] : []));
  // A button that is really disabled would drop the keyboard's focus.
  return (
    <button
      type="button"
      class={["button", ...classes].join(" ")}
      title={looks.bare || looks.compact ? label : undefined}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={(event) => {
        if (!disabled && !(single && event.detail > 1)) onClick();
      }}
    >
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}

interface NumberFieldProps {
  /** Empty for a field that only takes a number. */
  value: string;
  label?: string;
  placeholder?: string;
  /** A phone's keys for digits have no minus sign. */
  signed?: boolean;
  onNumber: (number: bigint) => void;
}

/** A field that is set only when its value changes, so that drawing the page does not undo typing. */
export function useField(value: string) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = value;
  }, [value]);
  return field;
}

/** What was typed, with the digits and the minus signs of an input method made plain. */
export const plainDigits = (typed: string) =>
  typed
    .normalize("NFKC")
    .replace(/[−–—]+/g, "-")
    .trim();

/** For a whole number. The browser's own field for one drops what an input method types. */
export function NumberField({ value, label, placeholder, signed, onNumber }: NumberFieldProps) {
  function commit(field: HTMLInputElement, step: bigint) {
    const typed = plainDigits(field.value);
    // If the number is taken, it comes back as the value.
    field.value = value;
    if (isWholeNumber(typed)) onNumber(BigInt(typed) + step);
  }
  return (
    <input
      ref={useField(value)}
      class="number"
      type="text"
      role="spinbutton"
      inputMode={signed ? "text" : "numeric"}
      autocomplete="off"
      aria-label={label}
      aria-valuenow={value ? Number(value) : undefined}
      placeholder={placeholder}
      style={{ "--digits": value.length }}
      onChange={({ currentTarget }) => commit(currentTarget, 0n)}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
        event.preventDefault();
        commit(event.currentTarget, event.key === "ArrowUp" ? 1n : -1n);
      }}
    />
  );
}

interface SegmentsProps<T> {
  label: string;
  names: Record<T & string, string>;
  chosen: T | null;
  onChoose: (choice: T) => void;
}

/** One choice among a few. */
export function Segments<T extends string>({ label, names, chosen, onChoose }: SegmentsProps<T>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {(Object.keys(names) as T[]).map((choice) => (
        <button type="button" aria-pressed={choice === chosen} onClick={() => onChoose(choice)}>
          {names[choice]}
        </button>
      ))}
    </div>
  );
}

/** The library's messages put code between backticks. */
export function Quoting({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part))}</>;
}

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const words = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it hands the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-labelledby={heading}
      onClose={onClose}
      onMouseDown={(event) => {
        if (event.target === dialog.current) onClose();
      }}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button quiet bare icon="close" label={words.close} onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

/** One of the library's pictures, which escape all text, at a small size. */
export function Thumbnail({ picture }: { picture: Picture | undefined }) {
  return <span class="thumbnail" aria-hidden="true" dangerouslySetInnerHTML={{ __html: picture ?? "" }} />;
}

/** Says why there is no answer. */
export function Trouble({ reply }: { reply: Reply<unknown> }) {
  const words = useWords();
  if (reply.state === "done") return null;
  if (reply.state === "stopped") return <span>{words.stopped}</span>;
  if (reply.state === "refused") return <Quoting text={reply.fault.message[words.language]} />;
  return <span data-cause={reply.cause}>{words.failed}</span>;
}

/** Stands in for an answer that is not there: being worked on, stopped, or failed. */
export function Pending({ inquiry, label }: { inquiry: Inquiry<unknown>; label?: string }) {
  const words = useWords();
  if (inquiry.state === "done" || inquiry.state === "unasked") return null;
  return (
    <div class="pending" data-state={inquiry.state}>
      {inquiry.state === "working" ? (
        <span class="spinning">
          {label ?? words.working} {inquiry.share ? `${Math.floor(100 * inquiry.share)}%` : ""}
        </span>
      ) : (
        <Trouble reply={inquiry} />
      )}
      {(inquiry.state === "working" || inquiry.state === "stopped") && (
        <Button
          single
          {...(inquiry.state === "working"
            ? { icon: "stop", label: words.stop, onClick: inquiry.stop }
            : { label: words.keepGoing, onClick: inquiry.insist })}
        />
      )}
    </div>
  );
}
