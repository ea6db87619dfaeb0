import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const usualPort = 8000;
const files = new Map([
  ["/", ["index.html", "text/html"]],
  ["/index.html", ["index.html", "text/html"]],
  ["/descent-lab.js", ["descent-lab.js", "text/javascript"]],
]);

/** Serves the app on loopback. Unless a port is asked for, any free one stands in for the usual one. */
export async function serve(port = process.env.PORT || undefined) {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536))
    throw new Error(`The port must be a whole number from 0 to 65535, not "${port}".`);
  const server = createServer(({ url = "" }, response) => {
    const [name, type] = files.get(url.split("?")[0]) ?? [];
    if (!name) return void response.writeHead(404).end("Not found");
    const content = readFileSync(new URL(`../dist/${name}`, import.meta.url));
    response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(content);
  });
  /** @param {number} number */
  const listen = (number) => once(server.listen(number, "127.0.0.1"), "listening");
  await (port === undefined ? listen(usualPort).catch(() => listen(0)) : listen(Number(port)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`\nDescent Lab is at http://127.0.0.1:${address.port}/ (Ctrl+C stops it)`);
}
