import { serveView } from "@/db/views/load-view";
import { OPERATIONS } from "@/lib/api/operations";
import { badgePicture } from "@/lib/images/pictures";
import { boardConditions, boardTitle } from "@/lib/present/leaderboard";
import { modelAndQuant } from "@/lib/present/presentation";
import { caveatsOf, figureText, hostLabel, joinLabel } from "@/lib/text/labels";
import { route } from "@/server/route";

export const GET = route(OPERATIONS.badge, async ({ db, params }) => {
  const data = await serveView(
    db,
    "leaderboard",
    new URLSearchParams(`${params}&sort=rank&order=asc&offset=0&limit=1`),
  );
  const top = data.rows.find(({ rank }) => rank === 1);
  const label = `${boardTitle(data, data.per_device === true)}, ${data.workload}`;
  const message = top?.figure
    ? joinLabel(
        figureText(top.figure, data.unit),
        caveatsOf(top.figure),
        modelAndQuant(top),
        hostLabel(top),
        top.example && "example",
      )
    : "no ranked result";
  const svg = badgePicture(label, message, `${boardTitle(data)} (${boardConditions(data)}): ${message}`);
  return new Response(svg, {
    headers: { "content-type": "image/svg+xml; charset=utf-8", "cache-control": "no-cache" },
  });
});
