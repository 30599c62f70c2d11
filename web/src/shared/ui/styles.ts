/** Fetches a stylesheet that not every screen needs. */
export function loadStyle(name: "dm" | "table" | "forms"): Promise<unknown> {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = document.querySelector<HTMLMetaElement>(`meta[name=${name}-style]`)?.content ?? "";
  document.head.append(link);
  return new Promise((loaded, failed) => Object.assign(link, { onload: loaded, onerror: failed }));
}
