import { writerWithToken } from "@/db/tokens";
import { OPERATIONS } from "@/lib/api/operations";
import { Refusal } from "@/lib/api/refusal";
import { limitRate } from "@/server/rate-limit";
import { route } from "@/server/route";
import { sessionCookie } from "@/server/session-cookie";

export const POST = route(OPERATIONS.signIn, async ({ db, request, body }) => {
  await limitRate("sign-ins", request.headers);
  const writer = writerWithToken(db, body.token);
  if (!writer) throw new Refusal(401, "This token is unknown or revoked.");
  return Response.json({ writer }, { headers: sessionCookie(body.token, request.headers) });
});

export const DELETE = route(
  OPERATIONS.signOut,
  ({ request }) => new Response(null, { status: 204, headers: sessionCookie(null, request.headers) }),
);
