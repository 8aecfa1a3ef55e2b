const TYPES = {
  svg: "image/svg+xml",
  html: "text/html",
  json: "application/json",
  loshu: "application/octet-stream",
};

/** Saves text as a file that is named after `title`. */
export function download(title: string, extension: keyof typeof TYPES, text: string) {
  const stem = (title.match(/[\p{L}\p{N}]+/gu) ?? ["loshu"]).join("-").slice(0, 60);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: TYPES[extension] }));
  link.download = `${stem}.${extension}`;
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}
