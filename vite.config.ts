import { defineConfig } from "vite";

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
    modulePreload: false,
    sourcemap: true,
    reportCompressedSize: false,
    license: { fileName: "licenses/libraries.md" },
    rolldownOptions: {
      input: { realmspire: "src/main.ts", styles: "styles/index.css" },
      output: {
        // Foundry finds a stored Roll, and a user's chosen sheet, by class name.
        keepNames: true,
        entryFileNames: "[name].js",
        chunkFileNames: "chunks/[name]-[hash].js",
        assetFileNames: ({ names }) => (names[0]?.endsWith(".css") ? "realmspire.css" : "fonts/[name][extname]"),
      },
    },
  },
});
