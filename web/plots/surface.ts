import type { Theme } from "./theme.ts";

export type Point = readonly [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A canvas to draw on, measured in units that grow with the type. */
export interface Surface {
  ctx: CanvasRenderingContext2D;
  width: number;
  height: number;
  /** Canvas pixels a unit. */
  ratio: number;
  theme: Theme;
}

/** A plot with its axes is unreadable below this, so a caption that can be spared gives way. */
export const leastPlotHeight = 140;

/** Sizes and clears a canvas. */
export function openSurface(canvas: HTMLCanvasElement, size: Omit<Surface, "ctx">): Surface {
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * size.ratio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const ctx = canvas.getContext("2d") as CanvasRenderingContext2D;
  ctx.resetTransform();
  ctx.clearRect(0, 0, width, height);
  ctx.scale(size.ratio, size.ratio);
  ctx.lineJoin = "round";
  ctx.lineCap = "round";
  return { ...size, ctx };
}

/** Frees a canvas's pixels now. Safari counts them against a cap until they are collected. */
export function release(canvas: HTMLCanvasElement): void {
  Object.assign(canvas, { width: 0, height: 0 });
}

export function wholeOf({ width, height }: Surface): Box {
  return { left: 0, top: 0, right: width, bottom: height };
}

/** Draws with a context whose state is put back afterwards, inside a box if one is given. */
export function within({ ctx, ratio }: Surface, box: Box | null, draw: () => void): void {
  ctx.save();
  if (box) {
    // An edge between pixels would slow down everything that is drawn inside it.
    const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map(
      (edge) => Math.round(edge * ratio) / ratio,
    );
    ctx.beginPath();
    ctx.rect(left, top, right - left, bottom - top);
    ctx.clip();
  }
  draw();
  ctx.restore();
}

export function inside({ left, top, right, bottom }: Box, [x, y]: Point): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function nearestIn({ left, top, right, bottom }: Box, [x, y]: Point): Point {
  return [Math.max(left, Math.min(right, x)), Math.max(top, Math.min(bottom, y))];
}

/** A costly part of a plot, kept as an image until something it depends on changes. */
export class Layer {
  private readonly canvas = document.createElement("canvas");
  private inputs: unknown[] = [];

  paint(surface: Surface, dependencies: unknown[], draw: (layer: Surface) => void): void {
    const { ctx, width, height, ratio, theme } = surface;
    const inputs = [width, height, ratio, JSON.stringify(theme), ...dependencies];
    if (inputs.length !== this.inputs.length || inputs.some((input, i) => input !== this.inputs[i])) {
      draw(openSurface(this.canvas, surface));
      this.inputs = inputs;
    }
    ctx.drawImage(this.canvas, 0, 0, this.canvas.width / ratio, this.canvas.height / ratio);
  }

  release(): void {
    release(this.canvas);
    this.inputs = [];
  }
}

let scratch: HTMLCanvasElement | undefined;

/** Fills a box with a grid of colours, row 0 at the bottom. `colour` writes one cell's red, green, blue and alpha. */
export function paintGrid(
  { ctx }: Surface,
  box: Box,
  [columns, rows]: Point,
  colour: (cell: number, pixels: Uint8ClampedArray, at: number) => void,
): void {
  const image = new ImageData(columns, rows);
  for (let cell = 0; cell < columns * rows; cell++) {
    colour(cell, image.data, 4 * ((rows - 1 - Math.floor(cell / columns)) * columns + (cell % columns)));
  }
  scratch ??= document.createElement("canvas");
  Object.assign(scratch, { width: columns, height: rows });
  scratch.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  ctx.drawImage(scratch, box.left, box.top, box.right - box.left, box.bottom - box.top);
}

export function setPixel(
  pixels: Uint8ClampedArray,
  at: number,
  { r, g, b }: { r: number; g: number; b: number },
  alpha = 1,
): void {
  pixels[at] = r;
  pixels[at + 1] = g;
  pixels[at + 2] = b;
  pixels[at + 3] = 255 * alpha;
}
