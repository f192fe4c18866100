const GAPS = [/^((var\(--gap[\w-]*\)|0)( |$)){1,2}$/];

export default {
  extends: "stylelint-config-recommended",
  // The first plugin reads MDN's data and the second caniuse's. Each finds things that the other misses.
  // The first needs tslib without saying so, which is why package.json lists it.
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  rules: {
    // Each component has its own file, so the order of selectors says little.
    "no-descending-specificity": null,
    "declaration-property-value-allowed-list": [
      { "font-size": [/^var\(--text-[\w-]+\)$/, "inherit"], gap: GAPS, "row-gap": GAPS, "column-gap": GAPS },
      { message: (property, value) => `Use a token from tokens.css for ${property}, not "${value}"` },
    ],

    // A page is whole without the features that these two rules let through.
    "plugin/browser-compat": [
      true,
      {
        allow: {
          prefix: true,
          partialImplementation: true,
          features: [
            "at-rules.page",
            "properties.-webkit-tap-highlight-color",
            "properties.accent-color",
            "properties.align-content.flex_context.start_end",
            "properties.overscroll-behavior",
            "properties.resize",
            "properties.text-size-adjust",
            "selectors.-webkit-inner-spin-button",
          ],
        },
      },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      {
        ignorePartialSupport: true,
        ignore: [
          "css-overscroll-behavior",
          "css-paged-media",
          "css-resize",
          "css-touch-action",
          "css3-cursors",
        ],
      },
    ],

    // iOS 15.4 lacks these too, and neither plugin notices.
    "function-disallowed-list": ["light-dark", "linear", "round", "mod", "rem", "pow", "sqrt"],
    "declaration-property-value-disallowed-list": [
      { "/^overflow(-[xy])?$/": ["clip"], "text-decoration": [/ /] },
      { message: (property, value) => `iOS 15.4 lacks "${property}: ${value}"` },
    ],
  },
  overrides: [{ files: ["**/tokens.css"], rules: { "declaration-property-value-allowed-list": null } }],
};
