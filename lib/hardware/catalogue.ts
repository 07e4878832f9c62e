import entries from "./catalogue.json";

export interface Hardware {
  name: string;
  spellings: string[];
  memory_gb: number | null;
  /** Sold with several amounts of memory at one bandwidth. */
  unified: boolean;
  /** Of one device, from its data sheet. Null for a family whose members differ. */
  bandwidth_gbs: number | null;
}

export const CATALOGUE: Hardware[] = entries;
