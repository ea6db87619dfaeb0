import { line, marker, type Stroke } from "./marks.ts";
import { type Box, inside, type Point, type Surface } from "./surface.ts";
import { mix } from "./theme.ts";

export interface Lettering {
  colour?: string;
  size?: number;
  bold?: boolean;
  align?: CanvasTextAlign;
  /** A rim in the paper's colour, for text over a drawing. */
  halo?: boolean;
  angle?: number;
}

/** The angle at which text runs along a line without being upside down. */
export function uprightAngle(from: Point, to: Point): number {
  return Math.atan((to[1] - from[1]) / (to[0] - from[0] || 1e-9));
}

function setFont({ ctx, theme }: Surface, { size = 11.5, bold }: Lettering): void {
  ctx.font = `${bold ? 600 : 400} ${size}px ${theme.font}`;
}

/** Every frame measures the same ticks and names. */
const widths = new Map<string, number>();

export function textWidth(surface: Surface, words: string, lettering: Lettering = {}): number {
  const key = `${lettering.size} ${lettering.bold} ${surface.theme.font} ${words}`;
  if (widths.size > 2000) widths.clear();
  if (!widths.has(key)) {
    setFont(surface, lettering);
    widths.set(key, surface.ctx.measureText(words).width);
  }
  return widths.get(key) ?? 0;
}

/** Shortens text with an ellipsis until it fits. */
export function fitted(surface: Surface, words: string, width: number, lettering: Lettering = {}): string {
  if (textWidth(surface, words, lettering) <= width) return words;
  const letters = [...words];
  while (letters.length > 1 && textWidth(surface, `${letters.join("")}…`, lettering) > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** Text centred vertically on a point. */
export function text(surface: Surface, words: string, at: Point, lettering: Lettering = {}): void {
  const { ctx, theme } = surface;
  ctx.save();
  setFont(surface, lettering);
  ctx.textAlign = lettering.align ?? "left";
  ctx.textBaseline = "middle";
  ctx.translate(...at);
  ctx.rotate(lettering.angle ?? 0);
  if (lettering.halo) {
    ctx.strokeStyle = theme.paper;
    ctx.lineWidth = 3.5;
    ctx.strokeText(words, 0, 0);
  }
  ctx.fillStyle = lettering.colour ?? theme.muted;
  ctx.fillText(words, 0, 0);
  ctx.restore();
}

/** Wraps a caption to the surface's width; returns its height and what draws it. */
export function paragraph(
  surface: Surface,
  words: string,
  style?: Lettering,
): { height: number; draw: (top: number) => void } {
  const lettering = { size: 11, align: "center", ...style } as const;
  const lineHeight = 14;
  const lines: string[] = [];
  for (const word of words.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(surface, longer, lettering) < surface.width - 16)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const draw = (top: number): void => {
    for (const [row, content] of lines.entries())
      text(surface, content, [surface.width / 2, top + lineHeight * (row + 0.55)], lettering);
  };
  return { height: lines.length * lineHeight + (lines.length > 0 ? 2 : 0), draw };
}

/** A run's name is set in its colour, deepened enough to read. */
export function runLettering({ theme }: Surface, style: number): Lettering {
  return { colour: mix(theme.runs[style], theme.ink, 0.22), bold: true, size: 12, halo: true };
}

const overlap = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

const directions: Point[] = [
  [1, -0.6],
  [-1, -0.6],
  [1, 0.6],
  [-1, 0.6],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
];

/** Puts labels beside what they name, inside a box and clear of each other. */
export class Labels {
  constructor(
    private readonly surface: Surface,
    readonly bounds: Box,
    private readonly taken: Box[] = [],
  ) {}

  /** Labels that start from what is taken now. */
  fork(surface: Surface): Labels {
    return new Labels(surface, this.bounds, [...this.taken]);
  }

  /** Keeps later labels off a marker. */
  reserve([x, y]: Point, radius = 6): void {
    this.taken.push({ left: x - radius, right: x + radius, top: y - radius, bottom: y + radius });
  }

  /** Keeps later labels off a line, as far as they can. */
  avoid(points: readonly (Point | undefined)[]): void {
    const cell = 7;
    const seen = new Set<number>();
    const stride = Math.ceil(points.length / 1500);
    for (let i = 0; i < points.length; i += stride) {
      const [from, to = from] = [points[i], points[i + stride]];
      if (!from || !to || !inside(this.bounds, from)) continue;
      const parts = Math.min(40, Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / cell) || 1);
      for (let part = 0; part < parts && seen.size < 500; part++) {
        const at: Point = [from[0] + ((to[0] - from[0]) * part) / parts, from[1] + ((to[1] - from[1]) * part) / parts];
        const key = Math.round(at[0] / cell) * 4096 + Math.round(at[1] / cell);
        if (!seen.has(key)) this.reserve(at, 2.5);
        seen.add(key);
      }
    }
  }

  /** Writes a label centred on a point, only if there is room. */
  placeOn(words: string, [x, y]: Point, lettering: Lettering): boolean {
    const half = textWidth(this.surface, words, lettering) / 2 + 3;
    const box = { left: x - half, right: x + half, top: y - 8, bottom: y + 8 };
    if (this.crowding(box) > 0.01) return false;
    this.taken.push(box);
    text(this.surface, words, [x, y], { ...lettering, align: "center" });
    return true;
  }

  place(name: string, [x, y]: Point, lettering: Lettering): void {
    const words = fitted(this.surface, name, 180, lettering);
    const width = textWidth(this.surface, words, lettering);
    const reach = { left: x - width - 64, right: x + width + 64, top: y - 80, bottom: y + 80 };
    const near = this.taken.filter((other) => overlap(reach, other) > 0);
    let best: { box: Box; end: Point; distance: number; crowding: number } | undefined;
    for (const distance of [9, 24, 42, 62]) {
      if (best && best.crowding <= 1.5 * distance) break;
      for (const [dx, dy] of directions) {
        const end: Point = [x + dx * distance, y + dy * distance];
        const left = end[0] + ((dx - 1) * width) / 2;
        const middle = end[1] + dy * 7;
        const box = { left, right: left + width, top: middle - 7, bottom: middle + 7 };
        // A longer leader is worth it only if it clears a good deal.
        const crowding = this.crowding(box, near) + 1.5 * distance;
        if (!best || crowding < best.crowding - 0.01) best = { box, end, distance, crowding };
      }
    }
    if (!best) return;
    const { box, end, distance } = best;
    const gap = 7 / distance;
    const stroke = { colour: lettering.colour ?? this.surface.theme.muted, alpha: 0.6 };
    if (distance > 9) line(this.surface, [[x + (end[0] - x) * gap, y + (end[1] - y) * gap], end], stroke);
    this.taken.push(box);
    text(this.surface, words, [box.left, box.top + 7], { halo: true, ...lettering });
  }

  private crowding(box: Box, others = this.taken): number {
    const outside = overlap(box, box) - overlap(box, this.bounds);
    return others.reduce((sum, other) => sum + overlap(box, other), 4 * outside);
  }
}

export interface KeyEntry {
  name: string;
  /** A sample of a line, a run's marker, or a drawing of its own around a point. */
  sample: Stroke | number | ((at: Point) => void);
}

/** Lays out a key in lines that end at `right`; returns its height and what draws it. */
export function layOutKey(
  surface: Surface,
  entries: KeyEntry[],
  { left, right, top }: Omit<Box, "bottom">,
): { height: number; draw: () => void } {
  const lineHeight = 16;
  const lines: { entry: KeyEntry; words: string; lead: number; width: number }[][] = [];
  const widthOf = (items: { width: number }[]): number => items.reduce((sum, { width }) => sum + width, -12);
  for (const entry of entries) {
    const words = fitted(surface, entry.name, right - left - 24);
    const lead = typeof entry.sample === "object" ? 21 : 14;
    const item = { entry, words, lead, width: lead + textWidth(surface, words) + 12 };
    const last = lines.at(-1);
    if (last && widthOf([...last, item]) <= right - left) last.push(item);
    else lines.push([item]);
  }
  const draw = (): void =>
    lines.forEach((items, row) => {
      const y = top + lineHeight * (row + 0.5);
      let x = right - widthOf(items);
      for (const { entry, words, lead, width } of items) {
        const { sample } = entry;
        if (typeof sample === "function") sample([x + 5, y]);
        else if (typeof sample === "number") marker(surface, sample, [x + 5, y], 0.8);
        else
          line(
            surface,
            [x + 1, x + 15].map((end) => [end, y]),
            sample,
          );
        text(surface, words, [x + lead, y]);
        x += width;
      }
    });
  return { height: lines.length * lineHeight, draw };
}
