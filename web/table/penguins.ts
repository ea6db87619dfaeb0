import csv from "./penguins.csv";

/** A real table to try; `csv` goes to `readTable` like pasted text. */
export const penguins = {
  title: "Palmer penguins",
  csv,
  credit:
    "344 penguins measured by Kristen Gorman and the Palmer Station Antarctica LTER (Gorman, Williams & Fraser, 2014), " +
    "published by Horst, Hill & Gorman (2020) under CC0.",
  source: "https://github.com/allisonhorst/palmerpenguins",
} as const;
