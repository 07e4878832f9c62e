import { stringifySetCookie } from "cookie";
import { type RequestHeaders, SESSION_COOKIE } from "./access";

const THIRTY_DAYS_S = 30 * 86_400;

/** With no token, a cookie that removes the stored one. */
export function sessionCookie(token: string | null, headers: RequestHeaders): Record<string, string> {
  const cookie = stringifySetCookie(SESSION_COOKIE, token ?? "", {
    path: "/",
    httpOnly: true,
    sameSite: "lax",
    maxAge: token ? THIRTY_DAYS_S : 0,
    secure: headers.get("origin")?.startsWith("https:"),
  });
  return { "set-cookie": cookie };
}
