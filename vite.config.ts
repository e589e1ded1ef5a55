import { defineConfig } from "vite";

const CLASSES = { class: true, function: false };

/** Each chunk takes its modules and all that they import, unless an earlier chunk has them. */
const CHUNKS = [
  // The entry only imports this, so that a query string on the entry's address cannot run the system twice.
  { name: "start", tags: ["$initial" as const], test: /\.ts$/ },
  // All that play needs besides. `main.ts` fetches it as soon as the world is ready.
  { name: "play", test: /src[\\/](actions\.ts|apps[\\/](sheets|dialogs|abilities|hotbar|links|chat)[\\/])/ },
  { name: "migration", test: /src[\\/]documents[\\/]save-migrated/ },
  { name: "finder", test: /src[\\/](apps|rules)[\\/]finder[\\/]/ },
  { name: "turn-bar", test: /src[\\/]apps[\\/]turn-bar[\\/]/ },
  { name: "gm-tools", test: /src[\\/]tools[\\/](gm-screen|forecast|npcs)[\\/]/ },
  ...["importer", "house-rules", "self-check", "book"].map((name) => ({
    name,
    test: new RegExp(`src.tools.${name}.`),
  })),
];

// Library mode is not used: it leaves an ES module's whitespace in and inlines the fonts.
export default defineConfig({
  // Foundry may be served under a route prefix.
  base: "./",
  publicDir: false,
  build: {
    target: "es2023",
    // Older targets rewrite light-dark() to variables that nothing defines.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    // A chunk is fetched together with those that it needs.
    modulePreload: { polyfill: false },
    sourcemap: true,
    reportCompressedSize: false,
    license: { fileName: "licenses/libraries.md" },
    rolldownOptions: {
      input: { realmspire: "src/main.ts", styles: "styles/index.css" },
      preserveEntrySignatures: "strict",
      output: {
        // Foundry finds a stored Roll, and a user's chosen sheet, by class name, and names a window's hooks after it.
        minify: { compress: { keepNames: CLASSES }, mangle: { keepNames: CLASSES } },
        codeSplitting: { groups: CHUNKS },
        entryFileNames: "[name].js",
        chunkFileNames: "chunks/[name]-[hash].js",
        assetFileNames: ({ names }) => (names[0]?.endsWith(".css") ? "realmspire.css" : "fonts/[name][extname]"),
      },
    },
  },
});
