/** The parts of the phone that are seldom used. They are one download, which the first load does not wait for. */
export { Bring } from "../../shared/characters/Bring";
export { Commands } from "./Commands";
export { SpellbookSection } from "./Spellbook";
