import { readFileSync } from "node:fs";

const guide = readFileSync(new URL("../../docs/lessons.md", import.meta.url), "utf8");

/** The lesson that docs/lessons.md teaches by. */
export const guideExample = JSON.parse(guide.match(/```json\n(.*?)```/s)[1]);
