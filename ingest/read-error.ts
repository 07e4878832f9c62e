/** A file cannot be read, for a reason that its owner can act on. Any other exception from a reader is a bug. */
export class ReadError extends Error {
  override name = "ReadError";

  constructor(cause: string, place?: string) {
    super(place ? `${cause} (at ${place})` : cause);
  }
}

/** The file may be fine, but is past one of `LIMITS`. */
export class LimitError extends ReadError {
  override name = "LimitError";
}
