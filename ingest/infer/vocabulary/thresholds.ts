/** How much of a file the rules look at. */
export const SAMPLE = {
  /** Values of one field. */
  values: 120,
  /** Neighbours of those values, where records are very wide. */
  leaves: 5000,
  /** Records, in the search for what tells them apart. */
  results: 1500,
  /** Fields that one field is compared with. */
  fields: 60,
  /** Times that the rules are run before a verdict that still changes is called a guess. */
  rounds: 8,
};

/** Relative errors. */
export const TOLERANCE = {
  /** A formula that the script itself computed, apart from rounding. */
  exact: 0.003,
  /** A mean of ratios, against the ratio of the means. */
  averaged: 0.015,
  /** A sum over streams, which never overlap perfectly. */
  summed: 0.08,
  /** Two statistics of one figure. */
  sameFigure: 0.15,
  /** How likely a fit may be by chance. */
  chance: 0.001,
};

/** Ratios. */
export const FACTOR = {
  /** More than noise moves a figure. */
  noise: 1.3,
  /** A sum over streams against one of them, or requests in flight against the load. */
  wellAbove: 1.6,
  /** Beyond what queueing, loading and uneven requests explain. */
  farApart: 4,
  /** The error of the second-best formula against that of the best. */
  clearLead: 2.5,
};

/** The least and the most that a time can be of what the record's speeds make it. Units are a thousand apart. */
export const OF_EXPECTED_TIME = [0.2, 40] as const;

/** The least, the usual and the most that each kind of time is, in seconds. */
export const TIME_SIZES = {
  ttft: [0.004, 0.5, 7200],
  tpot: [0.0005, 0.03, 10],
  load: [0.005, 5, 3600],
  request: [0.02, 8, 5000],
} as const;

/** In tok/s. */
export const SPEED = { slowestStream: 0.3, fastestUsualStream: 600, fastestStream: 5000, fastestPrefill: 300_000 };

/** In tokens. */
export const LENGTH = {
  /** Fewer time the transport, not the model. */
  fewestTimed: 8,
  shortestPrompt: 64,
  /** From here on, reading the prompt is most of the wait. */
  longPrompt: 512,
  shortReply: 32,
  longReply: 4096,
  longestReply: 32_768,
};

/** The limits on a reply that people type. */
export const USUAL_REPLIES = [50, 64, 100, 128, 200, 256, 300, 400, 500, 512, 1000, 1024, 2048];

/** A batch up to `small` is of requests, and one above `large` is a chunk of a prompt. */
export const BATCH = { small: 31, large: 256 };

/** A larger number under a short name such as `c` is no load. */
export const MOST_STREAMS = 4096;

/** More names than this, one for each record, are those of prompts or tests. */
export const MOST_VARIANTS = 12;

/** In one machine. */
export const MOST_DEVICES = 16;

export const LEAST_HTTP_ERROR = 400;

/** In GiB. */
export const SMALLEST_MODEL = 0.06;

/** In characters. */
export const TEXT = { quant: 30, hardware: 60, setting: 80, label: 120, name: 300, note: 2000 };

/** Seconds since 1970 lie in this range, and no duration does. */
export const UNIX_SECONDS = [1e9, 2.2e9] as const;

/** Beyond these a number is in another unit, or is a clock reading. */
export const CEILINGS: Record<string, number> = {
  power_w: 20_000,
  temp_c: 150,
  memory_gib: 1e5,
  ttft_s: 1e6,
  e2e_s: 1e6,
  load_s: 1e6,
};

/** No model is loaded or answers sooner, or takes less memory. */
export const FLOORS: Record<string, number> = { ttft_s: 1e-3, e2e_s: 2e-3, load_s: 1e-3, memory_gib: SMALLEST_MODEL };

/** How much of its fields a file must share with a remembered mapping. */
export const SHAPE = { overlap: 0.6, closeOverlap: 0.75, manyFields: 8 };
