import { findHardware } from "@/lib/hardware/find-hardware";

export { findHardware };

const LEADING_COUNT = /^(\d{1,3}) ?[x×*] ?(?=[a-z])/i;
const TRAILING_COUNT = /(?: \(?x| ?\(?×) ?(\d{1,3})\)?$/i;

export interface HardwareIdentity {
  hardware: string | null;
  device_count: number | null;
}

/** The catalogue's name where one matches, else the name as written, with the device count taken out. */
export function identifyHardware(written: string | null): HardwareIdentity {
  if (!written) return { hardware: null, device_count: null };
  const count = LEADING_COUNT.exec(written) ?? TRAILING_COUNT.exec(written);
  const name = count ? written.replace(count[0], "").trim() : written;
  return { hardware: findHardware(name)?.name ?? name, device_count: Number(count?.[1]) || null };
}
