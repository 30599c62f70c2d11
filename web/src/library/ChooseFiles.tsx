import { FolderOpen } from "lucide";
import type { ButtonProps } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import { takeFiles } from "./Dropping";

export function ChooseFiles(props: Pick<ButtonProps, "tone" | "children">) {
  return <FileButton icon={FolderOpen} field="Creature files" multiple onFiles={takeFiles} {...props} />;
}
