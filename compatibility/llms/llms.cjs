// The package's ES module fails to load, so this file is CommonJS.
const { default: Server } = require("@musistudio/llms");

const provider = {
  name: "upstream",
  api_base_url: "http://127.0.0.1:8100/v1/chat/completions",
  api_key: "dummy",
  models: ["some-model"],
};
new Server({
  initialConfig: { HOST: "127.0.0.1", PORT: "4000", providers: [provider] },
}).start();
