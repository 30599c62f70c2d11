import { FolderOpen } from "lucide";
import type { ButtonProps } from "../../../shared/ui/Button";
import { FileButton } from "../../../shared/ui/FileButton";
import { importFiles } from "./importFiles";

export function ChooseFiles(props: Pick<ButtonProps, "tone" | "children">) {
  return <FileButton icon={FolderOpen} field="Creature files" multiple onFiles={importFiles} {...props} />;
}
