import content from "./penguins.csv";

/** A real table to try, from https://github.com/allisonhorst/palmerpenguins. `content` is read like pasted text. */
export const penguins = {
  name: "Palmer penguins",
  content,
  credit: "Data: Gorman, Williams & Fraser (2014), Palmer Station LTER; Horst, Hill & Gorman (2020). CC0.",
} as const;
