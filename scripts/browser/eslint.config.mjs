import js from "@eslint/js";
import globals from "globals";

// Some functions run in Node, and some are sent to the page.
export default [js.configs.recommended, { languageOptions: { globals: { ...globals.node, ...globals.browser } } }];
