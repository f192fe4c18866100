import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";

// iOS 15.4 lacks these. eslint-plugin-compat misses them, and tsc has only one version of the DOM's types.
const NEWER_MEMBERS =
  `checkVisibility computedStyleMap hidePopover inert moveBefore requestClose requestSubmit
  setHTMLUnsafe showPicker showPopover togglePopover bytes`.split(/\s+/);
const NEWER_STATICS = `AbortSignal.any AbortSignal.timeout Document.parseHTMLUnsafe Response.json URL.canParse
  URL.parse`.split(/\s+/);
const message = "iOS 15.4 lacks it.";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { ecmaVersion: 2022 },
    // The scripts use these two only where they find them.
    settings: { lintAllEsApis: true, polyfills: ["navigator.connection", "navigator.vibrate"] },
    rules: {
      // tsc checks names, and knows which ones a page and a service worker have.
      "no-undef": "off",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // This is from ES2023, but iOS 15.4 has it.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      // The parts of ES2022 and earlier that iOS 15.4 lacks.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Safari runs a module too early if two others import it while it awaits.
      "es-x/no-top-level-await": "error",
      "no-restricted-properties": [
        "error",
        ...NEWER_MEMBERS.map((property) => ({ property, message })),
        ...NEWER_STATICS.map((name) => name.split(".")).map(([object, property]) => ({
          object,
          property,
          message,
        })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name=FormData][arguments.length=2]", message },
        { selector: "Literal[value=scrollend]", message },
        {
          selector: "TemplateLiteral TemplateLiteral",
          message: "rjsmin cannot minify nested template strings.",
        },
        {
          selector: "ImportExpression",
          message: "The server joins only the modules that are imported statically.",
        },
      ],
    },
  },
];
