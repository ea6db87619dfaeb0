import { readFileSync } from "node:fs";
import { createServer } from "node:http";

/** Serves the app on loopback, on PORT or 8000, or on any free port if that one is taken. */
export function serve() {
  const page = new URL("../dist/index.html", import.meta.url);
  const server = createServer((request, response) => {
    if (/^\/(index\.html)?(\?|$)/.test(request.url ?? "")) {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(readFileSync(page));
    } else {
      response.writeHead(404).end("Not found");
    }
  });
  server.once("error", () => server.listen(0, "127.0.0.1"));
  server.once("listening", () => {
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    console.log(`\nDescent Lab is at http://127.0.0.1:${port}/ (Ctrl+C stops it)`);
  });
  server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1");
}
