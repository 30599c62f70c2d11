import { errorNotice } from "../base/errorNotice";
import { lastControl, markBusy } from "../base/input";
import { attempt } from "./http";

// Some browsers read the blob only once their "Save as" has been answered.
const KEEP_MS = 5 * 60_000;

function nameIn(response: Response): string | undefined {
  const header = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(header)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/.exec(header)?.[1];
}

/** Saved through a blob, since a plain link would have to carry the token in its address. */
export async function saveFile(path: string): Promise<void> {
  const cause = lastControl();
  const response = await attempt("GET", path);
  if (!response) return;
  const release = markBusy(cause);
  const content = await response.blob().catch(() => null);
  release();
  if (!content) {
    errorNotice.value = {
      message: "The download broke off, so nothing was saved. Try again.",
      cause,
      remedies: [],
    };
    return;
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = nameIn(response) ?? "roundkeeper";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
