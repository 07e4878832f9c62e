/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  serverExternalPackages: ["better-sqlite3", "@resvg/resvg-js"],
  images: { unoptimized: true },
  // `npm test` runs the type checker, so a first `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Link previews are read by crawlers of every name, so tags always go in the head.
  htmlLimitedBots: /.*/,
};
