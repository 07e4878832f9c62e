import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "@/lib/api/refusal";
import { CLIENT_HEADER, type RequestHeaders } from "./access";
import { shared } from "./config";

export const RATE_WINDOW_S = 60;

const PER_WINDOW = { "sign-ins": 10, snapshots: 60, images: 120 };

export async function limitRate(action: keyof typeof PER_WINDOW, headers: RequestHeaders): Promise<void> {
  const limiter = shared(
    `rate of ${action}`,
    () => new RateLimiterMemory({ points: PER_WINDOW[action], duration: RATE_WINDOW_S }),
  );
  await limiter.consume(headers.get(CLIENT_HEADER) ?? "").catch(() => {
    throw new Refusal(429, `More than ${PER_WINDOW[action]} ${action} in a minute from this address. Wait a minute.`);
  });
}
