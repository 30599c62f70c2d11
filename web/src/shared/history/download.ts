import { saveFile } from "../net/save";

export type Format = "html" | "md" | "csv" | "jsonl";

export function download(fight: string, format: Format, asPlayers: boolean): Promise<void> {
  return saveFile(`encounters/${fight}/export?format=${format}${asPlayers ? "&as=players" : ""}`);
}
