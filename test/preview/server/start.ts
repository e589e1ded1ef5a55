import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, posix } from "node:path";
import { WebSocketServer } from "ws";
import { readManifest } from "../../../scripts/manifest.ts";
import { readBuiltFolders, readBuiltPacks } from "../../../scripts/packs.ts";
import { bundlePage } from "./bundle.ts";
import { CONTENT_TYPES, readServed } from "./files.ts";
import { Tables } from "./tables.ts";

const COOKIE = "preview-world";

const worldId = (request) => new RegExp(`${COOKIE}=([\\w-]+)`).exec(request.headers.cookie ?? "")?.[1];

export async function startPreview({ dist, port = 0, prefix = "", ping = 0 }) {
  const base = posix.join("/", prefix, "/");
  const manifest = readManifest(dist);
  const packs = await readBuiltPacks(dist);
  const tables = new Tables({ manifest, packs, packFolders: await readBuiltFolders(dist) }, ping);
  const site = { dist, manifest, page: await bundlePage() };

  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url!, "http://localhost");
    if (pathname !== base && (pathname === "/" || `${pathname}/` === base)) {
      return response.writeHead(302, { location: base + search }).end();
    }
    const path = pathname.slice(base.length) || "index.html";
    const body = pathname.startsWith(base) ? await readServed(site, path) : undefined;
    if (body === undefined) return response.writeHead(404).end("Not found");
    if (pathname === base && !worldId(request)) {
      response.setHeader("set-cookie", `${COOKIE}=${randomUUID()}; HttpOnly; SameSite=Strict`);
    }
    response.writeHead(200, { "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  // Another site's page is not sent the cookie, so it cannot join.
  const sockets = new WebSocketServer({ server, verifyClient: ({ req }) => Boolean(worldId(req)) });
  sockets.on("connection", (socket, request) => {
    tables.seat(socket, worldId(request)!, new URL(request.url!, "http://localhost").searchParams);
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
