await import("./build-cli.mjs");
process.env.INFERBOARD_DEV = "1";
process.argv.splice(2, 0, "serve", "--examples");
await import("../bin/inferboard.js");
