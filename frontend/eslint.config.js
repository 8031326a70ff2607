import lit from "eslint-plugin-lit";
import typescript from "typescript-eslint";

export default [
  ...typescript.configs.recommendedTypeChecked,
  lit.configs["flat/recommended"],
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // Names, titles and replies are other people's text.
      "no-restricted-imports": ["error", { patterns: ["*/unsafe-*", "lit/static-html.js"] }],
      "no-restricted-properties": ["error", { property: "innerHTML" }],
    },
  },
];
