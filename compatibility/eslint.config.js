import globals from "globals";
import project from "../eslint.config.js";

export default [...project, { languageOptions: { globals: globals.node } }];
