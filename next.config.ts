import type { NextConfig } from "next";

export default {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  serverExternalPackages: ["better-sqlite3", "@resvg/resvg-js", "parquet-wasm"],
  images: { unoptimized: true },
  // Link previews are read by crawlers of every name, so tags always go in the head.
  htmlLimitedBots: /.*/,
} satisfies NextConfig;
