import { findHardware } from "@/lib/hardware/find-hardware";

const LEADING_COUNT = /^(\d{1,3})(?:[x×*](?=[a-z])| ?[x×*] | ?×)(?= ?\w)/i;
const TRAILING_COUNT = /(?: \(?x| ?\(?[×*]) ?(\d{1,3})\)?$/i;
/** As in "DGX Spark x2 (dual, TP=2)". */
const REMARK = / \([^()]{1,60}\)$/;
const NAMES_VARIANT = /core|laptop|mobile|max-q|pcie|sxm|\dgb|\+/i;
/** Vulkan appends its driver to a device's name. */
const DRIVER =
  / \((RADV|AMD open-source driver|AMD proprietary driver|NVIDIA(?=\))|Intel open-source Mesa driver|NVK|MoltenVK)\b[^()]{0,40}\)/gi;

export interface HardwareIdentity {
  hardware: string | null;
  device_count: number | null;
}

/** The catalogue's name where one matches, else the name as written, with the device count taken out. */
export function identifyHardware(written: string | null): HardwareIdentity {
  if (!written) return { hardware: null, device_count: null };
  const remark = REMARK.exec(written);
  if (remark && !NAMES_VARIANT.test(remark[0])) {
    const bare = identifyHardware(written.slice(0, remark.index));
    const device_count = bare.device_count ?? Number(/\bx(\d)\b|\b(\d)x\b/.exec(remark[0])?.slice(1).join(""));
    if (device_count && findHardware(bare.hardware ?? "")) return { ...bare, device_count };
  }
  const trailing = TRAILING_COUNT.exec(written);
  // A capital X belongs to names such as "Tegra X1", unless what stands before it is known hardware.
  const endsName = trailing?.[0].startsWith(" X") && !findHardware(written.slice(0, trailing.index));
  const count = LEADING_COUNT.exec(written) ?? (endsName ? null : trailing);
  const name = count ? written.replace(count[0], "").trim() : written;
  return { hardware: findHardware(name)?.name ?? name, device_count: Number(count?.[1]) || null };
}

/** Splits off a driver's name. It is a setting, unless it is the one that nearly every card of its maker runs. */
export function takeDriver(written: string | null): { name: string | null; driver: string | null } {
  const driver = [...(written?.matchAll(DRIVER) ?? [])][0]?.[1]?.toLowerCase() ?? null;
  return { name: written?.replace(DRIVER, "") ?? null, driver: /^(nvidia|intel)/.test(driver ?? "") ? null : driver };
}
