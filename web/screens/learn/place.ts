import { href } from "../../state/route";

const NOWHERE = { track: null, lesson: null, case: null, practice: null, sheet: null, each: null };

export type Place = Partial<Record<keyof typeof NOWHERE | "seed", string>>;

/** The address of a place within Learn. With nothing named, that is its contents. */
export const at = (place: Place): string => href({ tab: "learn", ...NOWHERE, ...place });
