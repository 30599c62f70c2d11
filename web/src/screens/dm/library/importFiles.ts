import { errorNotice } from "../../../shared/base/errorNotice";
import { openRestore } from "../fights/Backups";
import { importLog } from "../fights/ImportButton";
import { goTo, type Pane } from "./navigation";

/** Every audit log starts with its first event's number. */
const AUDIT_LOG = /^\s*\{\s*"n":\s*0\s*,/;

/** Imports an audit log, or opens a backup. Other files go to the library's import pane, which `open` shows. */
export async function importFiles(files: File[], open: (pane: Pane) => void = goTo): Promise<void> {
  const [first] = files;
  if (!first) return;
  try {
    const start = await first.slice(0, 64).text();
    if (files.length === 1 && AUDIT_LOG.test(start)) await importLog(first);
    else if (files.length === 1 && first.name.endsWith(".backup")) openRestore(first);
    else open({ at: "import", files });
  } catch (error) {
    const cause =
      error instanceof DOMException ? "It cannot be read. Is it a folder?" : (error as Error).message;
    errorNotice.value = { message: `${first.name}: ${cause}`, cause: null, remedies: [] };
  }
}
